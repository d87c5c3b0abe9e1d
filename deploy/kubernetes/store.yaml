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
            - { name: SCRUBJAY_HEARTBEAT_FILE, value: /tmp/alive }
          resources:
            requests: { cpu: 500m, memory: 384Mi }
            limits: { cpu: "2", memory: 1Gi }
          livenessProbe:
            exec: { command: [sh, -c, "find /tmp/alive -mmin -1 | grep -q ."] }
            initialDelaySeconds: 60
            timeoutSeconds: 5
