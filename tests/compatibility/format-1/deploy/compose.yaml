services:
  worker:
    image: example/worker:1
    user: "10001"
    read_only: true
    cap_drop: [ALL]
    security_opt: [no-new-privileges]
    mem_limit: ${MEMORY}
    cpus: 1
