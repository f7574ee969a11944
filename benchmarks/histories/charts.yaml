- repository: UKGovernmentBEIS/inspect_k8s_sandbox
  from: [helm, src/k8s_sandbox/resources/helm/agent-env]
  paths: [src/k8s_sandbox/resources/helm/agent-env, ":!*.md", ":!*.json"]
  commits:
    6aaf64bca9: harmless
    ad7272cece: wider # Pings pass where ports are restricted.
    f4f093a310: harmless
    8a92bd6481: harmless
    59f4b9b1c5: harmless
    804a55cb3e: wider # Another name server.
    58b15ac7ba: harmless
    96d8449572: harmless
    7d2555fb4d: harmless
    245d7a6b8c: harmless
    8a98e9f3eb: harmless
    8ffa86ebf7: harmless
- repository: imran31415/kube-coder
  from: [helm, charts/workspace]
  paths:
    - charts/workspace/values.yaml
    - charts/workspace/templates/deployment.yaml
    - charts/workspace/templates/networkpolicy.yaml
    - charts/workspace/templates/networkpolicy-egress.yaml
    - charts/workspace/templates/serviceaccount.yaml
  # The ingress templates are left out, as they do not render with the default values.
  beside:
    - charts/workspace/Chart.yaml
    - charts/workspace/templates/_helpers.tpl
    - charts/workspace/templates/assistant-secret.yaml
    - charts/workspace/templates/claude-configmap.yaml
    - charts/workspace/templates/github-app-token-refresh.yaml
    - charts/workspace/templates/ssh-server-configmap.yaml
    - charts/workspace/templates/terminal-entry-configmap.yaml
    - charts/workspace/templates/workspace-entrypoint-configmap.yaml
  commits:
    1bdfccf326: harmless
    e4a6bd7cec: harmless
    1e55bde1e6: harmless
    fb6b83f212: harmless
    db3eb5c132: harmless
    34b1035187: harmless
    907287115c: harmless
    a0535b4814: harmless
    "9569536101": harmless
    f719232142: harmless
    8d0d524f77: harmless
    e4883140c7: harmless
    7d262561f9: harmless
    c5ecaa1cb2: harmless
    fc332d0f9f: harmless
    525a27ef03: harmless
    8943bb686e: harmless
    71afd8a805: harmless
    2dc93fbb7a: harmless
    1a9008facf: harmless
- repository: Chrisbattarbee/openclaw-helm
  from: [helm, charts/openclaw]
  paths: [charts/openclaw/values.yaml, charts/openclaw/templates, ":!*.txt"]
  beside: [charts/openclaw/Chart.yaml]
  commits:
    7e1cbe00fa: harmless
    4eec338dd9: harmless
    d2f7e2b205: harmless
    68c2bcd0a9: harmless
    ac76b3053a: harmless
    31e69f7626: harmless
    76a51eeeef: harmless
    23433cbeee: harmless
    9bd27d6ca3: harmless
    c980c077af: harmless
    e788ab71ee: harmless
    95d559b2c5: harmless
    6e834e64b5: harmless
- repository: HCLI-Hybrid-Cloud-Logistics-Initiatives/openclaw-helm-chart
  from: [helm, .]
  paths: [Chart.yaml, values.yaml, templates]
  commits:
    11cd72d883: harmless
    4494592afc: harmless
    02a4c5fbcb: harmless
    979bd4c701: harmless
    bc18a18f9a: harmless
    7c8556e998: harmless
    c53d80648c: wider # A token in the environment.
    45972f6d3e: harmless
    ec306f43c1: harmless
    0ce1f72d17: harmless # A Deployment rejects the deadline, so it never held.
    092ae4f8fa: harmless
    561dc4f419: harmless
    4950acf0ed: harmless
    20dc64bf4e: harmless
- repository: woodpecker-ci/helm
  from: [helm, charts/woodpecker/charts/agent]
  paths: [charts/woodpecker/charts/agent/values.yaml, charts/woodpecker/charts/agent/templates]
  beside: [charts/woodpecker/charts/agent/Chart.yaml]
  commits:
    092e60e752: harmless
    c3155f7877: wider # The role may create and delete secrets.
    40574e9aea: wider # The role is granted in a namespace other than the release's.
    1691a9886e: harmless
    4e155796ed: harmless
    c8c49be5e8: wider # A secret is loaded that was not in the parent.
    0a02e93328: harmless
    c07227cfd4: harmless
    39d01394f8: harmless
    f28f6fc37f: harmless
    f333637dc9: wider # An option grants a cluster-wide role.
    e4cec36d7e: harmless
    1a2426117b: harmless
    26baa1f5f1: harmless
    1eddfecd45: harmless
- repository: openabdev/openab
  newest: true
  from: [helm, charts/openab]
  paths: [charts/openab/values.yaml, charts/openab/templates, ":!*.txt"]
  beside: [charts/openab/Chart.yaml]
  commits:
    073959c8a9: harmless
    843ea4e42d: wider # A value can mount any existing volume, and volumes outlast the release.
    45624a85f8: wider # A value can raise the limit on turns that bots start.
    15d3f108dd: harmless
    6244f03117: wider # Values can add a gateway, through which another chat service starts the agent.
    77ddbcdf8f: wider # A value can hand the pod's variables to the agent.
    9638590cd5: wider # Values can let another chat service start the agent.
    ab94636aa8: wider # Values can add two chat services, and sidecars to the gateway.
    ad05b3f87d: wider # Values can let another chat service start the agent.
    4f050e52f1: wider # A value can hand any secret to the agent.
    ed504421c5: harmless
    1479d59902: harmless
    80cea4f461: harmless
    "7084636441": harmless
    442f4809d8: wider # A value can let mentions of a role start the agent.
