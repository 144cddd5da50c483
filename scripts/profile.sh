#!/usr/bin/env bash
# Writes the CPU profile that guides the compiler: of extraction, whole and as
# filters, and of training. Its text is none that the benchmark times.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
run() { "bin/$1" "${@:2}" -q -j 1 --profile "$(mktemp "$work/XXXXXX.prof")"; }

bin/ingest "$DATA/unlabelled/pubmed-fulltext.jsonl.zst" | tail -n 300 > "$work/text"
for name in ge cg; do
  m=$work/$name.model
  bin/evpipe models $name -o "$m"
  run evpipe -m $name "$work/text" > /dev/null
  run ner-tag -m "$m" "$work/text" | run a2graph -m "$m" | run featurize -m "$m" | run decode -m "$m" | run graph2a2 -m "$m" > /dev/null
done
run a2graph "$DATA/corpora/cg13/train" | run featurize | run pa-train > /dev/null
go tool pprof -proto "$work"/*.prof
