name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/checks.yml

  vulnerabilities:
    uses: ./.github/workflows/vulnerabilities.yml

  release:
    needs: [checks, vulnerabilities]
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: write
    env:
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
          cache: false
      - uses: mamba-org/setup-micromamba@v2
      - id: key
        uses: crazy-max/ghaction-import-gpg@v6
        with:
          gpg_private_key: ${{ secrets.GPG_PRIVATE_KEY }}
          passphrase: ${{ secrets.GPG_PASSPHRASE }}
      - run: make dist VERSION="${TAG#v}" PLATFORMS=all
        env:
          GPG_FINGERPRINT: ${{ steps.key.outputs.fingerprint }}
      - run: gh release create "$TAG" --verify-tag --generate-notes dist/terraform-provider-aws_*
        env:
          GH_TOKEN: ${{ github.token }}
