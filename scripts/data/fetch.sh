#!/usr/bin/env bash
# Fetches the corpora of a table into FOLDER/corpora, or checks those that are there already:
#
#   scripts/data/fetch.sh FOLDER < scripts/data/corpora.tsv
set -euo pipefail
export LC_ALL=C # the order of names is part of a checksum
corpora=${1:?name a folder}/corpora

# verify FOLDER CHECKSUM: the documents are the very ones that our figures come from.
verify() {
  local found
  found=$(cd "$1" && cat {train,devel}/*.{txt,a1,a2} | git --git-dir=/dev/null hash-object --stdin) || found=incomplete
  [ "$found" = "$2" ] && return
  echo "$1: the documents' checksum is $found, not $2" >&2
  return 1
}

# download URL COMMIT FOLDER
download() {
  git init -q "$3"
  git -C "$3" fetch -q --depth 1 "$1" "$2"
  git -C "$3" -c core.autocrlf=false checkout -q "$2" -- original-data/{train,devel}
}

scratch=$corpora/.fetching
trap 'rm -rf "$scratch"' EXIT

while read -r -u 3 name url commit checksum; do
  [[ -z $name || $name == \#* ]] && continue
  if [ -e "$corpora/$name" ]; then
    verify "$corpora/$name" "$checksum" || { echo "Move it away to fetch it again." >&2; exit 1; }
  else
    echo "$name: fetching $url"
    rm -rf "$scratch"
    download "$url" "$commit" "$scratch"
    verify "$scratch/original-data" "$checksum"
    mv "$scratch/original-data" "$corpora/$name"
  fi
  echo "$name: checked; its terms are in $corpora/$name/train/LICENSE"
done 3<&0 </dev/null
