name: Nightly

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  all:
    uses: ./.github/workflows/test.yml
    with:
      all: true

  languages:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/toolchain
        with:
          suite: languages
      - run: sudo apt-get update && npm run test:languages

  guests:
    runs-on: ubuntu-24.04
    timeout-minutes: 360
    strategy:
      fail-fast: false
      matrix:
        include:
          - { suite: nodes, file: "" }
          - { suite: hosts, file: pool }
          - { suite: hosts, file: autoscaled }
          - { suite: hosts, file: kubeadm }
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/toolchain
        with:
          suite: ${{ matrix.suite }}-${{ matrix.file }}
      - run: |
          sudo apt-get update
          sudo apt-get install --yes qemu-system-x86 mmdebstrap debian-archive-keyring umoci e2fsprogs iproute2 apt-utils
      - name: Run the tests on virtual machines
        run: sudo --preserve-env env "PATH=$PATH" "HOME=$HOME" npm run "test:$SUITE" -- ${FILE:+"$FILE"}
        env:
          SUITE: ${{ matrix.suite }}
          FILE: ${{ matrix.file }}
      - name: Let the cache be saved
        if: ${{ !cancelled() }}
        run: sudo chown --recursive "$USER" ~/.cache/plimsoll
