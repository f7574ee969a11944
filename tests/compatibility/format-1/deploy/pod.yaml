apiVersion: v1
kind: Pod
metadata: {name: worker}
spec:
  containers:
    - {name: main, image: "example/worker:1", securityContext: {runAsUser: 10001, readOnlyRootFilesystem: true}}
