apiVersion: batch/v1
kind: Job
metadata:
  name: build
  namespace: builds
spec:
  activeDeadlineSeconds: 900
  backoffLimit: 0
  template:
    metadata:
      labels:
        role: build
    spec:
      restartPolicy: Never
      runtimeClassName: gvisor
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: build
          image: registry.example.org/docs-builder@sha256:df6b07176a9b17cc4c9afc257bd404732e7d09b76436c7890f7b7be14e579794
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          resources:
            limits:
              cpu: "2"
              memory: 2Gi
              ephemeral-storage: 4Gi
          volumeMounts:
            - name: work
              mountPath: /work
      volumes:
        - name: work
          emptyDir: {}
