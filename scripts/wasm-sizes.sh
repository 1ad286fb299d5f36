#!/usr/bin/env bash
# Prints the size of example/minimal as wasm, and what each optional package adds to it.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# size DIR IMPORT builds DIR's program with one more import.
size() {
  echo "package main; import _ \"$2\"" >"$work/extra.go"
  echo "{\"Replace\": {\"$PWD/example/minimal/extra.go\": \"$work/extra.go\"}}" >"$work/overlay.json"
  GOOS=js GOARCH=wasm go build -trimpath -ldflags=-s -overlay "$work/overlay.json" -o "$work/a.wasm" "$1"
  echo $(($(wc -c <"$work/a.wasm") / 1024))
}

base=$(size ./example/minimal embed)
echo "example/minimal: $base KB"
for format in aseprite atlas gif lua tiled; do
  echo "layouts/$format: +$(($(size ./example/minimal "github.com/parapara/parapara/layouts/$format") - base)) KB"
done
echo "cmd/parapara, with every format and the viewer: $(size ./cmd/parapara embed) KB"
