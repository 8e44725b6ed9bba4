#!/usr/bin/env bash
# Installs Earthmark in an empty folder and uses it as docs/package.md says: from `npm pack`, or, given the word
# `git`, from the last commit by a git URL. A second word, `no-training`, leaves out what fetches tfjs.
set -euo pipefail
cd "$(dirname "$0")/../.."
checkout=$PWD

SIZE_BUDGET_MB=450

cache=${EARTHMARK_CACHE:-}
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server" 2>/dev/null; rm -rf "$scratch"' EXIT
step() { printf -- '-- %s (at %s s)\n' "$1" "$SECONDS"; }
fail() { echo "error: $1" >&2; exit 1; }

export WRANGLER_SEND_METRICS=false CLOUDFLARE_CF_FETCH_ENABLED=false
# Nothing of the checkout may stand in for what the package lacks.
PATH=$(tr : '\n' <<<"$PATH" | grep -v '/node_modules/\.bin$' | paste -sd :)
unset EARTHMARK_HOME "${!npm_@}"

step "The client's own archive"
bash test/package/check-client.sh

step "Install"
if [ "${1:-}" = git ]; then
  source="git+file://$checkout"
else
  source="$scratch/$(npm pack --silent --pack-destination "$scratch")"
fi
mkdir "$scratch/user"
cd "$scratch/user"
echo '{ "private": true, "type": "module" }' >package.json
npm install --prefer-offline --no-audit --no-fund "$source"
cp "$checkout"/test/package/consumer/* .
earthmark() { NODE_OPTIONS="--require $PWD/note-addons.cjs" npx --no -- earthmark "$@"; }

# Serves, and expects a grade from a model whose name matches.
serve_and_grade() {
  : >server.log
  node_modules/.bin/earthmark serve --port 0 >>server.log 2>&1 &
  server=$!
  until url=$(grep -m1 -oE 'ready at \S+' server.log); do
    kill -0 "$server" 2>/dev/null && [ "$SECONDS" -lt 1800 ] || { cat server.log; fail "the server did not start"; }
    sleep 0.5
  done
  url=${url#ready at }
  curl -fsS "$url/v1/grade" -H 'content-type: application/json' -d '{"references": ["It melts."], "answer": "Ice melts."}' |
    grep "$1" || fail "the server does not grade with the right model"
  curl -fsS -o /dev/null "$url/" -o /dev/null "$url/quiz.html"
  kill "$server"
  wait "$server" || true
  server=
}

step "Size"
megabytes=$(($(du -sk node_modules | cut -f1) * 1024 / 1000000))
echo "$megabytes MB installed"
[ "$megabytes" -le "$SIZE_BUDGET_MB" ] || fail "the install is over $SIZE_BUDGET_MB MB"

step "Grade, without TensorFlow"
[ -z "$(find node_modules -name @tensorflow)" ] || fail "installing brought TensorFlow"
printf 'reference,answer,score\nPlants turn sunlight into sugar.,A plant makes sugar from sunlight.,\n' >answers.csv
files=$(ls -A)
# An empty cache, so that no tfjs which an earlier run fetched can stand in.
export EARTHMARK_CACHE=$scratch/unused
earthmark grade answers.csv 2>&1 | tee "$scratch/grade.log"
grep -q 'from sunlight\.,,[45]' "$scratch/grade.log" || fail "a right answer got no high mark"
earthmark evaluate node_modules/earthmark/examples/course.csv --json --judge off 2>&1 | tee -a "$scratch/grade.log" | grep '"pearson"' >/dev/null
! grep -E 'native addon|Fetching|Setting up' "$scratch/grade.log" || fail "grading loaded or set up native code"
[ "$(ls -A)" = "$files" ] || fail "grading wrote what nobody asked for"
[ "$(earthmark --version)" = "$(node -p "require('$checkout/package.json').version")" ] || fail "the version is wrong"

step "Import, with types"
tsc() { "$checkout/node_modules/.bin/tsc" --strict --exactOptionalPropertyTypes --target es2022 --types "" "$@" program.ts worker.ts; }
tsc --module preserve --moduleResolution bundler --noEmit
tsc --module nodenext
node program.js
[ ! -e .earthmark ] || fail "createGrader wrote what nobody asked for"
npx wrangler deploy worker.ts --dry-run --name own --compatibility-date 2026-04-01 --outdir "$scratch/own" | grep 'Total Upload'
compgen -G "$scratch/own/*.wasm" >/dev/null || fail "a program's own worker lacks the runtime"

step "Serve, without TensorFlow"
serve_and_grade '"fast-[0-9a-f]'
[ ! -e "$EARTHMARK_CACHE" ] && [ ! -e .earthmark/exports ] || fail "something was fetched or exported"
git init -q . && git check-ignore -q .earthmark/state || fail "git would take in the work folder"
EARTHMARK_CACHE=$cache

if [ "${2:-}" != no-training ]; then
  step "Train and export, which fetch tfjs"
  earthmark train 2>&1 | tee train.log
  if grep -q '^Training on TensorFlow' train.log; then
    grep -q 'native addon' train.log || fail "native code can load unseen, so the check of grading proves nothing"
  fi
  grep -q 'npx earthmark export' train.log || fail "the advice is not for an installed package"
  earthmark export
  serve_and_grade demo
fi

step "A worker project"
earthmark init "$scratch/worker"
# It asks for the same packages, so the ones just installed are moved there, and npm has only to agree.
mv node_modules "$scratch/worker"
cd "$scratch/worker"
npm install --prefer-offline --no-audit --no-fund
for environment in "" quiz; do
  npx wrangler deploy --dry-run --env="$environment" | grep 'Total Upload'
done
npx wrangler d1 migrations apply DB --local --env quiz | grep "0001_" >/dev/null || fail "no migration was found"

step "The package works"
