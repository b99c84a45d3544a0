name: Release

on:
  push:
    tags: ['[0-9]+.[0-9]+.[0-9]+']

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  release:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
      id-token: write
      attestations: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 20
      - name: The tag is the manifest's version
        run: test "$GITHUB_REF_NAME" = "$(jq -r .version manifest.json)"
      - run: npm ci
      - run: npm run build
      - uses: actions/attest@v4
        with:
          subject-path: main.js, manifest.json, styles.css
      - name: Draft the release, with its part of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk -v heading="## $GITHUB_REF_NAME" '/^## / { on = $0 == heading; next } on' CHANGELOG.md |
            gh release create "$GITHUB_REF_NAME" main.js manifest.json styles.css \
              --draft --verify-tag --title "$GITHUB_REF_NAME" --notes-file -
