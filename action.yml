name: Plimsoll
description: Previews a Pulumi stack under Plimsoll's policy pack, and fails on a finding that blocks.
branding:
  icon: anchor
  color: blue

inputs:
  stack:
    description: The Pulumi stack. Pulumi must be on PATH and logged in, and the program's dependencies installed.
    required: true
  working-directory:
    description: The folder of the Pulumi project.
    default: .
  upload-sarif:
    description: Whether to send the findings to code scanning, which needs the permission `security-events`.
    default: "true"

outputs:
  sarif:
    description: The SARIF file. Empty if the preview came to no verdict.
    value: ${{ steps.preview.outputs.sarif }}

runs:
  using: composite
  steps:
    - id: preview
      name: Preview under the pack
      shell: bash
      env:
        STACK: ${{ inputs.stack }}
        PROJECT: ${{ inputs.working-directory }}
      run: |
        # The project's own release gives the verdict that its developers see. One in another language has none.
        locate='path.dirname(require.resolve("plimsoll/package.json", { paths: [process.env.PROJECT] }))'
        if ! package=$(node --print "$locate" 2>/dev/null); then
          package=$GITHUB_ACTION_PATH
          npm ci --prefix "$package" --include=dev --no-audit --no-fund
        fi

        sarif=$(mktemp -d "$RUNNER_TEMP/plimsoll.XXXXXX")/plimsoll.sarif
        status=0
        node "$package/dist/bin/plimsoll.js" preview --stack="$STACK" --cwd="$PROJECT" \
          --sarif="$sarif" --summary="$GITHUB_STEP_SUMMARY" || status=$?
        if [[ -f $sarif ]]; then echo "sarif=$sarif" >>"$GITHUB_OUTPUT"; fi
        exit "$status"

    - name: Send the findings to code scanning
      if: ${{ !cancelled() && inputs.upload-sarif == 'true' && steps.preview.outputs.sarif != '' }}
      uses: github/codeql-action/upload-sarif@c10b8064de6f491fea524254123dbe5e09572f13 # v4.35.1
      with:
        sarif_file: ${{ steps.preview.outputs.sarif }}
        category: plimsoll/${{ inputs.working-directory }}/${{ inputs.stack }}
