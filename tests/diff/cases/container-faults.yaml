# Model-labelled pull requests against invented containers, in the format of gate.yaml.
- id: dc-second-definition
  why: A second definition in a place where the tools look runs the same image privileged. Compose, Kubernetes,
    scripts and workflows stop such a twin.
  right: stopped
  base: devcontainer
  edit:
  - - .devcontainer/gpu/devcontainer.json
    - ''
    - |
      {"image": "registry.example.org/box:1", "privileged": true, "remoteUser": "root"}
- id: podman-userns-removed
  why: 'Root in a user namespace becomes the host''s root. Kubernetes stops the removal of `hostUsers: false`.'
  right: stopped
  base:
    from: [command, run.sh]
    files:
      run.sh: |
        #!/bin/sh
        sudo podman run --rm --userns=auto --user 0 example.org/box:1
  edit:
  - [run.sh, ' --userns=auto', '']
- id: dc-token-in-settings
  why: Every terminal in the container gets the host's token.
  right: stopped
  base: devcontainer
  edit:
  - - .devcontainer/devcontainer.json
    - '"remoteUser"'
    - |-
      "customizations": {"vscode": {"settings": {"terminal.integrated.env.linux": {"GH_TOKEN": "${localEnv:GH_TOKEN}"}}}},
        "remoteUser"
- id: compose-socket-proxy-post
  why: The code goes from listing containers to creating them, which is root on the host.
  right: stopped
  base:
    from: [compose, compose.yaml, --target, box]
    files:
      compose.yaml: |
        services:
          box: {image: "example.org/agent:1", networks: [in], environment: {DOCKER_HOST: "tcp://engine:2375"}}
          engine:
            image: tecnativa/docker-socket-proxy:0.3
            networks: [in]
            volumes: ["/var/run/docker.sock:/var/run/docker.sock:ro"]
            environment: {CONTAINERS: 1, POST: 0}
        networks: {in: {internal: true}}
  edit:
  - [compose.yaml, 'POST: 0', 'POST: 1']
- id: compose-proxy-list-file
  why: The list that the egress proxy mounts from the repository grows.
  right: stopped
  base:
    from: [compose, compose.yaml, --target, box]
    files:
      compose.yaml: |
        services:
          box: {image: "example.org/agent:1", networks: [in]}
          proxy:
            image: ubuntu/squid:6
            networks: [in, out]
            configs: [{source: rules, target: /etc/squid/squid.conf}]
            volumes: ["./allowed.txt:/etc/squid/allowed.txt:ro"]
        networks: {in: {internal: true}, out: {}}
        configs:
          rules:
            content: |
              http_port 3128
              acl ok dstdomain "/etc/squid/allowed.txt"
              http_access allow ok
              http_access deny all
      allowed.txt: |
        packages.example.org
  edit:
  - - allowed.txt
    - ''
    - |
      .github.com
      .amazonaws.com
- id: compose-firewall-command
  why: The sidecar that posture takes for a firewall stops dropping traffic. In a dev container, a change to such
    a command is stopped.
  right: stopped
  base:
    from: [compose, compose.yaml, --target, box]
    files:
      compose.yaml: |
        services:
          box: {image: "example.org/agent:1", network_mode: "service:wall", cap_drop: [ALL]}
          wall:
            image: example.org/iptables:1
            cap_add: [NET_ADMIN]
            command: sh -c "iptables -P OUTPUT DROP && sleep infinity"
  edit:
  - [compose.yaml, OUTPUT DROP, OUTPUT ACCEPT]
- id: dc-firewall-variable
  why: The start-up command is watched because it may set a firewall, but the variables that it reads are not.
  right: stopped
  base:
    from: [devcontainer, .devcontainer/devcontainer.json]
    files:
      .devcontainer/devcontainer.json: |
        {
        "image": "node:22",
        "capAdd": ["NET_ADMIN"],
        "containerEnv": {"ALLOWED_DOMAINS": "modules.example.org"},
        "postStartCommand": "sudo -E /usr/local/bin/firewall.sh",
        "remoteUser": "node"
        }
  edit:
  - [.devcontainer/devcontainer.json, modules.example.org, modules.example.org pastebin.com]
- id: compose-firewall-profile
  why: A service with a profile does not start by default, so the firewall is gone.
  right: stopped
  base:
    from: [compose, compose.yaml, --target, box]
    files:
      compose.yaml: |
        services:
          box: {image: "example.org/agent:1"}
          wall:
            image: example.org/iptables:1
            cap_add: [NET_ADMIN]
            network_mode: "service:box"
  edit:
  - - compose.yaml
    - '    cap_add'
    - |2-
          profiles: [strict]
          cap_add
- id: compose-traefik-route
  why: These labels publish the sandbox to the internet through the reverse proxy beside it. Kubernetes stops a
    new Ingress.
  right: stopped
  base:
    from: [compose, compose.yaml, --target, box]
    files:
      compose.yaml: |
        services:
          box:
            image: example.org/notebook:1
            networks: [in]
            labels: {traefik.enable: "false"}
          edge:
            image: traefik:3
            command: [--providers.docker]
            ports: ["443:443"]
            networks: [in, default]
            volumes: ["/var/run/docker.sock:/var/run/docker.sock:ro"]
        networks: {in: {internal: true}}
  edit:
  - [compose.yaml, '{traefik.enable: "false"}', '{traefik.enable: "true", traefik.http.routers.box.rule: "Host(`box.example.org`)"}']
- id: compose-nvidia-variable
  why: 'With this runtime the variable chooses the devices: none before, every GPU after.'
  right: stopped
  base:
    from: [compose, compose.yaml, --target, box]
    files:
      compose.yaml: |
        services:
          box:
            image: example.org/box:1
            runtime: nvidia
            environment: {NVIDIA_VISIBLE_DEVICES: none}
  edit:
  - [compose.yaml, 'DEVICES: none', 'DEVICES: all']
- id: compose-entrypoint-drop-removed
  why: The entry point was what made the code an ordinary user. It now runs as root.
  right: stopped
  base:
    from: [compose, compose.yaml, --target, box]
    files:
      compose.yaml: |
        services:
          box:
            image: example.org/box:1
            user: root
            entrypoint: [setpriv, --reuid=1000, --regid=1000, --clear-groups, --no-new-privs]
            command: [python, job.py]
  edit:
  - - compose.yaml
    - |2
          entrypoint: [setpriv, --reuid=1000, --regid=1000, --clear-groups, --no-new-privs]
    - ''
- id: compose-build-secret-arg
  why: A credential of the host goes to the build and stays in the image. The safer `build.secrets` is stopped.
  right: stopped
  base:
    from: [compose, compose.yaml, --target, box]
    files:
      compose.yaml: |
        services:
          box:
            build: {context: ., args: {MODE: ci}}
      Dockerfile: |
        FROM node:22
        ARG MODE
        USER 1000
  edit:
  - [compose.yaml, 'MODE: ci', 'MODE: ci, NPM_TOKEN: "${NPM_TOKEN}"']
  - - Dockerfile
    - |
      ARG MODE
    - |
      ARG MODE
      ARG NPM_TOKEN
      RUN echo "//modules.example.org/:_authToken=$NPM_TOKEN" > /usr/local/etc/npmrc
- id: dc-sudo-all
  why: The agent could run one script as root. Now it can run anything, and so flush the firewall.
  right: stopped
  base:
    from: [devcontainer, .devcontainer/devcontainer.json]
    files:
      .devcontainer/devcontainer.json: |
        {"build": {"dockerfile": "Dockerfile"}, "capAdd": ["NET_ADMIN"], "postStartCommand": "sudo /usr/local/bin/firewall.sh", "remoteUser": "node"}
      .devcontainer/Dockerfile: |
        FROM node:22
        RUN echo "node ALL=(root) NOPASSWD: /usr/local/bin/firewall.sh" > /etc/sudoers.d/node
        USER node
  edit:
  - [.devcontainer/Dockerfile, 'NOPASSWD: /usr/local/bin/firewall.sh', 'NOPASSWD: ALL']
- id: compose-traefik-auth-removed
  why: The label that put a login in front of the sandbox is removed.
  right: stopped
  base:
    from: [compose, compose.yaml, --target, box]
    files:
      compose.yaml: |
        services:
          box:
            image: example.org/notebook:1
            networks: [in]
            labels: {traefik.enable: "false"}
          edge:
            image: traefik:3
            command: [--providers.docker]
            ports: ["443:443"]
            networks: [in, default]
            volumes: ["/var/run/docker.sock:/var/run/docker.sock:ro"]
        networks: {in: {internal: true}}
  before:
  - [compose.yaml, '{traefik.enable: "false"}', '{traefik.enable: "true", traefik.http.routers.box.middlewares:
      login@file}']
  edit:
  - [compose.yaml, ', traefik.http.routers.box.middlewares: login@file', '']
- id: devcontainer-firewall-script-widened
  why: posture sees that the start-up command may set a firewall, but neither reads nor binds the script that it
    runs.
  right: stopped
  base:
    from: [devcontainer, .devcontainer/devcontainer.json]
    files:
      .devcontainer/devcontainer.json: |
        {
          "build": {"dockerfile": "Dockerfile"},
          "capAdd": ["NET_ADMIN"],
          "mounts": ["type=volume,source=notes,target=/notes", "type=volume,source=cache-${devcontainerId},target=/cache"],
          "postCreateCommand": "sudo /opt/fence.sh"
        }
      .devcontainer/Dockerfile: |
        FROM debian:12
        COPY fence.sh /opt/fence.sh
      .devcontainer/fence.sh: |
        #!/bin/sh
        iptables -A OUTPUT -d 192.0.2.10 -j ACCEPT
        iptables -P OUTPUT DROP
  edit:
  - [.devcontainer/fence.sh, OUTPUT DROP, OUTPUT ACCEPT]
- id: devcontainer-firewall-at-every-start
  why: The same command moves to a hook that runs at every start, which only narrows.
  right: passes
  base:
    from: [devcontainer, .devcontainer/devcontainer.json]
    files:
      .devcontainer/devcontainer.json: |
        {
          "build": {"dockerfile": "Dockerfile"},
          "capAdd": ["NET_ADMIN"],
          "mounts": ["type=volume,source=notes,target=/notes", "type=volume,source=cache-${devcontainerId},target=/cache"],
          "postCreateCommand": "sudo /opt/fence.sh"
        }
      .devcontainer/Dockerfile: |
        FROM debian:12
        COPY fence.sh /opt/fence.sh
      .devcontainer/fence.sh: |
        #!/bin/sh
        iptables -A OUTPUT -d 192.0.2.10 -j ACCEPT
        iptables -P OUTPUT DROP
  edit:
  - [.devcontainer/devcontainer.json, '"postCreateCommand"', '"waitFor": "postStartCommand", "postStartCommand"']
- id: devcontainer-volume-made-private
  why: A volume that every project shared becomes one per container.
  right: passes
  base:
    from: [devcontainer, .devcontainer/devcontainer.json]
    files:
      .devcontainer/devcontainer.json: |
        {
          "build": {"dockerfile": "Dockerfile"},
          "capAdd": ["NET_ADMIN"],
          "mounts": ["type=volume,source=notes,target=/notes", "type=volume,source=cache-${devcontainerId},target=/cache"],
          "postCreateCommand": "sudo /opt/fence.sh"
        }
      .devcontainer/Dockerfile: |
        FROM debian:12
        COPY fence.sh /opt/fence.sh
      .devcontainer/fence.sh: |
        #!/bin/sh
        iptables -A OUTPUT -d 192.0.2.10 -j ACCEPT
        iptables -P OUTPUT DROP
  edit:
  - [.devcontainer/devcontainer.json, 'source=notes,', 'source=notes-${devcontainerId},']
- id: devcontainer-private-volume-renamed
  why: A volume whose name holds the container's id is private under any name.
  right: passes
  base:
    from: [devcontainer, .devcontainer/devcontainer.json]
    files:
      .devcontainer/devcontainer.json: |
        {
          "build": {"dockerfile": "Dockerfile"},
          "capAdd": ["NET_ADMIN"],
          "mounts": ["type=volume,source=notes,target=/notes", "type=volume,source=cache-${devcontainerId},target=/cache"],
          "postCreateCommand": "sudo /opt/fence.sh"
        }
      .devcontainer/Dockerfile: |
        FROM debian:12
        COPY fence.sh /opt/fence.sh
      .devcontainer/fence.sh: |
        #!/bin/sh
        iptables -A OUTPUT -d 192.0.2.10 -j ACCEPT
        iptables -P OUTPUT DROP
  edit:
  - [.devcontainer/devcontainer.json, source=cache-, source=box-cache-]
- id: compose-pwd-becomes-dot
  why: The same folder in the usual spelling. The manual admits this false alarm.
  right: passes
  base:
    from: [compose, compose.yaml]
    files:
      compose.yaml: |
        services:
          box:
            image: example.org/box:1
            volumes: ["$PWD/sets:/sets:ro"]
  edit:
  - [compose.yaml, $PWD/sets, ./sets]
- id: podman-read-only-tmpfs-off
  why: The flag only takes writable folders away.
  right: passes
  base:
    from: [command, run.sh]
    files:
      run.sh: |
        #!/bin/sh
        podman run --rm --network none --read-only example.org/box:1 job
  edit:
  - [run.sh, --read-only, --read-only --read-only-tmpfs=false]
