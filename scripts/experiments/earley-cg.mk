# Tran and others' cascade and Earley parser: docs/earley-cg.md.

CORPORA := ge09 ge11 epi11 cg13
LAMBDAS := 0 0.25 0.5 0.75 1
FILTERS := 0.05 0.1 0.2 0.3 0.4 0.5
CUTOFFS := 0 0.01 0.05 0.15 0.3 0.45 0.6 0.75 0.9

cg := $(OUT)/earley-cg

# The stem is corpus/learner.
$(cg)/%.model: $(OUT)/$$(call part,1)/train.graphs
	@mkdir -p $(@D)
	featurize -q $< | $(call part,2) -q -o $@

from.text          = | decode -m $<
from.gold-triggers = | decode -m $< --gold-triggers
from.gold-graphs   =

# The stem is corpus/learner/what is given.
$(cg)/%.decoded: $(cg)/$$(*D).model $(OUT)/$$(call part,1)/devel.graphs
	@mkdir -p $(@D)
	featurize -m $^ $(from.$(*F)) -z -o $@

# The stem is corpus/learner/what is given/composer. The composer's flags follow
# it, with @ for =, as in earley--lambda@0.5.
$(cg)/%.json: $(cg)/$$(*D).decoded $(cg)/$$(call part,1)/$$(call part,2).model $(OUT)/$$(call part,1)/devel.graphs
	@mkdir -p $(@D)
	$(subst @,=,$(subst --, --,$(*F))) -m $(word 2,$^) $< | score -q --gold $(word 3,$^) --analyse --json -o $@

cg_scores := \
  $(foreach corpus,$(CORPORA),$(foreach learner,pa-train lr-train,$(addprefix $(corpus)/$(learner)/text/,graph2a2 earley))) \
  $(foreach given,gold-graphs gold-triggers text,$(addprefix cg13/lr-train/$(given)/,graph2a2 earley earley--no-backoff earley--product)) \
  $(addprefix cg13/lr-train/text/earley--,$(LAMBDAS:%=lambda@%) $(FILTERS:%=filter@%) $(CUTOFFS:%=cutoff@%) $(CUTOFFS:%=product--cutoff@%))

.PHONY: earley-cg
earley-cg: $(OUT)/report $(cg_scores:%=$(cg)/%.json)
	$< -results $(cg) -o $(DOCS) templates/earley-cg.md \
	  corpora='$(CORPORA)' lambdas='$(LAMBDAS)' filters='$(FILTERS)' cutoffs='$(CUTOFFS)'
