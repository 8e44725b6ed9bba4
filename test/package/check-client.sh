#!/usr/bin/env bash
# Installs the client's archive in an empty folder, weighs it, and compiles and runs a React program against it.
set -euo pipefail
cd "$(dirname "$0")/../.."
checkout=$PWD
SIZE_BUDGET_KIB=976 # 1 MB

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
fail() { echo "error: $1" >&2; exit 1; }
unset "${!npm_@}"

archive=$(npm run -s pack:client -- "$scratch")
cd "$scratch"
echo '{ "private": true, "type": "module" }' >package.json
install() { npm install --prefer-offline --no-audit --no-fund --ignore-scripts --loglevel error "$@" >/dev/null; }
install "$archive"
size=$(du -sk node_modules | cut -f1)
[ "$size" -le "$SIZE_BUDGET_KIB" ] || fail "the client takes $size KiB, over $SIZE_BUDGET_KIB"

install react@19 react-dom@19 @types/react@19 @types/react-dom@19
cp "$checkout"/test/package/client-consumer/* .
# Without skipLibCheck, so that a declaration that needs zod, Hono or Node is an error.
tsc() { "$checkout/node_modules/.bin/tsc" --strict --exactOptionalPropertyTypes --target es2022 --types "" --jsx react-jsx "$@" quiz.tsx; }
tsc --module preserve --moduleResolution bundler --noEmit
tsc --module nodenext
node quiz.js
echo "The client works, and takes $size KiB installed."
