#!/usr/bin/env bash
# Installs Earthmark in an empty folder and uses it as docs/package.md says: from `npm pack`, or, given the word
# `git`, from the last commit by a git URL.
set -euo pipefail
cd "$(dirname "$0")/../.."
checkout=$PWD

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

step "Grade, without TensorFlow"
[ ! -e node_modules/@tensorflow/tfjs-node ] || fail "installing brought tfjs-node"
printf 'reference,answer\nPlants turn sunlight into sugar.,A plant makes sugar from sunlight.\n' >answers.csv
earthmark grade answers.csv 2>&1 | tee grade.log
grep -q 'from sunlight\.,[45]' grade.log || fail "a right answer got no high mark"
! grep -qE 'native addon|Fetching|Setting up' grade.log || fail "grading loaded or set up native code"
git init -q . && git check-ignore -q .earthmark/exports || fail "git would take in the work folder"
[ "$(earthmark --version)" = "$(node -p "require('$checkout/package.json').version")" ] || fail "the version is wrong"

step "Import, with types"
tsc() { "$checkout/node_modules/.bin/tsc" --strict --exactOptionalPropertyTypes --target es2022 --types "" "$@" program.ts worker.ts; }
tsc --module preserve --moduleResolution bundler --noEmit
tsc --module nodenext
node program.js

step "Train and export"
earthmark train 2>&1 | tee train.log
if grep -q '^Training on TensorFlow' train.log; then
  grep -q 'native addon' train.log || fail "native code can load unseen, so the check of grading proves nothing"
fi
grep -q 'npx earthmark export' train.log || fail "the advice is not for an installed package"
earthmark export

step "Serve"
node_modules/.bin/earthmark serve --port 0 >server.log 2>&1 &
server=$!
until url=$(grep -m1 -oE 'ready at \S+' server.log); do
  kill -0 "$server" 2>/dev/null && [ "$SECONDS" -lt 900 ] || { cat server.log; fail "the server did not start"; }
  sleep 0.5
done
url=${url#ready at }
curl -fsS "$url/v1/grade" -H 'content-type: application/json' -d '{"references": ["It melts."], "answer": "Ice melts."}' |
  grep 'demo' || fail "the server does not grade with the model that was just trained"
curl -fsS -o /dev/null "$url/" -o /dev/null "$url/quiz.html"
kill "$server"
server=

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
