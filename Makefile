export CGO_ENABLED := 0

# gno's tools work on the pinned module and a cache of the project's own, so they
# reach no chain and leave the user's GNOHOME alone.
WITH_CACHE = GNOHOME='$(CURDIR)/.cache/gnohome'
GNO = $(WITH_CACHE) GNOROOT="$$(go list -m -f '{{.Dir}}' github.com/gnolang/gno)" go tool gno

FUZZTIME = 30s

# The name as typed, with a leading ~ expanded, since not every shell does that after KEYS=.
export KEYS_FILE := $(subst //start//,,$(subst //start//~/,$(HOME)/,//start//$(value KEYS)))

.PHONY: help demo install deploy test test-gno test-go lint fmt generate bench fuzz cover prepare

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-9s %s\n", $$1, $$2}' Makefile

demo: ## Run a local chain with the demo and gnoweb [KEYS=FILE] [ARGS='-web-port 8889']
	@go run ./cmd/gnosketch demo $(ARGS) $(if $(value KEYS),"$$KEYS_FILE")

install: ## Install gnosketch, and the gno and gnokey that match it
	go install ./cmd/gnosketch github.com/gnolang/gno/gnovm/cmd/gno github.com/gnolang/gno/gno.land/cmd/gnokey

deploy: ## Publish the packages: KEY=NAME REMOTE=ADDRESS CHAINID=ID [ARGS='-dry-run bloom']
	@go run ./cmd/gnosketch deploy -key "$$KEY" -remote "$$REMOTE" -chainid "$$CHAINID" $(ARGS)

test: test-gno test-go ## Run every test

test-gno: prepare ## Run the tests that are written in gno
	$(GNO) test ./...

test-go: ## Run the property, node, page and tool tests
	@command -v "$${CHROMIUM:-chromium}" >/dev/null || command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null || \
		echo "No Chromium found, so the test of the forms is skipped. Install one, or set CHROMIUM to its path."
	go test -count=1 ./... gnosketch/go/...

lint: prepare ## Check the format and the types, and run the linters
	$(GNO) lint ./...
	$(GNO) fmt -diff ./...
	@unformatted="$$(gofmt -l *.go cmd internal tests)"; echo "gofmt -l $$unformatted"; test -z "$$unformatted"
	go vet ./... gnosketch/go/...
	go tool staticcheck ./... gnosketch/go/...

fmt: prepare ## Format the gno and Go sources
	$(GNO) fmt -w ./...
	gofmt -w *.go cmd internal tests

generate: ## Rewrite go/ from p/
	go run ./internal/cmd/generate

bench: generate ## Measure gas, bytes and accuracy, and rewrite the figures in the docs
	@mkdir -p .cache
	GAS_TRACE=.cache/gas.trace go run -tags gastrace ./internal/cmd/bench

# Go's fuzzer sometimes reports the end of its own time as a failure, with no failing input.
fuzz: ## Fuzz each decoder for 30 seconds [FUZZTIME=5m]
	for target in FuzzSketch FuzzFilter FuzzMonoid FuzzTable; do \
		go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 100x ./tests/native | tee .cache/fuzz.log; \
		grep -Eq '^ok|^    context deadline exceeded$$' .cache/fuzz.log || exit; \
	done

cover: prepare ## Report the statement coverage of p/, compiled as Go
	go test -coverprofile .cache/cover.out \
		-coverpkg gnosketch/go/... ./tests/native >.cache/cover.log || { cat .cache/cover.log; exit 1; }
	@go tool cover -func .cache/cover.out | sed 's|gnosketch/go/||'

prepare:
	@$(WITH_CACHE) go run ./internal/cmd/prepare
