#!/usr/bin/env bash
# Trains on from a checkpoint, with an E-step before each stretch of passes, and
# scores the model after it.
#
#   train.sh OUT DEVEL E-STEP 'PASSES' 'SCORED PASSES' < CHECKPOINT
#
# PASSES is the checkpoint's pass, then those at which the stretches end. The
# folder OUT appears at the end. It has N.log for each of those, N.json for each
# that is scored, and the last answers.
set -euo pipefail
out=$1 devel=$2 e_step=$3 scored=" $5 " from=/dev/stdin
read -r taken passes <<< "$4"

work=$out.new
rm -rf "$work"
mkdir -p "$work"
trap 'cat "$work/$pass.log" >&2; rm -rf "$work"' ERR

for pass in $passes; do
  (eval "$e_step" < "$from" | pa-train --passes $((pass - taken)) --checkpoint) > "$work/next" 2> "$work/$pass.log"
  from=$work/checkpoint taken=$pass
  mv "$work/next" "$from"
  if [[ $scored == *" $pass "* ]]; then
    decode -m "$from" "$devel" | graph2a2 -m "$from" --no-modifiers -o "$work/events"
    score --gold "${devel%.features}.graphs" --json -o "$work/$pass.json" "$work/events"
  fi
done

rm -rf "$from" "$out"
mv "$work" "$out"
touch "$out"
