#!/usr/bin/env bash
# Runs the framed launches against Open edX's LTI code. That is AGPL, so it is installed for the run and then removed.
set -euo pipefail
cd "$(dirname "$0")/../../.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -m venv "$scratch"
"$scratch/bin/pip" install --quiet --disable-pip-version-check --no-compile lti-consumer-xblock==11.4.4 "pyjwt[crypto]"

EARTHMARK_TEST_ALL=true EARTHMARK_TEST_OPEN_EDX="$scratch/bin/python" npx vitest run test/edge/lti/framed.test.ts
