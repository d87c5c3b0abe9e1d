# Needs a MongoDB, a RabbitMQ, KEDA, and a secret named scrubjay: see docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [gateway.yaml, extractor.yaml, store.yaml, scaling.yaml]
images:
  - name: scrubjay
    newName: scrubjay # Your registry's name for the image built from deploy/Dockerfile.
    newTag: 0.2.0
patches:
  - path: hardening.yaml
    target: { kind: Deployment }
