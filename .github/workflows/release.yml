# Publishes the archives for each tag that starts with v, and has Pages add that release's page.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  page:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install --profile minimal "$RUSTUP_TOOLCHAIN"
      - run: cargo xtask web
      - name: Have the desktop game's links open this release's page, if pages are published
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if site=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url); then
            jq --arg page "${site%/}/releases/$GITHUB_REF_NAME/" '.page = $page' game/web/internet.json > dist/internet.json
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: dist

  archive:
    needs: page
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old Debian, so that the Linux programs run with older C libraries too.
          - { system: ubuntu-latest, image: "rust:1.95.0-bookworm", target: x86_64-unknown-linux-gnu }
          - { system: ubuntu-latest, image: "rust:1.95.0-bookworm", target: x86_64-pc-windows-gnu }
          - { system: macos-latest, image: "", target: universal-apple-darwin }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.image }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: page
          path: dist
      - run: rustup toolchain install --profile minimal "$RUSTUP_TOOLCHAIN"
      - run: cargo xtask dist --keep-web --target ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: archives-${{ matrix.target }}
          path: dist/coyote-clash-*

  # One system's failure does not hold back the others' archives.
  publish:
    needs: [page, archive]
    if: ${{ !cancelled() && needs.page.result == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
      actions: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      # Each has the same web archive, so they are kept apart and then moved over each other.
      - uses: actions/download-artifact@v5
        with:
          pattern: archives-*
          path: archives
      - run: find archives -type f -exec mv {} . \;
      - run: gh release create "$GITHUB_REF_NAME" coyote-clash-* --generate-notes
      - run: gh workflow run pages.yml --ref main
