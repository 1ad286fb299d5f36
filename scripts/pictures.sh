#!/usr/bin/env bash
# Redraws the pictures in docs/img, apart from the plot, which "make bench" draws.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p out
go build -o out/parapara ./cmd/parapara
for tween in off on; do
  echo "{\"path\": \"../example/minimal/asteroid.json\", \"no_tween\": $([ $tween = off ] && echo true || echo false)}" >out/tween.json
  out/parapara render -o "docs/img/tween-$tween.gif" out/tween.json
done
go run ./example/shooter -seed 3 -seconds 6 -record docs/img/shooter.gif
PARAPARA_SHOTS=$PWD/out go test -count 1 -run 'TestPlaying$|TestViewingTheHero' ./example/adopt ./example/party ./cmd/parapara
cp out/adopt-behind.png docs/img/adopt.png
cp out/party-walk.png docs/img/party.png
cp out/viewer.png docs/img/viewer.png
