# Runs every check on a push or a pull request. On a tag such as v1.2.0 it then publishes
# the archives as a release, or as a pre-release if the tag has a hyphen, as v1.0.0-rc1 does.
name: CI

on:
  push:
    branches: ["**"]
    tags: ["v*"]
  pull_request:

permissions: {}

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    # .ci/run installs Debian's packages. Ubuntu's chromium is a snap, so the runner itself will not do.
    container:
      image: golang:1.26-bookworm
      options: --init --shm-size=1g
    env:
      LANG: C.UTF-8 # from which the scratch PostgreSQL takes its encoding
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Own the checkout
        # It belongs to the runner's user, so git would refuse it to root, both in go build and in a clone.
        run: chown -R root:root .
      - run: .ci/run
      - if: github.ref_type == 'tag'
        run: .ci/package "$GITHUB_REF_NAME"
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v6
        with:
          name: archives
          path: dist/
          if-no-files-found: error
          retention-days: 7

  # This is the only job that may write, and it runs none of the repository's code.
  publish:
    if: github.ref_type == 'tag'
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: archives
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes --prerelease="$PRERELEASE"
        env:
          PRERELEASE: ${{ contains(github.ref_name, '-') }}
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
