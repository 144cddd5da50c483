# Rebuilds the built-in word vectors and syntax model, in about 25 CPU-minutes:
#
#   make build && make -f scripts/models/syntax.mk DATA=/path/to/data

treebanks := $(DATA)/treebanks/genia/train.conllu $(DATA)/treebanks/craft/train.conllu
abstracts := $(DATA)/unlabelled/pubmed-abstracts.jsonl.zst
abstracts_without_ids := $(DATA)/unlabelled/pubmed-abstracts-nopmid.jsonl.zst
full_texts := $(DATA)/unlabelled/pubmed-fulltext.jsonl.zst

.PHONY: syntax-models
syntax-models: lib/builtin/words.model lib/builtin/syntax.model

lib/builtin/words.model: $(full_texts) $(abstracts_without_ids) $(abstracts)
	bin/vec-train --passes 8 -o $@ $^

# Too slow to ship, but what it makes of the unlabelled text teaches the small model.
build/teacher.model: lib/builtin/words.model $(treebanks)
	mkdir -p $(@D)
	bin/dep-train --words $< --layers 128,128,128 --hidden 256 \
		--passes 12 --rate 0.005 --decay 0.1 --dropout 0.22 -o $@ $(treebanks)

lib/builtin/syntax.model: lib/builtin/words.model build/teacher.model
	bin/dep-train --words $< --teacher build/teacher.model \
		$(addprefix --text ,$(abstracts) $(abstracts_without_ids) $(full_texts)) \
		--passes 10 --dropout 0.1 -o $@ $(treebanks)
