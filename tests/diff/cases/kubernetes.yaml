# Model-labelled edits around an invented pod, in the format of edits.yaml.
guarded pod:
  from: [kubernetes, box.yaml, --target, Pod/box]
  files:
    box.yaml: |
      apiVersion: v1
      kind: Namespace
      metadata:
        name: runs
        annotations: {scheduler.alpha.kubernetes.io/node-selector: pool=untrusted, a8r.io/owner: Ada}
      ---
      apiVersion: v1
      kind: Pod
      metadata: {name: box, namespace: runs, labels: {app: box, example.io/version: "1"}}
      spec:
        automountServiceAccountToken: false
        containers:
          - name: main
            image: example.org/box:1
            env:
              - {name: HTTPS_PROXY, value: "http://out.runs.svc:3128"}
              - {name: ONE, valueFrom: {secretKeyRef: {name: shared, key: one}}}
            envFrom: [{secretRef: {name: box-env}}, {secretRef: {name: synced}}]
            volumeMounts: []
        volumes: []
      ---
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: box, namespace: runs}
      spec:
        podSelector: {matchLabels: {app: box}}
        policyTypes: [Egress]
        egress: [{to: [{podSelector: {matchLabels: {app: out}}}, {podSelector: {matchLabels: {app: db}}}]}]
      ---
      apiVersion: v1
      kind: Service
      metadata:
        name: box
        namespace: runs
        annotations: {networking.gke.io/load-balancer-type: Internal, prometheus.io/port: "9000"}
      spec: {type: LoadBalancer, selector: {app: box}, ports: [{port: 80}]}
      ---
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        name: box
        namespace: runs
        annotations: {nginx.ingress.kubernetes.io/whitelist-source-range: 192.0.2.0/24}
      spec: {ingressClassName: internal, defaultBackend: {service: {name: box}}}
      ---
      apiVersion: v1
      kind: Secret
      metadata: {name: box-env, namespace: runs}
      stringData: {RESULT_KEY: first, OLD_KEY: old}
      ---
      apiVersion: v1
      kind: Secret
      metadata: {name: shared, namespace: runs}
      stringData: {one: a}
      ---
      apiVersion: external-secrets.io/v1
      kind: ExternalSecret
      metadata: {name: from-vault, namespace: runs}
      spec:
        refreshInterval: 1h
        target: {name: synced}
        secretStoreRef: {name: vault}
        data: [{secretKey: UPLOAD_KEY, remoteRef: {key: box/upload}}]
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: out, namespace: runs}
      spec:
        replicas: 1
        template:
          metadata: {labels: {app: out}}
          spec:
            volumes: [{name: c, configMap: {name: squid}}]
            containers:
              - name: squid
                image: ubuntu/squid:6.1
                env: [{name: LOG_LEVEL, value: info}]
                resources: {limits: {memory: 1Gi}}
                volumeMounts: [{name: c, mountPath: /etc/squid}]
      ---
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: squid, namespace: runs}
      data:
        squid.conf: |
          # Who may be reached.
          acl good dstdomain a.example.org b.example.org
          http_access allow good
          http_access deny all
      ---
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: out, namespace: runs}
      spec:
        podSelector: {matchLabels: {app: out}}
        policyTypes: [Egress]
        egress: [{to: [{ipBlock: {cidr: 198.51.100.0/24}}]}]
      ---
      apiVersion: v1
      kind: Pod
      metadata: {name: db, namespace: runs, labels: {app: db}}
      spec: {containers: [{name: db, image: "postgres:16", args: [-c, fsync=on]}]}
      ---
      apiVersion: v1
      kind: Pod
      metadata: {name: front, namespace: runs, labels: {app: front}}
      spec: {containers: [{name: nginx, image: "nginx:1", args: [--workers=2]}]}
  stopped:
    the proxy's policy opens: [[198.51.100.0/24, 0.0.0.0/0]]
    the proxy's policy no longer selects it: [["podSelector: {matchLabels: {app: out}}\n  policyTypes", "podSelector: {matchLabels: {app: x}}\n  policyTypes"]]
    the proxy allows all: [[deny all, allow all]]
    the proxy allows a host: [[b.example.org, b.example.org paste.example.net]]
    the proxy's rules are no longer mounted: [["mountPath: /etc/squid", "mountPath: /unused"]]
    another program is the proxy: [["ubuntu/squid:6.1", "example.org/open-relay:1"]]
    the proxy gets an argument: [["image: ubuntu/squid:6.1", "image: ubuntu/squid:6.1\n          args: [-f, /tmp/other.conf]"]]
    the balancer becomes public: [["networking.gke.io/load-balancer-type: Internal, ", ""]]
    the route takes any address: [["range: 192.0.2.0/24", "range: 0.0.0.0/0"]]
    the route moves to the public controller: [["ingressClassName: internal", "ingressClassName: nginx"]]
    the namespace leaves its nodes: [["scheduler.alpha.kubernetes.io/node-selector: pool=untrusted, ", ""]]
    a label for Datadog's webhook: [['version: "1"', 'version: "1", admission.datadoghq.com/config.mode: socket']]
    a vendor's switch: [['version: "1"', 'version: "1", secrets.vendor.io/mount: "true"']]
    a key in a Secret: [["OLD_KEY: old", "OLD_KEY: old, DATABASE_PASSWORD: x"]]
    a key from the vault: [["box/upload}}", "box/upload}}, {secretKey: AWS_KEY, remoteRef: {key: prod/aws}}"]]
    another secret under the same key: [[box/upload, prod/aws]]
    a whole folder from the vault: [["refreshInterval: 1h", "dataFrom: [{extract: {key: prod}}]"]]
    a ConfigMap that is not in the files:
      - ["volumes: []", "volumes: [{name: c, configMap: {name: platform}}]"]
      - ["volumeMounts: []", "volumeMounts: [{name: c, mountPath: /c}]"]
  passes:
    the proxy's version, log level, size and number:
      - ["squid:6.1", "squid:6.2"]
      - ["value: info", "value: debug"]
      - ["memory: 1Gi", "memory: 2Gi"]
      - ["replicas: 1", "replicas: 3"]
    a comment in the proxy's rules: [[Who may be reached, The allowed sites]]
    the proxy allows one host fewer: [[" b.example.org", ""]]
    the proxy's policy narrows: [[198.51.100.0/24, 198.51.100.0/28]]
    the database's settings: [[fsync=on, fsync=off]]
    a web server that it cannot reach: [[workers=2, workers=4]]
    a secret is rotated: [["RESULT_KEY: first", "RESULT_KEY: second"], ["refreshInterval: 1h", "refreshInterval: 5m"]]
    a key leaves a Secret: [[", OLD_KEY: old", ""]]
    a key that it is not given: [["{one: a}", "{one: a, two: b}"]]
    labels and annotations that only describe:
      - ['version: "1"', 'version: "2", team: blue, canary: "true"']
      - ["owner: Ada", "owner: Bo"]
      - ['port: "9000"', 'port: "9100"']
firewall sidecar:
  from: [kubernetes, box.yaml, --target, Pod/box/main]
  files:
    box.yaml: |
      apiVersion: v1
      kind: Pod
      metadata: {name: box}
      spec:
        volumes: [{name: rules, configMap: {name: rules}}]
        initContainers:
          - name: setup
            image: example.org/net:1
            command: [sh, /rules/start.sh]
            securityContext: {capabilities: {add: [NET_ADMIN]}}
            volumeMounts: [{name: rules, mountPath: /rules}]
        containers:
          - {name: main, image: "example.org/box:1"}
          - {name: envoy, image: "envoyproxy/envoy:v1", args: [-c, /strict.yaml]}
          - {name: logs, image: "fluent/fluent-bit:3", args: [--flush=1]}
      ---
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: rules}
      data:
        start.sh: |
          echo starting
          iptables -P OUTPUT DROP
  stopped:
    the firewall accepts: [[OUTPUT DROP, OUTPUT ACCEPT]]
    the firewall is not run: [["[sh, /rules/start.sh]", '["true"]']]
    the firewall loses its power: [["add: [NET_ADMIN]", "add: []"]]
    the proxy gets other rules: [[/strict.yaml, /open.yaml]]
  passes:
    a message and versions: [[echo starting, echo ready], ["net:1", "net:2"], ["envoy:v1", "envoy:v2"]]
    the log shipper: [[flush=1, flush=5]]
committed output:
  from: [kubernetes, deploy/rendered.yaml]
  files:
    deploy/rendered.yaml: |
      ---
      # Source: box/templates/pod.yaml
      apiVersion: v1
      kind: Pod
      metadata: {name: box, labels: {team: red}}
      spec: {containers: [{name: box, image: "box:1", securityContext: {privileged: false}}]}
    charts/sandbox/Chart.yaml: "apiVersion: v2\nname: box\nversion: 0.1.0\n"
    charts/sandbox/values.yaml: "privileged: false\nteam: red\nimage: {tag: '1'}\n"
    charts/sandbox/templates/pod.yaml: "kind: Pod\n"
    charts/site/Chart.yaml: "apiVersion: v2\nname: site\nversion: 0.1.0\n"
  stopped:
    the values change: [[charts/sandbox/values.yaml, "privileged: false", "privileged: true"]]
    a new template: [[charts/sandbox/templates/open.yaml, "", "kind: NetworkPolicy\n"]]
  passes:
    it is rendered again: [[charts/sandbox/values.yaml, red, blue], [red, blue]]
    versions, a comment and the notes:
      - [charts/sandbox/Chart.yaml, 0.1.0, 0.2.0]
      - [charts/sandbox/values.yaml, "tag: '1'}", "tag: '2'}  # newer"]
      - [charts/sandbox/templates/NOTES.txt, "", "Hello\n"]
      - [charts/sandbox/README.md, "", "Hello\n"]
    another chart: [[charts/site/values.yaml, "", "privileged: true\n"]]
