name: Test

on:
  pull_request:
  push:
    branches: [main]
  workflow_call:
    inputs:
      all:
        description: Runs the slow e2e files too.
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/toolchain
        with:
          suite: e2e
      - name: Let the tests of the hosts' scripts make user namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0 && sudo apt-get update
      - run: .ci/run ${ALL:+--all}
        env:
          ALL: ${{ inputs.all || '' }}
