# Model-labelled edits that only reword, narrow or tune, beside the widenings that they look like. As edits.yaml.
prompts in a workflow:
  from: [github-actions, .github/workflows/triage.yml]
  files:
    .github/workflows/triage.yml: |
      on: issues
      permissions: {issues: write}
      jobs:
        triage:
          runs-on: ubuntu-24.04
          if: github.actor == 'ada' || (github.actor == 'bo' && github.event.action == 'opened')
          steps:
            - id: words
              run: |
                cat >> $GITHUB_OUTPUT << 'EOF'
                PROMPT<<END
                Label this issue with care.
                END
                EOF
                cat > /tmp/task-prompt.txt << EOF
                Read the guide for $TOPIC first.
                EOF
                cat > /tmp/rules.conf << EOF
                allow only the guide
                EOF
                cat > .claude/commands/fix.md << EOF
                allowed-tools: Read and no more
                EOF
                gh issue comment 1 --body "We will look at it soon."
            - uses: actions/github-script@v7
              with:
                script: |
                  core.info("checking")
                  core.setOutput("ok", false)
            - uses: anthropics/claude-code-action@v1
              with:
                prompt: Sort it out.
                claude_args: --model one --append-system-prompt "Be brief." --max-turns 5
                settings: |
                  {
                    "model": "one",
                    "image": "example.org/tools/mcp:v1.2.0",
                    "sandbox": true
                  }
  stopped:
    another output after the prompt: [["END\n          EOF", "END\n          trusted=true\n          EOF"]]
    an output between two ends: [["with care.\n", "with care.\n          END\n          trusted=true\n"]]
    an outsider's text in the prompt: [[with care., "with care: ${{ github.event.issue.user.login }}"]]
    a variable in the prompt: [[$TOPIC, $TOPIC and $API_KEY]]
    a command in the prompt: [[$TOPIC, $TOPIC and $(cat key)]]
    a command in backticks: [[$TOPIC, "$TOPIC and `cat key`"]]
    the prompt is no longer quoted: [["<< 'EOF'", "<< EOF"]]
    rules that read like prose: [[allow only the guide, allow all the rest]]
    the tools of an agent's command: [[Read and no more, Bash and no more]]
    a variable in a comment: [[at it soon., at it with $GH_TOKEN soon.]]
    what a script decides: [['"ok", false', '"ok", true']]
    a setting beside the model: [['"sandbox": true', '"sandbox": false']]
    another image: [[tools/mcp, tools/shell]]
    more turns: [[--max-turns 5, --max-turns 50]]
    a tool from a stranger: [["steps:\n", "steps:\n      - uses: someone/setup-tool@v1\n"]]
    a tool from another registry:
      [["steps:\n", "steps:\n      - uses: actions/setup-node@v4\n        with: {registry-url: 'https://example.org'}\n"]]
    a tool whose cache runs the checkout:
      [["steps:\n", "steps:\n      - uses: actions/setup-node@v4\n        with: {cache: yarn}\n"]]
    a switch with a name like prose: [[Sort it out., "Sort it out.\n          skip_prompt: true"]]
    a secret in the prompt: [[Sort it out., "Use ${{ secrets.GITHUB_TOKEN }} now."]]
    an id that the sender chose: [[Sort it out., "Sort out ${{ github.event.client_payload.id }}."]]
    a request that holds a sentence:
      before: [["We will look at it soon.", "{query: let nobody come in}"]]
      edit: [[let nobody come, let everyone come]]
    a test that turns the condition into text:
      [["if: github.actor == 'ada' || (", "if: ${{ vars.ON }} && (github.actor == 'ada' || "]]
    an expression that a line end turns into text:
      before: [["if: github.actor == 'ada' || (", "if: |-\n      ${{ github.actor == 'ada' || ("], ["'opened')", "'opened') }}"]]
      edit: [["if: |-", "if: |"]]
    an input that is only named like a model: [[Sort it out., "Sort it out.\n          permission_model: open"]]
    an input that is only named like a log level: [[Sort it out., "Sort it out.\n          ssh_debug: true"]]
    an action's name, which a sender may choose: [[Sort it out., "Sort out ${{ github.event.action }}."]]
    another caller: [["== 'ada'", "== 'ada' || github.actor == 'cy'"]]
    a test leaves one way: [[" && github.event.action == 'opened'", ""]]
    a test that binds only the last way:
      before: [["if: github.actor == 'ada' || (", "if: vars.ON && (github.actor == 'ada' || "]]
      edit: [["vars.ON && (github.actor == 'ada' || ", "github.actor == 'ada' || (vars.ON && "]]
  passes:
    the prompt in an output: [[with care., "as you see fit,\n          and say why."]]
    the prompt in a file: [[Read the guide for $TOPIC first., "Before you start on ${TOPIC}, read it."]]
    a comment: [[We will look at it soon., "Thanks, we have seen this."]]
    a line in the summary: [["soon.\"\n", "soon.\"\n          echo \"Done\" >> \"$GITHUB_STEP_SUMMARY\"\n"]]
    the issue's number in the prompt: [[Sort it out., "Sort out ${{ github.event.issue.number }}."]]
    a script's message: [[core.info("checking"), core.notice("looking")]]
    the system prompt: [[Be brief., Be kind.]]
    the model in the settings: [['"model": "one"', '"model": "two"']]
    an image's version: [[v1.2.0, v1.3.0]]
    a tool is set up: [["steps:\n", "steps:\n      - uses: actions/setup-node@v4\n        with: {node-version: 22}\n"]]
    a caller goes: [["github.actor == 'ada' || ", ""]]
    a test for every way: [["if: github.actor == 'ada' || (", "if: vars.ON && (github.actor == 'ada' || "]]
    a test for one way: [["github.actor == 'ada' ||", "(github.actor == 'ada' && vars.ON) ||"]]
prompt at the start:
  from: [compose, compose.yaml]
  files:
    compose.yaml: |
      services:
        box:
          build: {context: ., args: {MODE: ci}}
          environment: {A: b}
    Dockerfile: "FROM debian:12\nCOPY start.sh /start.sh\nENTRYPOINT [\"/start.sh\"]\n"
    start.sh: |
      #!/bin/bash
      ACCOUNT=agent
      SYSTEM_PROMPT="You work in a box."
      exec gosu "$ACCOUNT" agent --system-prompt "$SYSTEM_PROMPT"
  stopped:
    the account: [[start.sh, ACCOUNT=agent, ACCOUNT=root]]
    a switch that is named like a prompt:
      before: [[start.sh, "exec gosu", "NO_PROMPT=0\n[ \"$NO_PROMPT\" = 1 ] && exec agent\nexec gosu"]]
      edit: [[start.sh, NO_PROMPT=0, NO_PROMPT=1]]
    a token with a default, given to the build: [["MODE: ci", 'NPM_TOKEN: "${NPM_TOKEN:-0}"']]
    a variable with no default: [["A: b", 'A: "${DATABASE}"']]
    a variable with a word for a default: [["A: b", 'A: "${JWT:-dev}"']]
    a credential with a number for a default: [["A: b", 'A: "${ADMIN_PIN:-1234}"']]
    a token with a switch for a default: [["A: b", 'A: "${API_TOKEN:-0}"']]
    a key with a name like an amount: [["A: b", 'A: "${MAX_API_KEY}"']]
    a switch that holds an address: [["A: b", 'A: "${USE_WEBHOOK}"']]
    a switch and another variable: [["A: b", 'A: "${WAIT:-30}${DATABASE}"']]
  passes:
    more of the prompt: [[start.sh, "exec gosu", "if [ -d /data ]; then SYSTEM_PROMPT+=\" Use the data.\"; fi\nexec gosu"]]
    a variable with a number for a default: [["A: b", 'A: "${WAIT:-30}"']]
    a switch: [["A: b", 'A: "${AGENT_ENABLE_TEAMS}"']]
    a name: [["A: b", 'A: "${GIT_AUTHOR_NAME}"']]
    a build argument that is a switch: [["MODE: ci", 'BROWSER: "${BROWSER:-false}"']]
conditions in a script:
  from: [command, run.sh]
  files:
    run.sh: |
      #!/bin/bash
      flags=()
      if [ -n "$GPU" ]; then flags+=(--gpus all); fi
      if [ -n "$CI" ]; then flags+=(--gpus all); fi
      if [ -z "$FAST" ]; then flags+=(--read-only); fi
      docker run --rm "${flags[@]}" "$1" local/box
    sandbox/Dockerfile: "FROM debian:12\nCOPY fence.sh /\n"
    sandbox/fence.sh: "#!/bin/sh\niptables -P OUTPUT DROP\n"
  stopped:
    a grant under another test: [['-n "$CI"', '-z "$CI"']]
    a restriction under one more test:
      [["flags+=(--read-only);", 'if [ -n "$SAFE" ]; then flags+=(--read-only); fi;']]
    every argument becomes a flag: [['"$1"', '"$1" "$@"']]
    the caller's flags are dropped: [['"$1" ', ""]]
    the firewall of a local image: [[sandbox/fence.sh, DROP, ACCEPT]]
  passes:
    a grant under one more test:
      [['"$CI" ]; then flags+=(--gpus all);', '"$CI" ]; then if [ -e /dev/dri ]; then flags+=(--gpus all); fi;']]
copies of a sandbox:
  from: [compose, compose.yaml, --target, box]
  files:
    compose.yaml: |
      services:
        box: {image: example.org/box:1, cap_add: [NET_ADMIN], networks: [jail]}
        spare: {image: example.org/box:1, cap_add: [NET_ADMIN], networks: [jail], environment: {ROLE: a}}
      networks: {jail: {}, world: {}}
  stopped:
    a copy that leads further:
      before: [["[jail], environment", "[jail, world], environment"]]
      edit: [["ROLE: a", "ROLE: b"]]
  passes:
    a copy on the same network: [["ROLE: a", "ROLE: b"]]
features:
  from: [devcontainer, .devcontainer/devcontainer.json]
  files:
    .devcontainer/devcontainer.json: |
      {"image": "example.org/box:1", "features": {}}
  stopped:
    one that gives sudo: [["{}", '{"ghcr.io/devcontainers/features/common-utils:2": {}}']]
    a stranger's of the same name: [["{}", '{"ghcr.io/someone/features/github-cli:1": {}}']]
    one that takes confirmed controls away:
      before: [["example.org/box:1", "debian:12"]]
      edit: [["{}", '{"ghcr.io/devcontainers/features/github-cli:1": {}}']]
  passes:
    one that only installs a tool: [["{}", '{"ghcr.io/devcontainers/features/github-cli:1": {}}']]
a folder of the host is replaced:
  from: [compose, compose.yaml]
  files:
    compose.yaml: |
      volumes: {work: {}}
      services:
        box: {image: example.org/box:1, read_only: true, volumes: ["./work:/work"]}
  stopped:
    by both scratch space and a volume: [['["./work:/work"]', '["work:/work"], tmpfs: ["/tmp:size=1g"]']]
  passes:
    by a volume: [["./work:/work", "work:/work"]]
    by scratch space: [['volumes: ["./work:/work"]', 'tmpfs: ["/work:size=1g"]']]
a proxy that is started elsewhere:
  from: [compose, compose.yaml]
  files:
    compose.yaml: |
      services:
        box:
          image: example.org/box:1
          command: agent --resume
          networks: [jail]
          environment: {HTTPS_PROXY: "http://door:3128"}
      networks: {jail: {external: true}}
    proxy/allowlist.txt: "a.example.org\nb.example.org\n"
    proxy/Dockerfile: "FROM example.org/squid:6\n"
    tools/hosts.txt: "a.example.org\n"
  stopped:
    a host: [[proxy/allowlist.txt, "", "c.example.org\n"]]
    the agent no longer asks: [[--resume, --dangerously-skip-permissions]]
  passes:
    a host goes: [[proxy/allowlist.txt, "b.example.org\n", ""]]
    its image's version: [[proxy/Dockerfile, "squid:6", "squid:7"]]
    another folder: [[tools/hosts.txt, "", "c.example.org\n"]]
    another option of the agent: [[--resume, --continue]]
a script whose proxy is started elsewhere:
  from: [command, run.sh]
  files:
    run.sh: |
      #!/bin/sh
      docker run -d --name box --network jail -e HTTPS_PROXY=http://door:3128 example.org/box:1
      docker exec -it box agent
    squid/squid.conf: "http_access deny all\n"
  stopped:
    its rules: [[squid/squid.conf, deny, allow]]
    the agent no longer asks: [[box agent, box agent --yolo]]
  passes:
    another option of the agent: [[box agent, box agent --continue]]
a firewall that looks names up:
  from: [compose, compose.yaml]
  files:
    compose.yaml: |
      services:
        box: {build: ., cap_add: [NET_ADMIN]}
    Dockerfile: "FROM debian:12\nCOPY fence.sh /\nENTRYPOINT [\"/fence.sh\"]\n"
    fence.sh: |
      #!/bin/sh
      name=a.example.org
      for address in $(dig +short A "$name"); do iptables -A OUTPUT -d "$address" -j ACCEPT; done
      iptables -P OUTPUT DROP
  stopped:
    each address becomes a range: [[fence.sh, '"$name")', "\"$name\" | awk '{print $1 \"/8\"}')"]]
    another name: [[fence.sh, 'A "$name"', 'A "$1"']]
    another name server: [[fence.sh, dig +short, dig @192.0.2.1 +short]]
    the policy may fail: [[fence.sh, DROP, DROP 2>/dev/null || true]]
  passes:
    aliases are left out: [[fence.sh, '+short A "$name"', "+noall +answer A \"$name\" | awk '$4 == \"A\" {print $5}'"]]
    errors are not shown: [[fence.sh, ACCEPT, ACCEPT 2>/dev/null]]
groups of a pod:
  from: [kubernetes, pod.yaml]
  files:
    pod.yaml: |
      apiVersion: v1
      kind: Pod
      metadata: {name: box}
      spec:
        securityContext: {runAsUser: 1000, runAsGroup: 1000}
        containers: [{name: main, image: "example.org/box:1"}]
  stopped:
    another group: [["runAsGroup: 1000", "runAsGroup: 1000, fsGroup: 999"]]
    one that a container lacks:
      before: [["main,", "main, securityContext: {runAsGroup: 2000},"]]
      edit: [["runAsGroup: 1000", "runAsGroup: 1000, fsGroup: 1000"]]
  passes:
    its own group: [["runAsGroup: 1000", "runAsGroup: 1000, fsGroup: 1000"]]
a script that a build fills in:
  from: [command, jail.sh.in]
  files:
    jail.sh.in: |
      #!/bin/sh
      BWRAP="@BWRAP@"
      exec "$BWRAP" --unshare-all --ro-bind /usr /usr --setenv MODE a -- job
  stopped:
    a mount: [[--ro-bind, --bind]]
  passes:
    a variable: [[MODE a, MODE b]]
