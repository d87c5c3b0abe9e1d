# The three services with their own MongoDB and RabbitMQ. docs/deployment.md says how to make the secrets.
name: scrubjay

# Each service gets a tag of its own for the same layers. Parallel builds of one tag fail with "already exists".
x-service: &service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
    args: [SCRUBJAY_MULTILINGUAL]
  pull_policy: build
  restart: unless-stopped
  stop_grace_period: 20s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    mongodb: { condition: service_healthy }
    rabbitmq: { condition: service_healthy }

x-urls:
  - &mongo_url mongodb://scrubjay:${MONGO_PASSWORD:?set it in deploy/.env}@mongodb/?replicaSet=scrubjay
  - &amqp_url amqp://scrubjay:${RABBITMQ_PASSWORD:?set it in deploy/.env}@rabbitmq/

services:
  gateway:
    <<: *service
    command: [python, -m, scrubjay_gateway]
    environment:
      SCRUBJAY_API_KEY: ${SCRUBJAY_API_KEY:?set it in deploy/.env}
      SCRUBJAY_ALLOWED_ORIGINS: ${SCRUBJAY_ALLOWED_ORIGINS:-}
      SCRUBJAY_PROXY_URL: ${SCRUBJAY_PROXY_URL:-}
      SCRUBJAY_PROXY_API_KEY: ${SCRUBJAY_PROXY_API_KEY:-}
      SCRUBJAY_PROXY_INLINE: ${SCRUBJAY_PROXY_INLINE:-}
      SCRUBJAY_MULTILINGUAL: ${SCRUBJAY_MULTILINGUAL:-false}
      SCRUBJAY_MONGO_URL: *mongo_url
      SCRUBJAY_AMQP_URL: *amqp_url
    ports: ["127.0.0.1:8420:8420"]
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8420/readyz?pipeline=true')"]
      interval: 10s
      start_period: 60s

  store:
    <<: *service
    command: [python, -m, scrubjay_store]
    environment:
      SCRUBJAY_MULTILINGUAL: ${SCRUBJAY_MULTILINGUAL:-false}
      SCRUBJAY_MONGO_URL: *mongo_url
      SCRUBJAY_AMQP_URL: *amqp_url

  extractor:
    <<: *service
    command: [python, -m, scrubjay_extractor]
    environment:
      SCRUBJAY_AMQP_URL: *amqp_url

  mongodb:
    image: mongo:8.0
    hostname: mongodb
    restart: unless-stopped
    environment:
      MONGO_INITDB_ROOT_USERNAME: scrubjay
      MONGO_INITDB_ROOT_PASSWORD: ${MONGO_PASSWORD:?set it in deploy/.env}
      # The image turns rseq off, and MongoDB 8.0 then refuses to run on Linux 6.19 and later.
      GLIBC_TUNABLES: glibc.pthread.rseq=1
    # A replica set with passwords needs a key file. With one node, a new key at each start will do.
    entrypoint:
      - bash
      - -ec
      - |
        head -c 48 /dev/urandom | base64 | install -m 400 -o mongodb /dev/stdin /etc/keyfile
        exec docker-entrypoint.sh mongod --replSet scrubjay --keyFile /etc/keyfile --bind_ip_all --quiet \
          --wiredTigerCacheSizeGB 1 --slowOpSampleRate 0 --setParameter transactionLifetimeLimitSeconds=20
    # The first check also founds the replica set.
    healthcheck:
      test:
        - CMD
        - mongosh
        - --quiet
        - --host=mongodb
        - --eval
        - |
          const admin = db.getSiblingDB("admin");
          admin.auth("scrubjay", process.env.MONGO_INITDB_ROOT_PASSWORD);
          if (!admin.hello().setName) rs.initiate({ _id: "scrubjay", members: [{ _id: 0, host: "mongodb:27017" }] });
          quit(admin.hello().isWritablePrimary ? 0 : 1);
      interval: 10s
      start_period: 60s
    volumes: ["mongodb:/data/db"]

  rabbitmq:
    image: rabbitmq:4.2
    # Its data is filed under the host's name.
    hostname: rabbitmq
    restart: unless-stopped
    environment:
      RABBITMQ_DEFAULT_USER: scrubjay
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?set it in deploy/.env}
    # Not rabbitmq-diagnostics: run as root before the broker, it writes a cookie that the broker cannot read.
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/5672"]
      interval: 10s
      start_period: 60s
    volumes: ["rabbitmq:/var/lib/rabbitmq"]

volumes:
  mongodb:
  rabbitmq:
