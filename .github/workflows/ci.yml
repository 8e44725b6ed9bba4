name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 * * 1"

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      # The runner's own conda supplies libtensorflow, and its Chrome runs the browser tests.
      - run: echo "$CONDA/condabin" >> "$GITHUB_PATH"
      - run: bash .ci/${{ github.event_name == 'schedule' && 'slow' || 'run' }}
