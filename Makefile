# DATA names the folder of public corpora. Tests that need it skip without it.
DATA ?=
override export DATA := $(abspath $(DATA))
export CGO_ENABLED ?= 0
# The seed of the property tests; 0 draws a new one.
export RAPID_SEED ?= 1

PREFIX ?= /usr/local

.PHONY: build install test lint bench models clean

build:
	go build -ldflags='-s -w' -o bin/ ./tools/...

install: build
	install -d '$(DESTDIR)$(PREFIX)/bin'
	install bin/* '$(DESTDIR)$(PREFIX)/bin'

test: build
	@test -n "$(DATA)" || echo 'DATA is not set: the tests that need a corpus will be skipped.'
	@test -n "$$PYSPARK_PYTHON" || echo 'PYSPARK_PYTHON is not set: the test of the Spark job will be skipped.'
	EVPIPE_BIN=$(CURDIR)/bin go test -count=1 ./...
	go -C scripts/experiments/report test -count=1 .

lint:
	go vet ./...
	golangci-lint run ./...
	cd scripts/experiments/report && golangci-lint run .

# PYTHON has spaCy. ROWS is a regular expression, such as 'ge|to-.*'. See go run ./scripts/bench --help for BENCHFLAGS.
bench: build
	@test -n "$(DATA)" || { echo 'Set DATA to the folder of corpora.'; exit 2; }
	@go run ./scripts/bench --data '$(DATA)' --python '$(PYTHON)' --rows '$(or $(ROWS),.*)' --scale $(or $(SCALE),1) $(BENCHFLAGS)

# The tools embed the parser, so they are built again once it is new.
models: build
	$(MAKE) -B -f scripts/models/syntax.mk
	$(MAKE) build
	$(MAKE) -B -f scripts/models/events.mk
	$(MAKE) build

clean:
	rm -rf bin build
