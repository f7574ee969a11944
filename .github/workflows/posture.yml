# Checks this repository's specs with its own action, and publishes the default branch to GitHub Pages.
name: posture

on:
  pull_request:
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]
  merge_group:
  push:
    branches: [main]
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:

permissions: {}

concurrency:
  group: posture-${{ github.ref }}

jobs:
  check:
    # A run that compares nothing has another name, so it cannot pass for the required check.
    name: ${{ (github.event_name == 'pull_request' || github.event_name == 'merge_group') && 'posture' || 'posture (branch)' }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    env:
      PUBLISH: ${{ github.ref == 'refs/heads/main' }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      # A pull request must not bring its own checker, so the action is taken from the base.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.sha }}
          path: .cache/checker
          persist-credentials: false
      - uses: ./.cache/checker # zizmor: ignore[self-repository]
        with:
          allow-weaker: ${{ (github.event.action == 'labeled' && github.event.label.name == 'weakens-isolation') || github.event_name == 'merge_group' }}
          site: ${{ env.PUBLISH == 'true' && 'public' || '' }}
      - if: env.PUBLISH == 'true'
        uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: public

  publish:
    name: Publish
    if: github.ref == 'refs/heads/main'
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write # to deploy
      id-token: write # to prove that the deployment comes from this workflow
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
