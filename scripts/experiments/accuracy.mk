# docs/accuracy.md: the recipe of evpipe train on each corpus, one part at a time.

ACCURACY         := $(OUT)/accuracy
ACCURACY_CORPORA := ge09 ge11 cg13 epi11
ACCURACY_SEEDS   := 1 2 3
STEPS            := paper consistent margin shuffles network ranker sieve

step.paper      = featurize | pa-train --seed $(call part,3)
step.consistent = featurize --head-clues | pa-train --seed $(call part,3) --passes 6 --consistent
step.margin     = $(step.consistent) --max-loss --max-step 0.01 --miss-cost 2
step.shuffles   = $(step.margin) --shuffles 3
step.ranker     = $(step.shuffles) --folds 4 --checkpoint | \
	nn-train --seed $(call part,3) --words $(ROOT)/lib/builtin/words.model --checkpoint | rank-train
step.sieve      = $(subst --head-clues,--head-clues --sieve,$(step.ranker))

seed_runs = $(ACCURACY_SEEDS:%=$(ACCURACY)/$1/%.events)

.PHONY: accuracy
accuracy: $(DOCS)/accuracy.md

# The stem is corpus/step/seed.
$(ACCURACY)/%.model: $(OUT)/$$(call part,1)/train.graphs
	@mkdir -p $(@D)
	< $< $(step.$(call part,2)) -q -o $@

# The steps network and ranker share a model, whose ranker the first leaves unused.
$(ACCURACY)/%.events: $(ACCURACY)/$$(subst /network/,/ranker/,$$*).model $(OUT)/$$(call part,1)/devel.graphs
	@mkdir -p $(@D)
	featurize -m $^ | decode -m $< | graph2a2 $(if $(findstring /network/,$*),--no-ranker) -m $< -z -o $@

$(ACCURACY)/%/score.json: $$(call seed_runs,$$*)
	score --gold $(OUT)/$(call part,1)/devel.graphs $(^:%=--run %) --intervals --analyse --json -o $@

$(ACCURACY)/ge11/ranker/task%.json: $(call seed_runs,ge11/ranker)
	score --gold $(OUT)/ge11/devel.graphs $(^:%=--run %) --mode task$* --json -o $@

$(DOCS)/accuracy.md: templates/accuracy.jq $(foreach c,$(ACCURACY_CORPORA),$(STEPS:%=$(ACCURACY)/$c/%/score.json)) \
		$(ACCURACY)/ge11/ranker/task2.json $(ACCURACY)/ge11/ranker/task3.json $(ACCURACY)/ge11/bare/ge.json $(ACCURACY)/cg13/bare/cg.json
	jq -nr --arg folder $(ACCURACY)/ -f $^ > $@.new; $(keep)

# The built-in model, from the text alone.
$(ACCURACY)/ge11/bare/ge.json $(ACCURACY)/cg13/bare/cg.json: $(ACCURACY)/%.json: $(OUT)/$$(call part,1)/devel.graphs $(ROOT)/lib/builtin/$$(call part,3).model
	@mkdir -p $(@D)
	emit --to jsonl $< | jq -c '{id, text}' | ner-tag -m $(word 2,$^) | a2graph -m $(word 2,$^) | featurize -m $(word 2,$^) | \
		decode -m $(word 2,$^) | graph2a2 -m $(word 2,$^) | score --gold $< --entities span --intervals --analyse --json -o $@
