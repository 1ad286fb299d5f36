# Each target installs what it needs, apart from Go. See scripts/setup.sh.

MODULES := . bench example/web
LINT := out/bin/golangci-lint-2.15.0
# Runs a command on the display or, on Linux with none, under Xvfb.
SHOWN := $(CURDIR)/scripts/shown.sh

.PHONY: run test lint web bench bench-rest pictures

run:
	@scripts/setup.sh display
	@if scripts/shown.sh; then go run ./example/shooter; else \
		echo "There is no display, so the autopilot will play."; mkdir -p out; \
		$(SHOWN) go run ./example/shooter -record "$(CURDIR)/out/shooter.gif"; fi

test:
	@scripts/setup.sh display browser race art lua
	$(SHOWN) go test ./...
	$(SHOWN) go test -race -run 'Goroutine' ./anim ./systems
	$(SHOWN) go test -race ./cmd/parapara
	go test -C example/web -race -count=1 ./...
	$(SHOWN) go test -C bench -bench '//n=(10|100|200|1000)$$' -benchtime 1x ./... >/dev/null
	scripts/check-install.sh

lint: $(LINT)
	for m in $(MODULES); do (cd $$m && go vet ./... && "$(CURDIR)/$(LINT)" run ./...) || exit; done
	for os in windows darwin; do for m in $(MODULES); do GOOS=$$os CGO_ENABLED=0 go build -C $$m -o /dev/null ./... || exit; done; done

$(LINT):
	GOBIN="$(CURDIR)/out/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
	mv out/bin/golangci-lint $@

# To serve elsewhere: make web ADDRESS=localhost:8081
web:
	go run -C example/web . $(if $(ADDRESS),-address "$(ADDRESS)")

bench:
	@scripts/setup.sh display art
	@scripts/bench.sh peer

bench-rest:
	@scripts/setup.sh display browser
	@scripts/bench.sh rest

pictures:
	@scripts/setup.sh display
	$(SHOWN) scripts/pictures.sh
