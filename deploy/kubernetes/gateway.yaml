apiVersion: apps/v1
kind: Deployment
metadata:
  name: scrubjay-gateway
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: scrubjay-gateway }
  template:
    metadata:
      labels: { app.kubernetes.io/name: scrubjay-gateway }
    spec:
      containers:
        - name: service
          image: scrubjay
          command: [python, -m, scrubjay_gateway]
          env:
            - name: SCRUBJAY_API_KEY
              valueFrom: { secretKeyRef: { name: scrubjay, key: SCRUBJAY_API_KEY } }
            - name: SCRUBJAY_MONGO_URL
              valueFrom: { secretKeyRef: { name: scrubjay, key: SCRUBJAY_MONGO_URL } }
            - name: SCRUBJAY_AMQP_URL
              valueFrom: { secretKeyRef: { name: scrubjay, key: SCRUBJAY_AMQP_URL } }
          resources:
            requests: { cpu: 500m, memory: 1Gi }
            limits: { cpu: "2", memory: 2Gi }
          ports:
            - { name: http, containerPort: 8420 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          # Without ?pipeline=true: a gateway accepts and recalls while the broker or a worker is away.
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          # Keep answering until the service's endpoints have dropped this pod.
          lifecycle:
            preStop:
              exec: { command: [sleep, "5"] }
---
apiVersion: v1
kind: Service
metadata:
  name: scrubjay
spec:
  selector: { app.kubernetes.io/name: scrubjay-gateway }
  ports:
    - { name: http, port: 8420, targetPort: http }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: scrubjay-gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: scrubjay-gateway }
