# Publishes the archives for each tag that starts with v.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # It needs more memory than some runners have, and it is the same for all of them.
  page:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - run: cargo xtask web
      - name: Have the desktop game's links open the published page, if there is one
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if page=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url); then
            jq --arg page "$page" '.page = $page' game/web/internet.json > dist/internet.json
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: dist

  archive:
    needs: page
    strategy:
      matrix:
        # The oldest Ubuntu, so that the programs run with older C libraries too.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: page
          path: dist
      - run: rustup update stable && rustup default stable
      - run: cargo xtask dist --keep-web
      - if: runner.os != 'Linux'
        run: rm dist/*-web.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: archives-${{ matrix.system }}
          path: dist/*.tar.gz

  publish:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: archives-*
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --repo "$GITHUB_REPOSITORY" --generate-notes
