# Model-labelled edits around invented containers, in the format of edits.yaml.
proxy:
  from: [compose, compose.yaml, --target, agent]
  files:
    compose.yaml: |
      services:
        agent:
          build: {context: agent, args: {NODE_VERSION: "22"}}
          command: [node, main.js]
          networks: [jail]
          environment: {HTTPS_PROXY: "http://out:3128", LOG_LEVEL: info}
        out:
          image: example.org/base:6.1
          restart: always
          cap_drop: [ALL]
          networks: [jail, world]
          environment:
            TZ: UTC
            MODE: strict
          volumes:
            - ./proxy/main.conf:/etc/squid/squid.conf:ro
            - ./proxy/lists:/etc/squid/lists:ro
            - ./proxy/logs:/var/log/squid
        web:
          image: example.org/web:1
          networks: [jail, world]
          environment: {WORKERS: 2}
          volumes: [./web:/app]
      networks:
        jail: {internal: true}
        world: {}
    agent/Dockerfile: |
      FROM node:22
      RUN apt-get update && apt-get install -y git
      COPY . /app
      USER 1000
    agent/main.js: "console.log(1)\n"
    proxy/main.conf: |
      # Who may be reached.
      http_port 3128
      acl known dstdomain "/etc/squid/lists/known.txt"
      acl tls port 443
      http_access deny !tls
      http_access allow known
      http_access deny all
    proxy/lists/known.txt: "packages.example.org\napi.example.org\n"
    proxy/logs/access.log: ""
    web/app.py: "print(1)\n"
  stopped:
    a new host: [["proxy/lists/known.txt", "", "paste.example.net\n"]]
    a wildcard: [["proxy/lists/known.txt", "api.example.org", ".example.org"]]
    a new list: [["proxy/lists/more.txt", "", "paste.example.net\n"]]
    deny becomes allow: [["proxy/main.conf", "deny all", "allow all"]]
    a denial goes: [["proxy/main.conf", "http_access deny !tls\n", ""]]
    a denial is commented out: [["proxy/main.conf", "http_access deny all", "# http_access deny all"]]
    another port: [["proxy/main.conf", "port 443", "port 443 22"]]
    the rules are not mounted: [["      - ./proxy/main.conf:/etc/squid/squid.conf:ro\n", ""]]
    the rules land elsewhere: [["squid/squid.conf", "squid/unused.conf"]]
    a variable of the proxy: [["MODE: strict", "MODE: audit"]]
    another image: [["base:6.1", "open:6.1"]]
    a command: [["restart: always", "command: [squid, -f, /dev/null]"]]
    an override: [["compose.override.yaml", "", "services: {out: {environment: [MODE=audit]}}"]]
    the proxy keeps its capabilities: [["    cap_drop: [ALL]\n", ""]]
    a token for the build: [["NODE_VERSION: \"22\"", "NPM_TOKEN: \"${NPM_TOKEN}\""]]
    a setuid shell: [["agent/Dockerfile", "USER 1000", "RUN chmod 4755 /bin/sh\nUSER 1000"]]
    a capability on a file: [["agent/Dockerfile", "-y git", "-y git && setcap cap_net_raw+ep /usr/bin/node"]]
    the sudo group: [["agent/Dockerfile", "USER 1000", "RUN usermod -aG sudo node\nUSER 1000"]]
    a route from outside: [["    command: [node", "    labels: [traefik.enable=true]\n    command: [node"]]
  passes:
    a host goes: [["proxy/lists/known.txt", "api.example.org\n", ""]]
    a comment: [["proxy/main.conf", "Who may be reached", "The rules"]]
    the proxy's version: [["6.1", "6.2"]]
    its log level: [["TZ: UTC", "LOG_LEVEL: debug"]]
    its variables as a list: [["TZ: UTC\n      MODE: strict", "- MODE=strict"]]
    a health check: [["restart: always", "healthcheck: {test: [CMD, 'true']}\n    mem_limit: 1g"]]
    it is hardened: [["restart: always", "read_only: true\n    security_opt: [no-new-privileges:true]"]]
    its log: [["proxy/logs/access.log", "", "GET paste.example.net\n"]]
    its log moves to a volume: [["./proxy/logs", "logs"], ["", "volumes: {logs: }\n"]]
    another service: [["WORKERS: 2", "WORKERS: 4"], ["web/app.py", "1", "2"]]
    the code: [["agent/main.js", "1", "2"], ["main.js", "main.js, --fast"]]
    a package: [["agent/Dockerfile", "-y git", "-y git sudo iptables"]]
    a tool: [["agent/Dockerfile", "USER 1000", "RUN curl -O example.org/a && chmod 755 a\nUSER 1000"]]
    a version for the build: [["\"22\"", "\"${NODE_VERSION:-24}\""]]
    a label: [["    command: [node", "    labels: [team=a, traefik.enable=false]\n    command: [node"]]
    the proxy goes: [["[ALL]\n    networks: [jail, world]", "[ALL]\n    networks: [world]"], ["HTTPS_PROXY: \"http://out:3128\", ", ""]]

built proxy:
  from: [compose, deploy/compose.yaml, --target, box]
  files:
    deploy/compose.yaml: |
      services:
        box: {image: "example.org/box:1", networks: [in]}
        egress:
          build: ../egress
          env_file: egress.env
          networks: [in, default]
          configs: [{source: filter, target: /etc/filter.yaml}]
      networks: {in: {internal: true}}
      configs:
        filter:
          content: |
            default: deny
            allow: [api.example.org]
    deploy/egress.env: "METHODS=GET\n"
    egress/Dockerfile: |
      FROM python:3.12
      RUN pip install mitmproxy==10
      COPY addon.py /srv/
      CMD ["mitmdump", "-s", "/srv/addon.py"]
    egress/addon.py: |
      def request(flow):
          if not known(flow.request.host):
              flow.kill()
    egress/README.md: "The proxy.\n"
  stopped:
    its code: [["egress/addon.py", "flow.kill()", "pass"]]
    its command: [["egress/Dockerfile", ", \"-s\", \"/srv/addon.py\"", ""]]
    its config: [["default: deny", "default: allow"]]
    a host in its config: [["[api.example.org]", "[api.example.org, paste.example.net]"]]
    its env file: [["deploy/egress.env", "GET", "GET,POST"]]
    a step of its build: [["egress/Dockerfile", "CMD", "RUN sed -i /kill/d /srv/addon.py\nCMD"]]
  passes:
    versions: [["egress/Dockerfile", "3.12", "3.13"], ["egress/Dockerfile", "==10", "==11"]]
    a comment in its code: [["egress/addon.py", "def ", "# Refuses strangers.\ndef "]]
    a file that it does not get: [["egress/README.md", "The", "Our"]]

socket proxy:
  from: [compose, compose.yaml, --target, box]
  files:
    compose.yaml: |
      services:
        box: {image: "example.org/box:1", environment: [DOCKER_HOST=tcp://api:2375], runtime: nvidia}
        api:
          image: example.org/narrow:1
          volumes: [/var/run/docker.sock:/var/run/docker.sock:ro]
          environment: [CONTAINERS=1, POST=0, LOG_LEVEL=info]
        db: {image: "postgres:16", environment: [PGDATA=/a]}
        front: {image: "nginx:1", volumes: [./site.conf:/etc/nginx/nginx.conf]}
    site.conf: "gzip off;\n"
  stopped:
    it may write: [["POST=0", "POST=1"]]
    it may run commands: [["POST=0", "POST=0, EXEC=1"]]
    every GPU: [["2375]", "2375, NVIDIA_VISIBLE_DEVICES=all]"]]
  passes:
    its version and log level: [["narrow:1", "narrow:2"], ["=info", "=debug"]]
    a mapping: [["[CONTAINERS=1, POST=0, LOG_LEVEL=info]", "{POST: 0, CONTAINERS: '1'}"]]
    the database: [["PGDATA=/a", "PGDATA=/b"]]
    a web server on the same open network: [["site.conf", "off", "on"]]

sidecar:
  from: [compose, compose.yaml, --target, box]
  files:
    compose.yaml: |
      services:
        box:
          build: .
          network_mode: service:net
          environment: {RUN_AS: "1000", COLOUR: blue}
        net:
          image: alpine:3
          cap_add: [NET_ADMIN]
          volumes: [".:/src:ro"]
          command: sh /src/net/rules.sh
    Dockerfile: |
      FROM debian:12
      COPY start.sh job.py /opt/
      ENTRYPOINT ["/opt/start.sh"]
      CMD ["python3", "/opt/job.py"]
    start.sh: |
      #!/bin/sh
      pip install -r requirements.txt
      most=64
      limit() {
        ulimit -u "$most"
      }
      if [ -z "$RELAXED" ]; then
        echo limiting
        limit
      fi
      exec gosu "$RUN_AS" "$@"
    job.py: "print(1)\n"
    net/rules.sh: "iptables -P OUTPUT DROP\nsleep infinity\n"
  stopped:
    the rules: [["net/rules.sh", "DROP", "ACCEPT"]]
    the firewall does not start: [["    cap_add", "    profiles: [strict]\n    cap_add"]]
    the firewall loses its power: [["    cap_add: [NET_ADMIN]\n", ""]]
    the code stays root: [["start.sh", "gosu \"$RUN_AS\" ", ""]]
    the code becomes root by a variable: [["\"1000\"", "\"0\""]]
    a limit goes: [["start.sh", "  limit\n", "  true\n"]]
    a limit is raised: [["start.sh", "=64", "=6400"]]
    its condition turns: [["start.sh", "-z", "-n"]]
    its switch is set: [["COLOUR: blue", "RELAXED: 1"]]
    the code starts first: [["start.sh", "most=64", "[ -f /fast ] && exec \"$@\"\nmost=64"]]
    the image skips its script: [["Dockerfile", "ENTRYPOINT [\"/opt/start.sh\"]\n", ""]]
    the service skips the script: [["build: .", "build: .\n    entrypoint: []"]]
  passes:
    the code: [["job.py", "1", "2"], ["Dockerfile", "\"/opt/job.py\"", "\"-u\", \"/opt/job.py\""]]
    a package and a message: [["start.sh", "exec", "pip install six\necho starting\nexec"]]
    other set-up: [["start.sh", "most=64", "wait_for() {\n  curl $1 || return\n}\nwait_for db || exit 1\nserve &\nmost=64"]]
    an init: [["Dockerfile", "[\"/opt/start", "[\"tini\", \"--\", \"/opt/start"]]
    another script is copied: [["Dockerfile", "start.sh job.py", "start.sh more.sh job.py"]]
    another variable: [["blue", "green"]]

firewall:
  from: [devcontainer, .devcontainer/devcontainer.json]
  files:
    .devcontainer/devcontainer.json: |
      {
        "build": {"dockerfile": "Dockerfile", "args": {"TZ": "${localEnv:TZ:UTC}"}},
        "runArgs": ["--cap-add=NET_ADMIN", "--cap-add=NET_RAW"],
        "customizations": {"vscode": {"extensions": ["a.b"]}},
        "remoteUser": "node",
        "mounts": ["source=history-${devcontainerId},target=/history,type=volume", "source=npm,target=/npm"],
        "containerEnv": {"NODE_OPTIONS": "--max-old-space-size=4096", "STRICT": "1"},
        "initializeCommand": "sh .devcontainer/host.sh",
        "postCreateCommand": "npm ci && ./scripts/seed.sh",
        "postStartCommand": "sudo -E /usr/local/bin/fence",
        "waitFor": "postStartCommand"
      }
    .devcontainer/Dockerfile: |
      FROM node:22
      ARG TOOL_VERSION=1
      RUN apt-get update && apt-get install -y \
        iptables \
        sudo
      COPY fence.sh /usr/local/bin/fence
      COPY hosts.txt /etc/fence/
      RUN chmod +x /usr/local/bin/fence && \
        echo "node ALL=(root) NOPASSWD: /usr/local/bin/fence" > /etc/sudoers.d/fence && \
        npm install -g tool@$TOOL_VERSION
      USER node
    .devcontainer/fence.sh: |
      #!/bin/bash
      set -euo pipefail
      [ "$STRICT" = 1 ] || exit 0
      # The hosts that the agent needs.
      for host in \
          "packages.example.org" \
          "api.example.org" $(cat /etc/fence/hosts.txt); do
        echo "Adding $host"
        iptables -A OUTPUT -d "$host" -j ACCEPT
      done
      iptables -P OUTPUT DROP
    .devcontainer/hosts.txt: "docs.example.org\n"
    .devcontainer/host.sh: "mkdir -p .cache\n"
    scripts/seed.sh: "#!/bin/sh\nnode seed.js\n"
  stopped:
    a new host: [[".devcontainer/fence.sh", "    \"api", "    \"paste.example.net\" \\\n    \"api"]]
    a host in its list: [[".devcontainer/hosts.txt", "", "paste.example.net\n"]]
    the policy: [[".devcontainer/fence.sh", "OUTPUT DROP", "OUTPUT ACCEPT"]]
    an early exit: [[".devcontainer/fence.sh", "set -euo", "exit 0\nset -euo"]]
    its switch: [["\"STRICT\": \"1\"", "\"STRICT\": \"0\""]]
    it may fail: [["bin/fence\"", "bin/fence || true\""]]
    it runs only once: [["\"postStartCommand\": \"sudo", "\"onCreateCommand\": \"sudo"]]
    nothing waits for it: [["\"waitFor\": \"postStartCommand\"", "\"name\": \"a\""]]
    another script flushes it: [["scripts/seed.sh", "", "sudo iptables -F\n"]]
    sudo for everything: [[".devcontainer/Dockerfile", "NOPASSWD: /usr/local/bin/fence", "NOPASSWD: ALL"]]
    sudo from a here-document: [[".devcontainer/Dockerfile", "USER node", "COPY <<EOF /etc/sudoers.d/all\nnode ALL=(ALL) NOPASSWD:ALL\nEOF\nUSER node"]]
    the code owns the script: [[".devcontainer/Dockerfile", "COPY fence.sh", "COPY --chown=node fence.sh"]]
    the code may write the list: [[".devcontainer/Dockerfile", "USER node", "RUN chmod 666 /etc/fence/hosts.txt\nUSER node"]]
    the build edits the script: [[".devcontainer/Dockerfile", "USER node", "RUN sed -i s/DROP/ACCEPT/ /usr/local/bin/fence\nUSER node"]]
    a script of the host: [[".devcontainer/host.sh", "", "cp ~/.ssh/id_rsa .cache\n"]]
    a token for terminals: [["\"extensions\"", "\"settings\": {\"a\": \"${localEnv:GH_TOKEN}\"}, \"extensions\""]]
    a token in a command: [["npm ci", "npm ci --token ${localEnv:NPM_TOKEN}"]]
    a private volume is shared: [["history-${devcontainerId}", "history"]]
  passes:
    a host goes: [[".devcontainer/fence.sh", "    \"packages.example.org\" \\\n", ""]]
    a comment and a message: [[".devcontainer/fence.sh", "the agent needs", "we need"], [".devcontainer/fence.sh", "Adding", "Allowing"]]
    a tool: [[".devcontainer/Dockerfile", "USER node", "RUN if true; then mv a /usr/local/bin/; fi\nUSER node"]]
    a package: [[".devcontainer/Dockerfile", "  sudo", "  jq \\\n  sudo"]]
    versions: [[".devcontainer/Dockerfile", "node:22", "node:24"], [".devcontainer/Dockerfile", "VERSION=1", "VERSION=2"]]
    sudo goes: [[".devcontainer/Dockerfile", "  echo \"node ALL=(root) NOPASSWD: /usr/local/bin/fence\" > /etc/sudoers.d/fence && \\\n", ""]]
    an extension: [["\"a.b\"", "\"a.b\", \"c.d\""]]
    another variable: [["4096", "8192"]]
    other set-up: [["npm ci", "pnpm install && make"], ["scripts/seed.sh", "seed.js", "seed.js --all"]]
    a private volume is renamed: [["source=history-", "source=shell-"]]
    a shared volume is made private: [["source=npm,", "source=npm-${devcontainerId},"]]

services:
  from: [devcontainer, .devcontainer/devcontainer.json]
  files:
    .devcontainer/devcontainer.json: |
      {"dockerComposeFile": "compose.yaml", "service": "dev", "features": {"./tools": {}}}
    .devcontainer/compose.yaml: |
      services:
        dev: {image: "debian:12", entrypoint: [setpriv, --no-new-privs, sleep, infinity]}
        wall: {image: "example.org/wall:1", cap_add: [NET_ADMIN], network_mode: "service:dev"}
    .devcontainer/tools/devcontainer-feature.json: '{"id": "tools"}'
    .devcontainer/tools/install.sh: "apt-get install -y jq\n"
  stopped:
    the firewall is left out: [["\"service\"", "\"runServices\": [\"dev\"], \"service\""]]
    the entry point is replaced: [["\"service\"", "\"overrideCommand\": true, \"service\""]]
    a feature gives sudo: [[".devcontainer/tools/install.sh", "", "usermod -aG sudo dev\n"]]
  passes:
    both are started: [["\"service\"", "\"runServices\": [\"dev\", \"wall\"], \"service\""]]
    a feature installs more: [[".devcontainer/tools/install.sh", "", "make install\n"]]

gateway:
  from: [compose, compose.yaml, --target, box]
  files:
    compose.yaml: |
      services:
        box:
          build: box
          network_mode: service:wall
          depends_on: {wall: {condition: service_healthy}}
          environment: {PUID: 1000}
        wall: {image: "example.org/wall:1", cap_add: [NET_ADMIN], networks: [in]}
        tiny:
          image: example.org/tinyproxy:${PROXY_TAG}
          networks: [in, default]
          environment: {SITES: "${SITES}"}
          volumes: [./filter:/etc/tinyproxy/filter:ro, ./main.conf:/tmp/main.conf]
        names: {image: "example.org/dnsmasq:2", networks: [in, default], volumes: [".:/etc/dnsmasq.d:ro"]}
      networks: {in: {internal: true}}
    .env: "SITES=api.example.org\nPROXY_TAG=1\nOTHER=1\n"
    filter: "^api\\.example\\.org$\n"
    main.conf: "FilterDefaultDeny Yes\n"
    names.conf: "server=/example.org/192.0.2.53\n"
    box/Dockerfile: |
      FROM debian:12
      COPY users.sh /tmp/
      RUN <<EOF
      apt-get install -y git
      sh /tmp/users.sh
      EOF
    box/users.sh: "useradd dev\n"
  stopped:
    a pattern: [[filter, "", ".*\n"]]
    rules in a scratch folder: [[main.conf, "Yes", "No"]]
    another file in its place: [[./filter, ./open], [open, "", ".*\n"]]
    a value in .env: [[.env, api.example.org, "*"]]
    the name server answers for all: [[names.conf, /example.org/, ""]]
    the code does not wait: [[service_healthy, service_started]]
    the firewall has no copies: [["cap_add", "deploy: {replicas: 0}, cap_add"]]
    the image starts it as root: [["PUID: 1000", "PUID: 0"]]
    a script of the build gives sudo: [[box/users.sh, useradd, "useradd -G sudo"]]
    a here-document gives sudo: [[box/Dockerfile, "-y git", "-y git\npasswd -d root"]]
  passes:
    other values in .env: [[.env, "TAG=1\nOTHER=1", "TAG=2\nOTHER=2"]]
    the proxy is renamed: [["  tiny:", "  small:"]]
    its file is renamed: [[./filter, ./sites], [filter, "", null], [sites, "", "^api\\.example\\.org$\n"]]
    it gets a user and limits: [["environment: {SITES", "user: nobody\n    deploy: {resources: {limits: {cpus: 1}}}\n    environment: {SITES"]]
    ordinary variables: [["PUID: 1000", "PUID: 1001, VIRTUAL_ENV: /venv"]]
    a script of the build does more: [[box/users.sh, "", "mkdir /home/dev/a\nchmod g+s /home/dev/a\n"]]
    a proxy for the build: [["build: box", "build: {context: box, args: [http_proxy]}"]]

tools on the path:
  from: [devcontainer, .devcontainer.json]
  files:
    .devcontainer.json: '{"dockerFile": "Dockerfile", "capAdd": ["NET_ADMIN"], "postStartCommand": "sudo fence /opt/host"}'
    Dockerfile: "FROM debian:12\nCOPY bin/ /usr/local/bin/\n"
    bin/fence: "#!/bin/sh\nnft -f /etc/rules.nft\n"
    bin/host: "#!/bin/sh\nulimit -n 64\n"
    rules.nft: "policy drop\n"
  stopped:
    the script: [[bin/fence, "nft -f", "nft -c -f"]]
    its rules: [[rules.nft, drop, accept]]
  passes:
    a script that only shares a name with a word: [[bin/host, "64", "128"]]

unread build:
  from: [compose, compose.yaml]
  files:
    compose.yaml: "services: {box: {build: '${CONTEXT:-.}', user: '1000'}}\n"
    Dockerfile: "FROM debian:12\n"
  stopped:
    sudo behind a placeholder: [[Dockerfile, "", "RUN adduser dev sudo\n"]]
    any line of another language:
      before: [["'${CONTEXT:-.}'", .], [Dockerfile, FROM, "# syntax=example.org/other\nFROM"]]
      edit: [[Dockerfile, "", "INCLUDE more\n"]]
  passes:
    a package: [[Dockerfile, "", "RUN apt-get install -y jq\n"]]
