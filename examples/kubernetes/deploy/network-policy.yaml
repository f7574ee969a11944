apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: deny-all
  namespace: builds
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: builds-reach-the-mirror
  namespace: builds
spec:
  podSelector:
    matchLabels:
      role: build
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels:
              role: mirror
      ports:
        - port: 8443
