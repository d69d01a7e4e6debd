name: Vulnerabilities

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
  # Advisories appear without any commit.
  schedule:
    - cron: "17 5 * * 1"

permissions:
  contents: read

jobs:
  govulncheck:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: make vulncheck
