# DATA names the folder of public corpora. Tests that need it skip without it.
DATA ?=
override DATA := $(if $(filter-out /%,$(firstword $(DATA))),$(CURDIR)/)$(DATA)
export DATA
export CGO_ENABLED ?= 0
# No binary holds the path of the checkout, so all copies of it share the build cache.
export GOFLAGS := -trimpath $(shell go env GOFLAGS 2>/dev/null)
# The seed of the property tests; 0 draws a new one.
export RAPID_SEED ?= 1

PREFIX ?= /usr/local
TOOLS := $(patsubst tools/%/main.go,%,$(wildcard tools/*/main.go))
# It guides the build of every tool. go install finds it for evpipe alone.
PROFILE := tools/evpipe/default.pgo
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

# Not every shell expands the tilde in PREFIX=~/.local.
root = '$(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))'

.PHONY: build install uninstall dist data test race fuzz examples lint bench profile models clean

build:
	go build -pgo=$(PROFILE) -ldflags='-s -w' -o bin/ $(TOOLS:%=./tools/%)

install: build
	umask 022 && mkdir -p $(root)/bin $(root)/share/man/man1 $(root)/share/doc/evpipe
	install $(TOOLS:%=bin/%) $(root)/bin
	install -m 644 LICENSE NOTICE $(root)/share/doc/evpipe
	umask 022 && for tool in $(TOOLS); do bin/$$tool --man > $(root)/share/man/man1/$$tool.1 || exit; done

# The names are common words, so a program is removed only if its man page is ours.
uninstall:
	@for tool in $(TOOLS); do \
		if grep -qs '^\.TH .*"evpipe ' $(root)/share/man/man1/$$tool.1; then \
			rm -fv $(root)/bin/$$tool $(root)/share/man/man1/$$tool.1 || exit; \
		fi; \
	done
	@test -e $(root)/bin/evpipe || rm -rfv $(root)/share/doc/evpipe

dist:
	go run ./scripts/dist $(PLATFORMS:%=--platform %) $(TOOLS)

data:
	scripts/data/fetch.sh '$(or $(DATA),data)' < scripts/data/corpora.tsv

test: build
	@test -n "$(DATA)" || echo 'DATA is not set: the tests that need a corpus will be skipped.'
	@test -n "$$PYSPARK_PYTHON" || echo 'PYSPARK_PYTHON is not set: the test of the Spark job will be skipped.'
	EVPIPE_BIN='$(CURDIR)/bin' go test -count=1 ./...
	go -C scripts/experiments/report test -count=1 .

# The race detector needs cgo, and so a C compiler. It is slow, so it gets the code that has workers.
race: export CGO_ENABLED := 1
race: export GORACE := halt_on_error=1 atexit_sleep_ms=0
race:
	go build -race -pgo=off -ldflags='-s -w' -o build/race/ $(TOOLS:%=./tools/%)
	GOMAXPROCS=4 EVPIPE_BIN='$(CURDIR)/build/race' go test -race -count=1 ./tools/internal/cli ./tools \
		-run 'Workers|Panic|TestScripts/^(evpipe|spine|informed-em|emit|ingest|losses|progress)$$'

# Runs each fuzz target whose name matches FUZZ in turn. A failing input is saved in its package's testdata/fuzz.
FUZZ ?= Fuzz
FUZZTIME ?= 1m
fuzz: build
	@grep -ro --include='*_test.go' '^func Fuzz[A-Za-z]*' formats lib tools | sed 's,/[^/]*:func,,' | grep -E '$(FUZZ)' | while read -r package target; do \
		echo "$$package $$target"; \
		EVPIPE_BIN='$(CURDIR)/bin' go test ./$$package -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 100x $(FUZZFLAGS) || exit; \
	done

# Writes what the manual's examples print into its pages.
examples: build
	EVPIPE_BIN='$(CURDIR)/bin' go test -count=1 ./tools -run TestScripts/manual -update

lint:
	go vet ./...
	golangci-lint run ./...
	cd scripts/experiments/report && golangci-lint run .

# PYTHON has spaCy. ROWS is a regular expression, such as 'ge|to-.*'. See go run ./scripts/bench --help for BENCHFLAGS.
bench: build
	@test -n "$(DATA)" || { echo 'Set DATA to the folder of corpora.'; exit 2; }
	@go run ./scripts/bench --data '$(DATA)' --python '$(PYTHON)' --rows '$(or $(ROWS),.*)' --scale $(or $(SCALE),1) $(BENCHFLAGS)

profile: build
	scripts/profile.sh > $(PROFILE).new && mv $(PROFILE).new $(PROFILE)

# The tools embed the parser, so they are built again once it is new.
models: build
	$(MAKE) -B -f scripts/models/syntax.mk
	$(MAKE) build
	$(MAKE) -B -f scripts/models/events.mk
	$(MAKE) build

clean:
	rm -rf bin build dist
