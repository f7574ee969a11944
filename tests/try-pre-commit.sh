#!/bin/sh
# Runs this repository's hook through `pre-commit try-repo`. pre-commit installs posture from a clone, with its
# dependencies, so this needs a package index and is not among the default tests.
set -eu

repository=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir "$scratch/project"
cd "$scratch/project"
git init -q
cp "$repository/tests/projects/snippet-runner/deploy/compose.yaml" .
commit() { git add . && git -c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false commit -q -m "$1"; }
commit Start

expect_a_stop() {
  status=0
  pre-commit try-repo "$repository" "$1" > "$scratch/output" 2>&1 || status=$?
  if [ "$status" -ne 1 ] || ! grep -q "$2" "$scratch/output"; then
    cat "$scratch/output"
    echo "the hook $1 did not stop a privileged container (status $status)" >&2
    exit 1
  fi
}

echo '    privileged: true' >> compose.yaml
git add compose.yaml
expect_a_stop posture-diff 'compose.yaml:13'
git reset -q --hard

posture init --from compose compose.yaml --accept-gaps Test 90d > /dev/null
git add .
pre-commit try-repo "$repository" posture
commit "Add a spec"

# Only the bound config is staged.
echo '    privileged: true' >> compose.yaml
git add compose.yaml
expect_a_stop posture 'contradicted-control.*compose.yaml:13'
echo "The hooks pass a sound project, and stop a privileged container with or without a spec."
