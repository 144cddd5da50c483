# Rebuilds the built-in ge and cg, and the lines on each that `evpipe models` shows.
# They are trained on train splits alone, so the devel figures describe what ships.

SHELL       := bash
.SHELLFLAGS := -euo pipefail -c
.DELETE_ON_ERROR:
.PHONY: event-models

corpus.ge := ge11
corpus.cg := cg13
about.ge  := Gene expression, binding, regulation and the like, from the BioNLP 2011 GENIA task.
about.cg  := Cancer biology from molecules to organisms, from the BioNLP 2013 Cancer Genetics task.
corpus     = $(DATA)/corpora/$(corpus.$*)
round     := def f: .f * 10 | round / 10;

event-models: $(foreach name,ge cg,lib/builtin/$(name).model lib/builtin/$(name).txt)

lib/builtin/%.model: bin/evpipe
	bin/evpipe train --dict $(DATA)/lexicon/hgnc.tsv $(corpus)/train -o $@

lib/builtin/%.txt: lib/builtin/%.model
	echo '$(about.$*)' > $@
	bin/evpipe -m $< $(corpus)/devel | bin/score --gold $(corpus)/devel --json | \
		jq -r '$(round) "F on its devel set: \(.total | f) with the entities given."' >> $@
	bin/ingest $(corpus)/devel | jq -c '{id, text}' | bin/evpipe -m $< | bin/score --gold $(corpus)/devel --entities span --json | \
		jq -r '$(round) "From bare text: \(.total | f), and \(.mentions | f) for the mentions."' >> $@
