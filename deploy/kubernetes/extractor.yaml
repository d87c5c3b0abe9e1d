apiVersion: apps/v1
kind: Deployment
metadata:
  name: scrubjay-extractor
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: scrubjay-extractor }
  template:
    metadata:
      labels: { app.kubernetes.io/name: scrubjay-extractor }
    spec:
      containers:
        - name: service
          image: scrubjay
          command: [python, -m, scrubjay_extractor]
          env:
            - name: SCRUBJAY_AMQP_URL
              valueFrom: { secretKeyRef: { name: scrubjay, key: SCRUBJAY_AMQP_URL } }
          resources:
            requests: { cpu: 500m, memory: 384Mi }
            limits: { cpu: "2", memory: 1Gi }
