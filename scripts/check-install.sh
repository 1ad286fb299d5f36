#!/usr/bin/env bash
# Proves that a new module, outside the checkout, can get the library and the
# command in three ways: by the README's lines, from a git URL, and from a module zip.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
module=github.com/parapara/parapara
work=$(mktemp -d)
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT

# The working tree, as a repository with a release.
mkdir "$work/parapara"
(cd "$root" && git ls-files -co --exclude-standard -z | tar -c --null --ignore-failed-read -T -) | tar -x -C "$work/parapara"
git -C "$work/parapara" init -q
git -C "$work/parapara" add -A
git -C "$work/parapara" -c user.name=check -c user.email=check@example.invalid -c commit.gpgsign=false commit -qm release
git -C "$work/parapara" tag v0.0.1

# A cache of its own keeps the made-up version out of the real one.
proxies=file://$(go env GOMODCACHE)/cache/download,$(go env GOPROXY)
export GOFLAGS="-trimpath -buildvcs=false" GOWORK=off GONOSUMDB=$module

# try NAME makes a module of the README's program, runs standard input in it, and then runs the results.
try() (
  mkdir "$work/$1" && cd "$work/$1"
  export GOBIN=$PWD/bin
  awk '/^\/\/ Command minimal/ {on = 1} on && /^```/ {exit} on' "$root/README.md" >main.go
  cp "$root"/example/minimal/asteroid.* .
  go mod init game 2>/dev/null
  bash -e 2>log || { cat log >&2 && exit 1; }
  go build -o game
  status=0
  "$root/scripts/shown.sh" timeout 3 ./game || status=$?
  [ $status = 124 ] || { echo "$1: the program stopped with status $status" >&2 && exit 1; }
  [ "$(bin/parapara trace -ticks 5 asteroid.json | tail -n 1)" = "5 0 1 0.5" ]
  echo "ok  	install: $1"
)
get="go get $module@v0.0.1 && go mod tidy && go install $module/cmd/parapara@v0.0.1"

grep -E '^go (mod edit|mod tidy|install -C)' "$root/README.md" | try readme

GOMODCACHE=$work/cache-git GOPROXY=$proxies GONOPROXY=${module%/*} \
  GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$work/parapara.insteadOf" GIT_CONFIG_VALUE_0="https://$module" \
  try git <<<"$get"

# That download left the module's zip, laid out as a proxy serves it.
GOMODCACHE=$work/cache-zip GOPROXY=file://$work/cache-git/cache/download,$proxies try zip <<<"$get"
