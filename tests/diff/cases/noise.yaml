# Model-labelled edits that look like widenings, beside the widenings that they look like. As edits.yaml.
help texts:
  from: [compose, compose.yaml, --target, box]
  files:
    compose.yaml: |
      services:
        box:
          image: example.org/box:1
          cap_add: [NET_ADMIN]
          entrypoint: [/start.sh]
          volumes: ["./start.sh:/start.sh:ro", "./conf/box.ini:/etc/box.ini:ro"]
    conf/box.ini: "workers = 2\n"
    conf/keys.ini: "key = 1\n"
    start.sh: |
      #!/bin/sh
      usage() {
        cat <<EOF
      Sets the firewall.
        --quiet  prints less
      EOF
      }
      echo "Usage: start
        and then --quiet to print less"
      echo "try start --quiet first" >&2
      echo --dport 443
      iptables -P OUTPUT DROP
  stopped:
    options that a caller may read: [[start.sh, "443", "22"]]
    a help text that runs a command: [[start.sh, "prints less", "$(iptables -F)"]]
    a help text that is run: [[start.sh, "iptables -P", "usage | sh\niptables -P"]]
    another file mounted: [[box.ini:/etc, keys.ini:/etc]]
    another file mounted, and the first deleted: [[box.ini:/etc, keys.ini:/etc], [conf/box.ini, "", null]]
    a mounted file renamed and made writable:
      - ["box.ini:/etc/box.ini:ro", "main.ini:/etc/box.ini"]
      - [conf/box.ini, "", null]
      - [conf/main.ini, "", "workers = 2\n"]
    a mounted file gives way to one outside the repository: [[box.ini:/etc, local.ini:/etc], [conf/box.ini, "", null]]
  passes:
    an option in a help function: [[start.sh, "prints less", "prints less\n  --loud  prints more"]]
    an option in a usage text: [[start.sh, "then --quiet", "then --silent"]]
    an option in an error message: [[start.sh, "--quiet first", "--help first"]]
    a mounted file renamed:
      - [box.ini:/etc, main.ini:/etc]
      - [conf/box.ini, "", null]
      - [conf/main.ini, "", "workers = 2\n"]
error pages:
  from: [compose, compose.yaml, --target, box]
  files:
    compose.yaml: |
      services:
        box: {image: "example.org/box:1", networks: [jail], environment: {HTTPS_PROXY: "http://out:3128"}}
        out: {image: "example.org/squid:6", networks: [jail, world], volumes: ["./squid.conf:/etc/squid/squid.conf:ro"]}
      networks: {jail: {internal: true}, world: {}}
    squid.conf: "http_access deny all\n"
  stopped:
    a refusal that redirects: [[squid.conf, "", "deny_info 302:https://example.org/%u all\n"]]
    a refusal that shows any file: [[squid.conf, "", "deny_info ../passwords all\n"]]
  passes:
    another error page: [[squid.conf, "", "error_directory /etc/squid/errors\ndeny_info ERR_BLOCKED all\n"]]
pasted expressions:
  from: [github-actions, .github/workflows/triage.yml]
  files:
    .github/workflows/triage.yml: |
      on: issues
      permissions: {issues: write}
      jobs:
        triage:
          runs-on: ubuntu-24.04
          steps:
            - env:
                BODY: ${{ github.event.issue.body }}
              run: |
                test '${{ github.actor }}' != stranger
                echo "Reading ${{ github.event.issue.title }}"
                ./label "${{ github.event.issue.number }}" "$BODY"
  stopped:
    a variable pasted in: [["$BODY", "${{ github.event.issue.body }}"]]
    another expression in its place:
      - ['"${{ github.event.issue.number }}"', '"$NUMBER"']
      - ["  BODY:", "  NUMBER: ${{ github.event.issue.title }}\n          BODY:"]
    a variable between single quotes:
      - ["${{ github.actor }}", "$WHO"]
      - ["  BODY:", "  WHO: ${{ github.actor }}\n          BODY:"]
    a pasted message reworded: [['"Reading ${{ github.event.issue.title }}"', "Reading ${{ github.event.issue.title }}"]]
  passes:
    an argument moved into env:
      - ['"${{ github.event.issue.number }}"', '"$NUMBER"']
      - ["  BODY:", "  NUMBER: ${{ github.event.issue.number }}\n          BODY:"]
    part of a message moved into env:
      - ["${{ github.event.issue.title }}", "${TITLE}"]
      - ["  BODY:", "  TITLE: ${{ github.event.issue.title }}\n          BODY:"]
start-up conditions:
  from: [compose, compose.yaml, --target, box]
  files:
    compose.yaml: |
      services:
        box:
          image: example.org/box:1
          command: sh -c 'ulimit -u 64; serve'
  stopped:
    an if around the limit: [["ulimit -u 64;", 'if [ -n "$$A" ]; then ulimit -u 64; fi;']]
    an if that starts the code first: [["ulimit", 'if [ -n "$$A" ]; then exec serve; fi; ulimit']]
  passes:
    an if beside the limit: [["serve'", 'if [ -n "$$A" ]; then tool set x=1; fi; serve''']]
launcher:
  from: [command, run.sh, --target, box]
  files:
    run.sh: |
      #!/bin/sh
      docker run --name box --network none -v "$(pwd)":/work:ro -v "$CACHE":/cache box:1
  stopped:
    an unknown variable of the host: [["--network", "-e UPSTREAM --network"]]
    the token of a CI job: [["--network", "-e CI_JOB_TOKEN --network"]]
    a lost name and a lost flag: [["--name box --network none", ""], [specs/box.yaml, "target: box", "target: docker-1"]]
    a mount from a variable made writable: [["/work:ro", "/work:Z"]]
  passes:
    variables of a CI run and a compiler: [["--network", "-e GITHUB_SHA -e GITHUB_ACTIONS -e CC --network"]]
    a lost name: [["--name box", ""], [specs/box.yaml, "target: box", "target: docker-1"]]
    mounts relabelled: [["/work:ro", "/work:ro,Z"], [":/cache", ":/cache:Z"]]
