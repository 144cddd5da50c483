# DATA names the folder of public corpora. Tests that need it skip without it.
DATA ?=
export DATA := $(abspath $(DATA))
export CGO_ENABLED ?= 0

.PHONY: build test lint clean

build:
	go build -ldflags='-s -w' -o bin/ ./tools/...

test: build
	@test -n "$(DATA)" || echo 'DATA is not set: the tests that need a corpus will be skipped.'
	EVPIPE_BIN=$(CURDIR)/bin go test -count=1 ./...
	go -C scripts/experiments/report test -count=1 .

lint:
	go vet ./...
	golangci-lint run ./...
	cd scripts/experiments/report && golangci-lint run .

clean:
	rm -rf bin build
