#!/usr/bin/env bash
# Runs the benchmarks beside the peer, or the rest, prints their medians, and
# rewrites their parts of bench/README.md and docs/performance.md.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/corpus.sh
if [ "$1" = peer ] && [ -z "${PARAPARA_CORPUS:-}" ]; then
  echo "PARAPARA_CORPUS names no folder, so the rows for characters will be left out." >&2
fi
cd bench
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

# Ebitengine needs a page even to start, so wasm runs in Chromium, which logs the console.
in_browser() (
  site=$(mktemp -d)
  trap 'rm -rf "$site"' EXIT
  GOOS=js GOARCH=wasm go test -c -o "$site/bench.wasm" .
  cp "$(go env GOROOT)/lib/wasm/wasm_exec.js" "$site"
  cat >"$site/index.html" <<EOF
<body><script src="wasm_exec.js"></script><script>
const go = new Go();
go.argv = ["bench", "-test.run=^\$", "-test.count=3", "-test.bench=$1"];
fetch("bench.wasm").then(r => r.arrayBuffer()).then(b => WebAssembly.instantiate(b, go.importObject)).then(r => go.run(r.instance)).finally(() => close());
</script>
EOF
  flags=(--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update --disable-sync --disable-quic)
  [ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
  timeout 120 chromium "${flags[@]}" --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$site/profile" --allow-file-access-from-files \
    --enable-logging=stderr "file://$site/index.html" 2>&1 | grep -o 'BenchmarkUpdate[^"]*'
)

if [ "$1" = peer ]; then
  rounds "${ROUNDS:-9}" 'Update|Submit|Frame|Pause' 0.5s
else
  rounds "${ROUNDS:-3}" 'Control|Draw|Load|Reload|Command' 0.3s
  in_browser 'Update/load=fresh/n=(1000|10000)$/impl=parapara' | sed 's|Update/load=fresh|Wasm/load=tick|' >>"$log"
fi
go run ./report -docs ../docs "$1" <"$log"
