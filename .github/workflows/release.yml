# On a tag: builds every archive and wheel, uses each on its own system, and drafts a release of them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --profile minimal --component clippy && rustup default 1.95
      - run: scripts/check-release

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-pc-windows-gnu, os: ubuntu-24.04 }
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, os: ubuntu-24.04 }
          - { target: aarch64-apple-darwin, os: macos-15 }
          - { target: x86_64-apple-darwin, os: macos-15 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: scripts/dist ${{ matrix.target }}
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: |
            target/dist/*.zip
            target/dist/*.tar.gz
          if-no-files-found: error

  smoke-test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-pc-windows-gnu, os: windows-2025 }
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, os: ubuntu-24.04-arm }
          - { target: aarch64-apple-darwin, os: macos-15 }
          - { target: x86_64-apple-darwin, os: macos-15-intel }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/download-artifact@v7
        with:
          name: ${{ matrix.target }}
      - name: Unpack the archive, and use its program
        run: |
          if [ "$RUNNER_OS" = Windows ]; then
            unzip -q gunbai-*.zip
            GUNBAI_BIN=$(echo gunbai-*/gunbai.exe)
          else
            tar -xzf gunbai-*.tar.gz
            GUNBAI_BIN=$(echo gunbai-*/gunbai)
          fi
          export GUNBAI_BIN
          node --test packaging/smoke.test.mjs

  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: pip install -r python/requirements.txt ziglang==0.15.2
      - name: Build it, on Linux for an old glibc
        run: |
          flags=()
          [ "$RUNNER_OS" != Linux ] || flags=(--zig --compatibility manylinux2014)
          maturin build --release --strip --out wheels ${flags[@]+"${flags[@]}"}
      - run: pip install wheels/*.whl && pytest
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.os }}
          path: wheels/*.whl
          if-no-files-found: error

  draft:
    needs: [check, smoke-test, wheel]
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum gunbai-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "" gunbai-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
