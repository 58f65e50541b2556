# Publishes the page of main, and beside it that of each release, under releases/TAG/.
# In the repository's settings, set the source of Pages to GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install --profile minimal "$RUSTUP_TOOLCHAIN"
      - run: cargo xtask web
      - name: Add each release's page, so that its links go on working
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release list --limit 30 --exclude-drafts --json tagName --jq '.[].tagName' | while read -r tag; do
            if gh release download "$tag" --pattern '*-web.tar.gz' --output page.tar.gz --clobber; then
              mkdir -p "dist/web/releases/$tag"
              tar -xzf page.tar.gz --strip-components 1 -C "dist/web/releases/$tag"
            fi
          done
      - name: Drop the compressed copies, which Pages never sends
        run: find dist/web \( -name '*.br' -o -name '*.gz' \) -delete
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/web

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
