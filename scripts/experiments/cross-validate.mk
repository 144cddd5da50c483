# Cross-validation of any pipe, by document. It is how settings are chosen.
#
#   make -j2 -C scripts/experiments cross-validate CORPUS=train FOLDS=5 SEEDS='1 2 3' \
#     TRAIN='featurize | pa-train --seed $SEED --passes 10'
#
# TRAIN turns graphs into a model, and PREDICT turns graphs into events with the
# model in $MODEL. A seed also deals the folds, in the same way for every pipe.
# AGAINST names the folder of an earlier result, for a paired bootstrap.

FOLDS   = 5
SEEDS   = 1 2 3 4 5
TRAIN   = featurize | pa-train --seed $SEED
PREDICT = featurize -m $MODEL | decode -m $MODEL | graph2a2 -m $MODEL

.PHONY: cross-validate
ifneq ($(filter cross-validate,$(MAKECMDGOALS)),)
ifeq ($(shell test -n $(call quote,$(CORPUS)) -a -d $(call folder,$(CORPUS)) && echo found),)
$(error set CORPUS to a folder of annotated documents$(if $(CORPUS),: there is no $(call folder,$(CORPUS))))
endif
ifeq ($(shell test $(call quote,$(FOLDS)) -ge 2 && echo enough),)
$(error FOLDS must be at least 2)
endif

# Results are filed under checksums of all that they depend on.
checksum    = $(firstword $(shell $1 | cksum))
train      := $(call quote,$(value TRAIN))
predict    := $(call quote,$(value PREDICT))
cv_corpus  := $(OUT)/cross-validate/$(call checksum,find -L $(call folder,$(CORPUS)) -type f -exec cksum {} + | sort)
cv         := $(cv_corpus)/$(call checksum,echo $(FOLDS) $(train) $(predict))
cv_answers := $(SEEDS:%=$(cv)/%.events)

$(cv_corpus)/graphs: $(OUT)/tools.sum
	@mkdir -p $(@D)
	a2graph -q $(call folder,$(CORPUS)) -o $@

deal = awk -v seed=$(call part,1) -v fold=$(call part,2) -v folds=$(FOLDS) -v held=$1 -f deal.awk $<

# The stem is seed/fold.
$(cv)/%.fold: $(cv_corpus)/graphs
	@mkdir -p $(@D)
	@$(call deal,0) | SEED=$(call part,1) bash -o pipefail -c $(train) > $@.model
	@$(call deal,1) | SEED=$(call part,1) MODEL=$@.model bash -o pipefail -c $(predict) > $@.new
	@rm $@.model; mv $@.new $@

$(cv)/%.events: $(foreach fold,$(shell seq $(FOLDS)),$(cv)/%/$(fold).fold)
	@cat $^ > $@.new; mv $@.new $@

cross-validate: $(cv_answers)
	@score --gold $(cv_corpus)/graphs $(addprefix --run ,$^) \
	  $(if $(AGAINST),$(foreach seed,$(SEEDS),--against $(call folder,$(AGAINST))/$(seed).events))
	@for run in $^; do score --gold $(cv_corpus)/graphs $$run; done | awk -f spread.awk
	@echo 'To compare another pipe with this one, add AGAINST='$(call quote,$(abspath $(cv)))
endif
