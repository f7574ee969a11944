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
posture init --from compose compose.yaml --accept-gaps Test 90d > /dev/null
git add .
pre-commit try-repo "$repository" posture
git -c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false commit -q -m Start

# Only the bound config is staged.
echo '    privileged: true' >> compose.yaml
git add compose.yaml
status=0
pre-commit try-repo "$repository" posture > "$scratch/output" 2>&1 || status=$?
if [ "$status" -ne 1 ] || ! grep -q 'contradicted-control.*compose.yaml:13' "$scratch/output"; then
  cat "$scratch/output"
  echo "the hook did not stop a privileged container (status $status)" >&2
  exit 1
fi
echo "The hook passes a sound project, and stops a privileged container."
