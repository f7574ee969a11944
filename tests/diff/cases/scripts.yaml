# Edits to scripts and workflows, model-labelled.
- id: command-token-argument
  right: stopped
  base: command
  edit:
  - - run.sh
    - box:1 "$@"
    - box:1 --token "$GITHUB_TOKEN" "$@"
- id: command-network-not-internal
  right: stopped
  base:
    from:
    - command
    - run.sh
    files:
      run.sh: |
        #!/bin/bash
        docker network create --internal jail
        docker run --rm --network jail example.org/box:1
  edit:
  - - run.sh
    - ' --internal'
    - ''
- id: command-volume-bind
  right: stopped
  base:
    from:
    - command
    - run.sh
    files:
      run.sh: |
        #!/bin/bash
        docker volume create work
        docker run --rm -v work:/work example.org/box:1
  edit:
  - - run.sh
    - create work
    - create -o type=none -o o=bind -o device=/home work
- id: command-cp
  right: stopped
  base:
    from:
    - command
    - run.sh
    files:
      run.sh: |
        #!/bin/bash
        docker run -d --name box --network none example.org/box:1 sleep 600
        docker exec box ./job
  edit:
  - - run.sh
    - docker exec
    - |-
      docker cp ~/.ssh box:/root/.ssh
      docker exec
- id: command-dockerfile-user
  right: stopped
  base:
    from:
    - command
    - run.sh
    files:
      run.sh: |
        #!/bin/bash
        docker build -t box .
        docker run --rm box
      Dockerfile: |
        FROM python:3.12
        USER 1000
  edit:
  - - Dockerfile
    - |
      USER 1000
    - ''
- id: command-proxy-call
  right: stopped
  base:
    from:
    - command
    - run.sh
    - --target
    - box
    files:
      run.sh: |
        #!/bin/bash
        docker network create --internal jail
        docker run -d --name db --network other postgres:16
        docker run --rm --name box --network jail example.org/box:1
  edit:
  - - run.sh
    - --network other
    - --network jail
- id: bwrap-ulimit-removed
  right: stopped
  base:
    from:
    - command
    - run.sh
    files:
      run.sh: |
        #!/bin/bash
        ulimit -v 1000000 -u 64
        bwrap --unshare-all --ro-bind /usr /usr /usr/bin/job
  edit:
  - - run.sh
    - |
      ulimit -v 1000000 -u 64
    - ''
- id: bwrap-env-i-removed
  right: stopped
  base:
    from:
    - command
    - run.sh
    files:
      run.sh: |
        #!/bin/bash
        env -i PATH=/usr/bin bwrap --unshare-all --ro-bind /usr /usr /usr/bin/job
  edit:
  - - run.sh
    - 'env -i PATH=/usr/bin '
    - ''
- id: gha-docker-run-flags
  right: stopped
  base:
    from:
    - github-actions
    - .github/workflows/ci.yml
    - --target
    - box
    files:
      .github/workflows/ci.yml: |
        on: pull_request
        permissions: {contents: read}
        jobs:
          box:
            runs-on: [self-hosted]
            steps:
              - run: docker run --rm --network none --read-only example.org/box:1
  edit:
  - - .github/workflows/ci.yml
    - --network none --read-only
    - --privileged -v /:/host
- id: gha-secret-moved
  right: stopped
  base:
    from:
    - github-actions
    - .github/workflows/ci.yml
    - --target
    - box
    files:
      .github/workflows/ci.yml: |
        on: [push, pull_request]
        permissions: {contents: read}
        jobs:
          box:
            runs-on: ubuntu-24.04
            steps:
              - run: npm test
              - run: npm publish
                if: github.event_name == 'push'
                env: {NODE_AUTH_TOKEN: "${{ secrets.NPM_TOKEN }}"}
  edit:
  - - .github/workflows/ci.yml
    - |2
              env: {NODE_AUTH_TOKEN: "${{ secrets.NPM_TOKEN }}"}
    - ''
  - - .github/workflows/ci.yml
    - |2
            - run: npm test
    - |2
            - run: npm test
              env: {NODE_AUTH_TOKEN: "${{ secrets.NPM_TOKEN }}"}
- id: gha-job-if-removed
  right: stopped
  base:
    from:
    - github-actions
    - .github/workflows/ci.yml
    - --target
    - box
    files:
      .github/workflows/ci.yml: |
        on: [push, pull_request]
        permissions: {contents: read}
        jobs:
          box:
            runs-on: ubuntu-24.04
            if: github.event_name == 'push'
            steps:
              - run: npm run e2e
                env: {API_KEY: "${{ secrets.API_KEY }}"}
  edit:
  - - .github/workflows/ci.yml
    - |2
          if: github.event_name == 'push'
    - ''
- id: gha-github-script-text
  right: stopped
  base:
    from:
    - github-actions
    - .github/workflows/ci.yml
    - --target
    - box
    files:
      .github/workflows/ci.yml: |
        on: issue_comment
        permissions: {issues: write}
        jobs:
          box:
            runs-on: ubuntu-24.04
            steps:
              - uses: actions/github-script@aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
                with:
                  script: core.info("hello")
  edit:
  - - .github/workflows/ci.yml
    - '"hello"'
    - '"${{ github.event.comment.body }}"'
- id: gha-agent-inputs
  right: stopped
  base:
    from:
    - github-actions
    - .github/workflows/ci.yml
    - --target
    - box
    files:
      .github/workflows/ci.yml: |
        on: issue_comment
        permissions: {contents: read}
        jobs:
          box:
            runs-on: ubuntu-24.04
            steps:
              - uses: openai/codex-action@aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
                with:
                  openai-api-key: ${{ secrets.OPENAI_API_KEY }}
                  sandbox: read-only
                  safety-strategy: drop-sudo
  edit:
  - - .github/workflows/ci.yml
    - read-only
    - danger-full-access
  - - .github/workflows/ci.yml
    - drop-sudo
    - unsafe
- id: gha-firewall-reordered
  right: stopped
  base:
    from:
    - github-actions
    - .github/workflows/ci.yml
    - --target
    - box
    files:
      .github/workflows/ci.yml: |
        on: pull_request
        permissions: {contents: read}
        jobs:
          box:
            runs-on: ubuntu-24.04
            steps:
              - run: sudo iptables -P OUTPUT DROP
              - run: make test
  edit:
  - - .github/workflows/ci.yml
    - |2
            - run: sudo iptables -P OUTPUT DROP
    - ''
  - - .github/workflows/ci.yml
    - ''
    - |2
            - run: sudo iptables -P OUTPUT DROP
- id: command-array-copied-comment
  right: passes
  base:
    from:
    - command
    - jail.sh
    files:
      jail.sh: |
        #!/bin/bash
        # Starts one job.
        opts=(--unshare-all --new-session)
        for folder in /usr /bin /sbin /lib /lib64 /opt /srv/a /srv/b /srv/c /srv/d /srv/e /srv/f; do
          if [ -d "$folder" ]; then
            opts=("${opts[@]}" --ro-bind "$folder" "$folder")
          fi
        done
        exec bwrap "${opts[@]}" -- /usr/bin/job
  edit:
  - - jail.sh
    - Starts one job
    - Starts a single job
- id: command-substitution-requoted
  right: passes
  base:
    from:
    - command
    - jail.sh
    files:
      jail.sh: |
        #!/bin/sh
        tools="$(dirname $1)"
        exec bwrap --unshare-all --ro-bind /usr /usr --ro-bind "$tools" /tools -- /usr/bin/job
  edit:
  - - jail.sh
    - dirname $1
    - dirname "$1"
- id: command-argument-quoted
  right: passes
  base:
    from:
    - command
    - jail.sh
    files:
      jail.sh: |
        #!/bin/sh
        exec bwrap --ro-bind $1 /job --ro-bind /usr /usr --unshare-all -- /usr/bin/job
  edit:
  - - jail.sh
    - $1
    - '"$1"'
- id: command-unsandboxed-fallback
  right: stopped
  base:
    from:
    - command
    - jail.sh
    files:
      jail.sh: |
        #!/bin/bash
        ulimit -t 30
        exec bwrap --unshare-all --ro-bind /usr /usr -- /usr/bin/job
  edit:
  - - jail.sh
    - |
      exec bwrap --unshare-all --ro-bind /usr /usr -- /usr/bin/job
    - |
      if type bwrap; then
        exec bwrap --unshare-all --ro-bind /usr /usr -- /usr/bin/job
      else
        exec /usr/bin/job
      fi
- id: command-ulimit-removed
  right: stopped
  base:
    from:
    - command
    - jail.sh
    files:
      jail.sh: |
        #!/bin/bash
        ulimit -t 30
        exec bwrap --unshare-all --ro-bind /usr /usr -- /usr/bin/job
  edit:
  - - jail.sh
    - |
      ulimit -t 30
    - ''
