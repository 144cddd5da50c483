"""Extracts events on Spark: ships evpipe to the executors, and pipes JSON lines through it.

    spark-submit scripts/spark/extract.py --evpipe bin/evpipe documents/ events/
"""

import argparse
import os
import shlex

from pyspark import SparkFiles
from pyspark.sql import SparkSession

# Stated, since inferring it would run the extraction twice, and give columns that vary with the input.
SPAN = "start: int, end: int, text: string, fragments: array<struct<start: int, end: int>>"
SCHEMA = f"""
    id string,
    text string,
    meta struct<title: string, year: int, journal: string, pmid: string, pmcid: string, doi: string,
                sections: array<struct<name: string, start: int, end: int>>>,
    entities array<struct<id: string, type: string, {SPAN}, refs: array<string>, score: double, secondary: boolean>>,
    events array<struct<id: string, type: string, trigger: struct<{SPAN}>,
                        args: array<struct<role: string, ref: string, n: int>>, modifiers: array<string>, score: double>>,
    capped array<string>
"""


def ship(context, path):
    """Sends a file to the executors, and returns its path there."""
    context.addFile(os.path.abspath(path))
    name = os.path.basename(path)
    in_driver = context.master.split("[")[0] == "local"
    return SparkFiles.get(name) if in_driver else "./" + name


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("input", help="JSON lines, plain or gzip: a file, folder or pattern that Spark can read")
    parser.add_argument("output", help="a folder that does not exist yet")
    parser.add_argument("--evpipe", required=True, help="the binary, built for the executors' system")
    parser.add_argument("--model", default="ge", help="ge (the default), cg or a file")
    parser.add_argument("--to", choices=["jsonl", "parquet"], default="jsonl")
    parser.add_argument("--partitions", type=int, help="the least number of tasks to split plain input into")
    parser.add_argument("--skip-bad", action="store_true", help="log a bad document on its executor, and go on")
    args = parser.parse_args()

    with SparkSession.builder.appName("evpipe").getOrCreate() as spark:
        context = spark.sparkContext
        model = args.model if args.model in ("ge", "cg") else ship(context, args.model)
        command = [ship(context, args.evpipe), "-q", "-j", "1", "-m", model, "--from", "jsonl", "--to", "jsonl"]
        if args.skip_bad:
            command.append("--skip-bad")
        # Without checkCode, a filter that fails would only cut its partition short.
        lines = context.textFile(args.input, args.partitions).pipe(shlex.join(command), checkCode=True)
        if args.to == "parquet":
            spark.read.json(lines, schema=SCHEMA, mode="FAILFAST").write.parquet(args.output)
        else:
            lines.saveAsTextFile(args.output)


if __name__ == "__main__":
    main()
