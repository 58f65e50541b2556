# Runs every test and lint on Linux, and the goldens on all three systems.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    # Ubuntu's browsers are snaps, and the live tests make network namespaces.
    container:
      image: rust:1.95.0-bookworm
      options: --privileged --shm-size 2g
    steps:
      - uses: actions/checkout@v5
      - run: rustup component add clippy rustfmt
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
      - run: .ci/run

  goldens:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup toolchain install --profile minimal "$RUSTUP_TOOLCHAIN"
      - run: cargo build --locked --profile sim --package coyote-cli --no-default-features
      - name: Play each golden, which fails if its hash differs
        run: for golden in tests/goldens/matches/*.ron; do target/sim/coyote run "$golden" > /dev/null; done
