name: posture
description: Stop a pull request that gives sandboxed code more, and check isolation specs if there are any.

inputs:
  directory:
    description: The project folder, from the top of the repository.
    default: .
  base:
    description: >-
      The revision to compare with. `auto` is the base of a pull request or merge group, and nothing for any
      other event. `none` compares with nothing.
    default: auto
  from:
    description: >-
      Compare only these deployment files, and no spec. Each line holds the words of one `--from`, such as
      `compose.yaml --target grader`.
    default: ""
  fail-on:
    description: The mildest finding that fails, `error` or `warning`.
    default: error
  allow-weaker:
    description: If `true`, a weakening is shown in the job summary but does not fail.
    default: "false"
  tests:
    description: JUnit XML reports of your own tests, one path a line, from the top of the repository.
    default: ""
  embed:
    description: >-
      Markdown files whose `posture embed` tables must be up to date, one path a line, from the top of the
      repository.
    default: ""
  sarif-file:
    description: Where to write the findings as SARIF, from the top of the repository. It is written on failure too.
    default: ""
  site:
    description: A folder to build the site in after a pass, from the top of the repository.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: "3.11"
        update-environment: false

    - id: install
      name: Install posture
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        venv="$RUNNER_TEMP/posture-venv"
        # -I keeps a venv.py in the pull request from being imported.
        "$PYTHON" -I -m venv --clear "$venv"
        "$venv/bin/pip" install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "posture=$venv/bin/posture" >> "$GITHUB_OUTPUT"

    - id: check
      name: Check
      shell: bash
      env:
        POSTURE: ${{ steps.install.outputs.posture }}
        DIRECTORY: ${{ inputs.directory }}
        BASE: ${{ inputs.base }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        FROM: ${{ inputs.from }}
        FAIL_ON: ${{ inputs.fail-on }}
        ALLOW_WEAKER: ${{ inputs.allow-weaker }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        TESTS: ${{ inputs.tests }}
        EMBED: ${{ inputs.embed }}
      run: |
        if [ "$BASE" = auto ]; then
          BASE=$EVENT_BASE
          # A pull request is checked out as a merge, whose first parent can be newer than the event's base.
          if [ "$GITHUB_EVENT_NAME" = pull_request ] && [ "$(git rev-parse HEAD)" = "$GITHUB_SHA" ]; then
            BASE='HEAD^1'
          fi
        elif [ "$BASE" = none ]; then
          BASE=
        fi

        run=("$POSTURE" -C "$DIRECTORY")
        check=(check --fail-on="$FAIL_ON")
        # Whoever names a folder or a report expects a project.
        [ "$DIRECTORY$TESTS" != . ] || check+=(--if-present)
        embed=(embed --check)
        while IFS= read -r path; do
          [[ -z $path || $path = /* ]] || path="$PWD/$path"
          [ -z "$path" ] || check+=(--tests="$path")
        done <<< "$TESTS"
        while IFS= read -r path; do
          [[ -z $path || $path = /* ]] || path="$PWD/$path"
          [ -z "$path" ] || embed+=("$path")
        done <<< "$EMBED"
        [ -z "$BASE" ] || check+=(--baseline="$BASE")
        diff=(diff)
        [ "$ALLOW_WEAKER" = true ] || diff+=(--fail-on=weaker)
        while read -ra words; do
          [ "${#words[@]}" = 0 ] || diff+=(--from "${words[@]}")
        done <<< "$FROM"

        status=0
        "${run[@]}" "${check[@]}" --format=github || status=$?
        [ "$status" -le 1 ] || exit "$status"
        if [ -n "$SARIF_FILE" ]; then
          mkdir -p -- "$(dirname -- "$SARIF_FILE")"
          "${run[@]}" "${check[@]}" --format=sarif > "$SARIF_FILE" || status=$?
        fi
        if [ -n "$EMBED" ]; then
          "${run[@]}" "${embed[@]}" || status=$?
        fi
        if [ -n "$BASE" ]; then
          "${run[@]}" "${diff[@]}" --format=markdown -- "$BASE" | tee -a "$GITHUB_STEP_SUMMARY" || status=$?
        fi
        exit "$status"

    - id: build
      name: Build the site
      if: inputs.site != ''
      shell: bash
      env:
        POSTURE: ${{ steps.install.outputs.posture }}
        DIRECTORY: ${{ inputs.directory }}
        SITE: ${{ inputs.site }}
        TESTS: ${{ inputs.tests }}
      run: |
        [[ $SITE = /* ]] || SITE="$PWD/$SITE"
        build=(build --out="$SITE")
        while IFS= read -r path; do
          [[ -z $path || $path = /* ]] || path="$PWD/$path"
          [ -z "$path" ] || build+=(--tests="$path")
        done <<< "$TESTS"
        "$POSTURE" -C "$DIRECTORY" "${build[@]}"
