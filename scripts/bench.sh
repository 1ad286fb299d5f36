#!/usr/bin/env bash
# Runs the benchmarks beside the peer, or the rest, prints their medians, and
# rewrites their part of docs/performance.md.
set -euo pipefail
cd "$(dirname "$0")/../bench"
mkdir -p ../out
log=../out/bench-$1.txt
go test -c -o ../out/bench.test .
: >"$log"

# Whole rounds, and not -count, so that a slow minute falls on every side alike.
rounds() {
  for round in $(seq "$1"); do
    echo "round $round of $1" >&2
    ../scripts/shown.sh ../out/bench.test -test.run '^$' -test.bench "$2" -test.benchtime "$3" | tee -a "$log" | (grep -E 'FAIL|panic' || true)
  done
}

if [ "$1" = peer ]; then
  rounds "${ROUNDS:-5}" 'Update|Submit|Frame' 0.5s
else
  rounds "${ROUNDS:-3}" 'Control|Draw|Load|Reload|Command' 0.3s
  GOOS=js GOARCH=wasm go test -exec "$(go env GOROOT)/lib/wasm/go_js_wasm_exec" -run '^$' -count 3 \
    -bench 'Update/load=fresh/n=(1000|10000)$/impl=parapara' . | sed -n 's|^BenchmarkUpdate/load=fresh|BenchmarkWasm/load=tick|p' >>"$log"
fi
go run ./report -docs ../docs "$1" <"$log"
