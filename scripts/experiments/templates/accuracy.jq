# Writes docs/accuracy.md from the files of score --json, which are named corpus/step/name.
([inputs | {key: (input_filename | ltrimstr($folder) | rtrimstr(".json")), value: .}] | from_entries) as $all |
["ge09", "ge11", "cg13", "epi11"] as $corpora |

def fixed($digits): pow(10; $digits) as $scale | (. * $scale | round) as $n |
  "\($n / $scale | floor).\($n % $scale + $scale | tostring | .[1:])";
def one: fixed(1);
def row: "| " + join(" | ") + " |";
def interval($type): .intervals[] | select(.type == $type) | "\(.low | one) to \(.high | one)";
def recipe($corpus): $all["\($corpus)/ranker/score"];
def headline($name; $others):
  [$name, (.total.precision | one), (.total.recall | one), "**\(.mean_f | one)**", interval("TOTAL"),
   (.analysis.calibration.error | fixed(3)), $others] | row;
def step($key; $name): [$name, ($corpora[] as $c | $all["\($c)/\($key)/score"].mean_f | one)] | row;
def types($corpus): recipe($corpus) as $r | ($r.runs | length) as $seeds |
  "### \($corpus)\n\n| Type | Gold | F | 95% interval |\n| --- | --: | --: | --- |\n" +
  ([$r.types[] | select(.gold > 0) | .type as $t | [$t, "\(.gold / $seeds)", (.f | one), ($r | interval($t))] | row] | join("\n"));
def causes: [recipe("ge11"), recipe("cg13") | .analysis.causes | (map(.misses + .false_alarms) | add) as $sum |
  map({key: .cause, value: (100 * (.misses + .false_alarms) / $sum)}) | from_entries] as [$ge, $cg] |
  [$cg | to_entries | sort_by(-.value)[] | [.key, ($ge[.key] // 0 | one), (.value | one)] | row] | join("\n");

"# Accuracy

The figures are for the recipe of [`evpipe train`](training.md), trained on each corpus's train split and scored on its
devel split under the task's [primary criterion](scoring.md). Its settings were chosen by cross-validation on the train
splits. With given entities they are means over three seeds. An interval is from a bootstrap over documents.
`make -j2 -C scripts/experiments accuracy DATA=...` writes this page.

| Corpus | Precision | Recall | F | 95% interval | Calibration error | Published by others |
| --- | --: | --: | --: | --- | --: | --- |
\(recipe("ge09") | headline("ge09"; "58.2 on test (Venugopal and others)"))
\(recipe("ge11") | headline("ge11"; "55.9 (FAUST); with BERT, 65.0 (BeeSL)"))
\(recipe("cg13") | headline("cg13"; "55.4 on test (TEES)"))
\(recipe("epi11") | headline("epi11"; "53 on test (TEES)"))
\($all["ge11/bare/ge"] | headline("ge11 from bare text, built-in `ge`"; "with BERT, 59.5 (BeeSL)"))
\($all["cg13/bare/cg"] | headline("cg13 from bare text, built-in `cg`"; ""))

The rows for the built-in models are from one seed; another moves them by about 0.3. On epi11, whose devel split is small,
even a mean of three moves by about 0.6. `ge` has also learned from those
events of cg13's train split that are of its kinds, which adds about 0.5 in cross-validation.

Figures on test splits, whose answers were never published, are only roughly comparable with ours. epi11 is scored by
the Cancer Genetics rules, since its own evaluator was not available. On ge11, F is \($all["ge11/ranker/task2"].mean_f | one) with Sites and locations (task 2), and
\($all["ge11/ranker/task3"].mean_f | one) for Negation and Speculation (task 3). [Mentions](mentions.md) and [syntax](syntax.md) have their own figures.

The calibration error is the mean distance between events' scores and the share of them that are right. The scores
of `ge` hold for abstracts and are too high for full papers, which are harder and of which it has seen only five. On
other subjects than the training text's, expect both F and the scores to be less reliable.

## What each part adds

| F with | \($corpora | join(" | ")) |
| --- | --: | --: | --: | --: |
\(step("paper"; "the EM paper's baseline: `pa-train` with no flags"))
\(step("consistent"; "Model 2 (`--consistent`), head clues and 6 passes"))
\(step("margin"; "and a margin (`--max-loss --max-step 0.01 --miss-cost 2`)"))
\(step("shuffles"; "and weights averaged over three shuffles"))
\(step("network"; "and the neural second opinion (`nn-train`)"))
\(step("ranker"; "and whole events ranked (`rank-train`)"))
\(step("sieve"; "and, for speed, the sieve (`--sieve`), which the built-in models have and the recipe does not"))

## The errors that remain

| Share of misses and false alarms, % | ge11 | cg13 |
| --- | --: | --: |
\(causes)

## By event type

\($corpora | map(types(.)) | join("\n\n"))"
