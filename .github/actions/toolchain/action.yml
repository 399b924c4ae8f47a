name: Toolchain
description: Node.js, Go, micromamba, and the programs that earlier runs downloaded or built.

inputs:
  suite:
    description: Keeps this job's cache apart from those of jobs that need other programs.
    required: true

runs:
  using: composite
  steps:
    - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
      with:
        node-version-file: .nvmrc
        cache: npm
    - uses: actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e # v7.0.0
      with:
        go-version: "1.26"
        cache: false
    - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
      with:
        init-shell: none
    - uses: actions/cache@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ~/.cache/plimsoll
        key: toolchain-${{ inputs.suite }}-${{ hashFiles('tools/toolchain/**', 'tools/nodes/**', 'tools/ai/**') }}
        restore-keys: toolchain-${{ inputs.suite }}-
