name: Install terraform-provider-aws
description: Builds the slim AWS provider at the revision that the workflow names, keeps it in the cache, and puts it in PATH.

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      # hashFiles sees only the workspace, and a branch's name does not tell its revision.
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find go.mod go.sum main.go names internal -type f -print0 | LC_ALL=C sort -z | xargs -0 cat | git hash-object --stdin)
        echo "digest=$digest" >>"$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/terraform-provider-aws
        key: terraform-provider-aws-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@v5
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: INSTALL_DIR="$RUNNER_TEMP/terraform-provider-aws" make -s -C "$GITHUB_ACTION_PATH" install >/dev/null
    - shell: bash
      run: echo "$RUNNER_TEMP/terraform-provider-aws" >>"$GITHUB_PATH"
