name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          # Tests install the package from this checkout's git URL, and build the release from its history.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - uses: actions/cache@v4
        with:
          path: ~/.cache/agent-gates/n8n-*
          key: n8n-${{ runner.os }}-${{ hashFiles('scripts/setup/n8n.js') }}
      - run: sudo apt-get update && sudo apt-get install -y postgresql redis-server
      - run: bash .ci/run
