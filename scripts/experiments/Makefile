# The experiments, as make graphs. A file appears only once it is whole, so a
# killed run resumes where it stopped; when the tools change, it starts over.
#
#   make -j2 -C scripts/experiments informed-em DATA=data
#   make -j2 -C scripts/experiments earley-cg DATA=data
#   make -j2 -C scripts/experiments accuracy DATA=data
#   make -j2 -C scripts/experiments cross-validate CORPUS=train   # see cross-validate.mk
#
# DATA holds corpora/{ge09,ge11,epi11,cg13}/{train,devel}. DATA and CORPUS may be
# relative to where make was called.

ROOT := ../..
OUT  := $(ROOT)/build/experiments
DOCS := $(ROOT)/docs
# BIN names tools that are built already. By default the experiments build their own.
BIN  := $(OUT)/bin

SHELL       := bash
.SHELLFLAGS := -euo pipefail -c
MAKEFLAGS   += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:
.PHONY: help clean

export PATH := $(if $(filter /%,$(BIN)),,$(CURDIR)/)$(BIN):$(PATH)
export CGO_ENABLED := 0

TOOLS := a2graph featurize pa-train lr-train em-step constrain decode graph2a2 earley score nn-train rank-train ner-tag emit

quote  = '$(subst ','\'',$1)'
folder = $(call quote,$(if $(filter /%,$(firstword $1)),,$(PWD)/)$1)
# part is a word of a rule's stem, such as ge09/informed/1.
part   = $(word $1,$(subst /, ,$*))
# keep ends a recipe that has written $@.new. Nothing is remade unless that differs.
keep   = if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

help:
	@sed -n '/^$$/q; s/^# \{0,1\}//p' Makefile

clean:
	rm -rf $(call quote,$(OUT))

# FORCE must be phony, or .SECONDARY would let make pass over it.
.PHONY: FORCE
$(OUT)/tools.sum: FORCE
	@mkdir -p $(@D)
ifeq ($(origin BIN),file)
	go build -buildvcs=false -o $(BIN)/ $(TOOLS:%=$(ROOT)/tools/%)
endif
	@(cd $(call quote,$(BIN)) && cksum $(TOOLS)) > $@.new; $(keep)

$(OUT)/report: $(wildcard report/*.go report/go.*)
	go -C report build -o $(call quote,$(abspath $@)) .

$(OUT)/%.sum: FORCE
	@$(if $(DATA),,$(error set DATA to the folder that holds corpora/))mkdir -p $(@D)
	@cat $(call folder,$(DATA))/corpora/$*/* | cksum > $@.new; $(keep)

# Each split, such as ge09/train, is parsed once.
$(OUT)/%.graphs: $(OUT)/%.sum $(OUT)/tools.sum
	a2graph -q $(call folder,$(DATA))/corpora/$* -z -o $@

include informed-em.mk earley-cg.mk accuracy.mk cross-validate.mk
