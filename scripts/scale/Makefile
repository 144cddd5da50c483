# Extracts events from a folder of PubMed files, into one output for each:
#
#   make -f scripts/scale/Makefile -j 8 IN=baseline OUT=events
#
# Run it again to resume, or to take in new files. See docs/scale.md.

EVPIPE ?= evpipe
MODEL ?= ge
FILES ?= *.[xX][mM][lL] *.[xX][mM][lL].[gG][zZ]
EVFLAGS ?=

ifneq ($(words $(IN)) $(words $(OUT)),1 1)
$(error Name two folders, IN and OUT. Make cannot take spaces in their paths: use a symbolic link)
endif

inputs := $(sort $(wildcard $(addprefix $(IN)/,$(FILES))))
ifeq ($(inputs),)
$(error $(IN) has no file that matches FILES, which is $(FILES))
endif
ifneq ($(filter-out $(IN)/%,$(inputs)),)
$(error Make cannot take the space in the file name that ends in $(firstword $(filter-out $(IN)/%,$(inputs))))
endif
# Make would read these as its own syntax, and what follows a semicolon as a command.
syntax := ; : | = % \ ( * ? [
awkward := $(foreach name,$(inputs) $(OUT),$(foreach sign,$(syntax),$(if $(findstring $(sign),$(name)),$(name))))
ifneq ($(strip $(awkward)),)
$(error Make cannot take the name $(firstword $(awkward)), since it has one of $(syntax))
endif

quote = '$(subst ','\'',$1)'

.SUFFIXES:
.PHONY: all
all: $(inputs:$(IN)/%=$(OUT)/%.jsonl.zst)

# An output gets its name only once it is whole and on the disk, so that not even
# a power cut leaves one that make would take for finished.
$(OUT)/%.jsonl.zst: $(IN)/% $(wildcard $(MODEL)) | $(OUT)
	$(EVPIPE) -q -j 1 -z -m $(call quote,$(MODEL)) --to jsonl $(EVFLAGS) -- $(call quote,$<) > $(call quote,$@.part)
	@sync $(call quote,$@.part) && mv $(call quote,$@.part) $(call quote,$@)

$(OUT):
	mkdir -p $(call quote,$@)
