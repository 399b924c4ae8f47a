name: Nightly

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  newest:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/toolchain
        with:
          suite: newest
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: latest
      - run: npm run test:newest

  logs:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version-file: .nvmrc
          cache: npm
      - name: Install Fluent Bit from its makers' repository
        run: |
          key=/etc/apt/keyrings/fluent-bit.asc
          sudo curl --fail --silent --show-error --output "$key" https://packages.fluentbit.io/fluentbit.key
          echo "deb [signed-by=$key] https://packages.fluentbit.io/ubuntu/noble noble main" |
            sudo tee /etc/apt/sources.list.d/fluent-bit.list
          sudo apt-get update
          sudo apt-get install --yes 'fluent-bit=5.*' systemd-journal-remote
          echo /opt/fluent-bit/bin >>"$GITHUB_PATH"
      - run: npm run test:logs

  ai:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: ./.github/actions/toolchain
        with:
          suite: ai
      - run: sudo apt-get update && sudo apt-get install --yes bubblewrap nftables iproute2
      - name: Install Qdrant from its makers' release
        run: |
          mkdir "$RUNNER_TEMP/qdrant"
          cd "$RUNNER_TEMP/qdrant"
          gh release download v1.18.3 --repo qdrant/qdrant --pattern qdrant-x86_64-unknown-linux-gnu.tar.gz
          tar --extract --file qdrant-x86_64-unknown-linux-gnu.tar.gz
          pwd >>"$GITHUB_PATH"
        env:
          GH_TOKEN: ${{ github.token }}
      - name: Let the pods' sandboxes make user namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: sudo --preserve-env env "PATH=$PATH" "HOME=$HOME" npm run test:ai
      - name: Let the cache be saved
        if: ${{ !cancelled() }}
        run: sudo chown --recursive "$USER" ~/.cache/plimsoll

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
