# Gateways scale on CPU. Workers scale on their bulk queues, which also get the chat that they can't keep up with.
# A queue's unit is a chunk of up to 16 messages.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: scrubjay-gateway
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: scrubjay-gateway }
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: AverageValue, averageValue: 600m }
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: scrubjay-extractor
spec:
  scaleTargetRef: { name: scrubjay-extractor }
  minReplicaCount: 1
  maxReplicaCount: 20
  triggers:
    - type: rabbitmq
      metadata: { queueName: scrubjay.messages.bulk, mode: QueueLength, value: "50", hostFromEnv: SCRUBJAY_AMQP_URL }
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: scrubjay-store
spec:
  scaleTargetRef: { name: scrubjay-store }
  minReplicaCount: 1
  maxReplicaCount: 20
  triggers:
    - type: rabbitmq
      metadata: { queueName: scrubjay.candidates.bulk, mode: QueueLength, value: "50", hostFromEnv: SCRUBJAY_AMQP_URL }
