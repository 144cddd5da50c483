# Rebuilds the built-in ge and cg, and the lines on each that `evpipe models` shows.
# They are trained on train splits alone, so the devel figures describe what ships.

SHELL       := bash
.SHELLFLAGS := -euo pipefail -c
.DELETE_ON_ERROR:
.PHONY: event-models

corpus.ge  := ge11
corpus.cg  := cg13
related.ge := epi11 cg13
related.cg := ge11 epi11
passes.ge  := 8
passes.cg  := 12
about.ge   := Gene expression, binding, regulation and the like, from the BioNLP 2011 GENIA task.
about.cg   := Cancer biology from molecules to organisms, from the BioNLP 2013 Cancer Genetics task.
corpus      = $(DATA)/corpora/$(corpus.$*)
round      := def f: .f * 10 | round / 10;

event-models: $(foreach name,ge cg,lib/builtin/$(name).model lib/builtin/$(name).txt)

build/%.model: bin/evpipe
	mkdir -p $(@D)
	bin/evpipe train --sieve $(corpus)/train $(filter %.jsonl,$^) -o $@

# ge also learns from the events of cg13 that are of its kinds. The converse does harm.
build/ge.model: build/cg-as-ge.jsonl
build/cg-as-ge.jsonl: scripts/models/cg-as-ge.jq
	mkdir -p $(@D)
	bin/ingest $(DATA)/corpora/cg13/train | jq -c -f $< > $@

# The mention tagger is replaced by one that has seen more than a user's corpus can offer.
lib/builtin/%.model: build/%.model
	bin/ner-train -m $< -m lib/builtin/words.model --passes $(passes.$*) --dict $(DATA)/lexicon/hgnc.tsv \
		$(foreach text,fulltext abstracts-nopmid,--unlabelled $(DATA)/unlabelled/pubmed-$(text).jsonl.zst) \
		$(related.$*:%=--related $(DATA)/corpora/%/train) $(corpus)/train -o $@

lib/builtin/%.txt: lib/builtin/%.model
	echo '$(about.$*)' > $@
	bin/evpipe -m $< $(corpus)/devel | bin/score --gold $(corpus)/devel --json | \
		jq -r '$(round) "F on its devel set: \(.total | f) with the entities given."' >> $@
	bin/ingest $(corpus)/devel | jq -c '{id, text}' | bin/evpipe -m $< | bin/score --gold $(corpus)/devel --entities span --json | \
		jq -r '$(round) "From bare text: \(.total | f), and \(.mentions | f) for the mentions."' >> $@
