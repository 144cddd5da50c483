# Baek and Park's informed EM: docs/informed-em.md.

PASSES      := 20
EM_SEEDS    := 1 2 3 4 5
OTHERS      := epi11 cg13
OTHER_SEEDS := 1 2 3
ALPHAS      := 0.1 0.2 0.3 0.4
BETAS       := 2 100

em := $(OUT)/informed-em/$(PASSES)-passes

# A setting is alpha-beta-noc. The one that is called informed is the paper's best.
settings := $(foreach noc,no yes,$(foreach beta,$(BETAS),$(ALPHAS:%=%-$(beta)-$(noc))))
informed := 0.3-2-yes
methods  := baseline plain $(informed) annealed forced bonus

# A method is its first five passes, by default those of a shared checkpoint, and
# the E-step before each later pass, if it has one.
start.single-label = pa-train -q --seed $1 --passes 5 --single-label
start.forced       = pa-train -q --seed $1 --passes 1 --revised-weight 1 --checkpoint | em-step -q --forced $2 | pa-train -q --passes 4
start.bonus        = $(call start.forced,$1,--bonus 100 --beta 0)

constraints = --alpha $(word 1,$1) --beta $(word 2,$1)$(if $(filter yes,$1), --noc)
$(foreach s,$(sort $(settings) $(informed)),$(eval e_step.$s = em-step | constrain $(call constraints,$(subst -, ,$s))))
e_step.plain    = em-step
e_step.annealed = $(e_step.$(informed)) --anneal 0.9

$(OUT)/%/train.features: $(OUT)/%/train.graphs
	featurize -q $< -z -o $@

$(OUT)/%/devel.features: $(OUT)/%/train.features $(OUT)/%/devel.graphs
	featurize -q -m $^ -o $@

# The stem is corpus/seed.
$(em)/%.checkpoint: $(OUT)/$$(*D)/train.features
	@mkdir -p $(@D)
	pa-train -q --seed $(*F) --passes 5 --checkpoint $< -o $@

# The stem is corpus/method/seed. Only the runs in the paper's tables are scored after every pass.
corpus = $(call part,1)
start  = $(call start.$(call part,2),$(*F),)
e_step = $(e_step.$(call part,2))
source = $(if $(start),$(OUT)/$(corpus)/train.features,$(em)/$(corpus)/$(*F).checkpoint)
scored = $(if $(filter ge09/%/1,$*),$(shell seq 6 $(PASSES)),$(PASSES))
stops  = 5 $(if $(e_step),$(shell seq 6 $(PASSES)),$(scored))
$(em)/%.run: $$(source) $(OUT)/$$(corpus)/devel.features train.sh
	< $< $(if $(start),$(start) --checkpoint |) ./train.sh $@ $(word 2,$^) '$(or $(e_step),cat)' '$(stops)' '$(scored)'

# The stem is corpus/method: its runs against the baseline's. It is always
# remade, since the seeds may be fewer than last time.
runs = $(foreach seed,$(if $(filter ge09/%,$*),$(EM_SEEDS),$(OTHER_SEEDS)),$(em)/$(*D)/$1/$(seed).run)
$(em)/%.json: $$(call runs,$$(*F)) $$(call runs,baseline) FORCE
	@score --gold $(OUT)/$(*D)/devel.graphs --json -o $@ \
	  $(patsubst %,--run %/events,$(call runs,$(*F))) $(patsubst %,--against %/events,$(call runs,baseline))

# The round trip: gold events to graphs and back, by Björne's rules.
$(em)/merged.json $(em)/unmerged.json: $(OUT)/ge09/train.graphs
	@mkdir -p $(@D)
	featurize -q $(if $(filter unmerged.json,$(@F)),--no-merge) $< | graph2a2 --rule-groups | score -q --gold $< --json -o $@

$(em)/%.coverage: $(OUT)/ge09/train.features $(OUT)/ge09/%.graphs
	@mkdir -p $(@D)
	featurize -q --coverage -m $^ -o $@

em_results := merged.json unmerged.json train.coverage devel.coverage \
  $(patsubst %,ge09/%/1.run,single-label $(methods) $(settings)) $(methods:%=ge09/%.json) \
  $(foreach other,$(OTHERS),$(patsubst %,$(other)/%.json,baseline $(informed) forced bonus))

.PHONY: informed-em
informed-em: $(OUT)/report $(addprefix $(em)/,$(em_results))
	$< -results $(em) -o $(DOCS) templates/informed-em.md settings='$(settings)' informed=$(informed) others='$(OTHERS)'
