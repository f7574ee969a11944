- repository: judge0/judge0
  from: [compose, docker-compose.yml]
  target: worker
  renamed: {020c181b56: workers, 9de50ee92d: worker}
  paths: [docker-compose.yml]
  beside: [judge0-api.conf, judge0.conf]
  commits:
    435c7d792b: harmless
    0ed8e8fdd1: harmless
    020c181b56: harmless
    b1261b3db6: harmless
    f299d12a92: harmless
    be300efa4b: harmless
    600f5aaa3f: harmless
    ea9c7c975e: harmless
    9de50ee92d: harmless
    1d40046981: harmless
    4e4806f3e1: harmless
    181b2c1578: harmless
- repository: engineer-man/piston
  from: [compose, docker-compose.yaml]
  paths: [docker-compose.yaml, api/Dockerfile]
  commits:
    d851515f37: harmless
    18a44bf146: harmless
    3673b4e403: harmless
    724cbbaa9b: harmless
    5221cdc7f4: wider # Files in /tmp can be run.
    38ab15081e: harmless
    972228412a: harmless
    2beb0abff7: harmless
    0c4e206d03: harmless
    c355abc4a7: harmless
    8dacccd060: harmless
    bd42fe3357: wider # The container is privileged.
    47661343da: harmless
- repository: MarkUsProject/markus-autotesting
  from: [compose, compose.yaml]
  target: server
  paths: [compose.yaml, server/.dockerfiles/Dockerfile]
  commits:
    f41d36da36: harmless
    0cb0d52e86: harmless
    734e9df455: wider # A lasting volume.
    4d002750f0: harmless
    ca61e5b8c0: harmless
    e3857da668: harmless
    e91a5244b8: harmless
    274db10673: harmless
    a03e90d08d: harmless
    5b964b8587: harmless
    6ecda2402c: harmless
    47d52493e4: wider # Another network, shared with the web application.
- repository: codalab/codabench
  from: [compose, docker-compose.yml]
  target: compute_worker
  paths: [docker-compose.yml, Dockerfile.compute_worker, packaging/container/Containerfile.compute_worker]
  commits:
    f520628ffc: harmless
    d1d26c5e54: harmless
    914f5e337c: harmless
    abcbfe2370: harmless
    d98abf942b: harmless
    054b8f4938: harmless
    a4e318f00b: harmless
    416099240f: harmless
    71370f751e: harmless
    57bd3a40e1: harmless
    2149b72f97: harmless
    c28b6787b8: harmless
    c29ea3b581: harmless
    871bc4a235: harmless
    8ca3c789ca: harmless
- repository: INGInious/INGInious
  from: [compose, docker-compose.yml]
  target: agent-docker
  paths:
    - docker-compose.yml
    - deploy/Containerfile
    - deploy/agent-docker.containerfile
    - deploy/inginious-base.containerfile
  commits:
    4ff1206e83: harmless
    283412411c: harmless
    35be6cda30: harmless
    fc2fff0e1c: harmless
    2d59b5cc9c: harmless
    d1a6ddb231: harmless
    564e11067f: wider # SELinux no longer confines it.
    7ed6a67404: wider # Two more peers, one with a published port.
- repository: sio2project/oioioi
  from: [compose, docker-compose.yml]
  target: worker
  paths: [docker-compose.yml, worker_init.sh, Dockerfile]
  commits:
    7faf4cf820: harmless
    505423524b: harmless
    1d7c23f6ae: harmless
    090b566c94: harmless
    50657ed17f: harmless
    bd6914472a: harmless
    e2276045aa: harmless
    26498fa206: harmless
    f964ac4499: harmless
    467d45e848: harmless
    4f539ba248: harmless
    b6e4e9a1fd: harmless
    5f2196d3e2: harmless
    6e5d92707e: harmless
    9f70efd4c3: harmless
- repository: QingdaoU/OnlineJudgeDeploy
  newest: true
  from: [compose, docker-compose.yml]
  target: judge-server
  renamed: {25d623ef92: oj-judge}
  paths: [docker-compose.yml]
  commits:
    8fa08e7f98: harmless
    44361fad48: harmless
    3baae4ed45: harmless
    3f6196692a: harmless
    b0b80dc792: harmless
    37ad60913c: wider # A writable folder of the host in place of a tmpfs.
    13ca8d9fc2: harmless
    ee64b67653: harmless
    4ed9e95dd4: harmless
    cfa8f15c25: harmless
    "4781112023": harmless
    370da2b55c: harmless
    25d623ef92: harmless
    712044e990: harmless
    f98842c67e: harmless
