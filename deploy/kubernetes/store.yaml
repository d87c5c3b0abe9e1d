apiVersion: apps/v1
kind: Deployment
metadata:
  name: scrubjay-store
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: scrubjay-store }
  template:
    metadata:
      labels: { app.kubernetes.io/name: scrubjay-store }
    spec:
      containers:
        - name: service
          image: scrubjay
          command: [python, -m, scrubjay_store]
          env:
            - name: SCRUBJAY_MONGO_URL
              valueFrom: { secretKeyRef: { name: scrubjay, key: SCRUBJAY_MONGO_URL } }
            - name: SCRUBJAY_AMQP_URL
              valueFrom: { secretKeyRef: { name: scrubjay, key: SCRUBJAY_AMQP_URL } }
          resources:
            requests: { cpu: 500m, memory: 384Mi }
            limits: { cpu: "2", memory: 1Gi }
