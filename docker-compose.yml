# Each service in its own container, with the sandbox as every provider.
#   deploy/make-env && docker compose up --build --wait
# The console is then at http://127.0.0.1:8080. See docs/operations.md.

x-settings: &settings
  ROUNDTRIP_KAFKA_BOOTSTRAP_SERVERS: kafka:19092
  ROUNDTRIP_AUTH_STOREFRONT: ${STOREFRONT_TOKEN:?run deploy/make-env first}
  ROUNDTRIP_AUTH_OPERATOR: ${OPERATOR_TOKEN:?run deploy/make-env first}
  ROUNDTRIP_AUTH_AUDITOR: ${AUDITOR_TOKEN:?run deploy/make-env first}
  ROUNDTRIP_AUTH_EDITOR: ${EDITOR_TOKEN:?run deploy/make-env first}
  # Optional, so that a .env without them still starts.
  ROUNDTRIP_AUTH_SUPPORT: ${SUPPORT_TOKEN:-}
  ROUNDTRIP_AUTH_WAREHOUSE: ${WAREHOUSE_TOKEN:-}
  ROUNDTRIP_AUTH_MODEL: ${MODEL_TOKEN:-}

x-service: &service
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    kafka: {condition: service_healthy}

x-check: &check
  interval: 5s
  timeout: 10s
  start_period: 90s

services:
  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_LISTENERS: INSIDE://0.0.0.0:19092,OUTSIDE://0.0.0.0:9092,CONTROLLER://127.0.0.1:19093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,OUTSIDE://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,OUTSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:19093
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      # One broker: its disk is the only copy, so each write is synced.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: "1"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_TRANSACTION_STATE_LOG_NUM_PARTITIONS: "1"
      KAFKA_OFFSETS_RETENTION_MINUTES: "52560000"
      KAFKA_TRANSACTION_ABORT_TIMED_OUT_TRANSACTION_CLEANUP_INTERVAL_MS: "1000"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
    healthcheck:
      <<: *check
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, "kafka:19092"]
      interval: 15s

  sandbox:
    build: {context: ., target: command}
    restart: unless-stopped
    command: [sandbox, --data, /data, --port, "8090"]
    ports: ["127.0.0.1:8090:8090"]
    volumes: ["sandbox:/data"]
    environment: *settings
    healthcheck: {<<: *check, test: [CMD, /app/bin/ready, "8090"]}

  order:
    <<: *service
    build: {context: ., args: {MODULE: order-service}}
    command: [--port, "8081"]
    ports: ["127.0.0.1:8081:8081"]
    volumes: ["order:/data"]
    environment: *settings
    healthcheck: {<<: *check, test: [CMD, /app/bin/ready, "8081"]}

  inventory:
    <<: *service
    build: {context: ., args: {MODULE: inventory-service}}
    command: [--port, "8082"]
    ports: ["127.0.0.1:8082:8082"]
    volumes: ["inventory:/data"]
    environment: *settings
    healthcheck: {<<: *check, test: [CMD, /app/bin/ready, "8082"]}

  payment:
    <<: *service
    build: {context: ., args: {MODULE: payment-service}}
    command: [--port, "8083"]
    ports: ["127.0.0.1:8083:8083"]
    volumes: ["payment:/data"]
    environment:
      <<: *settings
      ROUNDTRIP_PAYMENT_URL: http://sandbox:8090
      ROUNDTRIP_PAYMENT_KEY: &any-test-key sk_test_sandbox
    healthcheck: {<<: *check, test: [CMD, /app/bin/ready, "8083"]}

  shipping:
    <<: *service
    build: {context: ., args: {MODULE: shipping-service}}
    command: [--port, "8084"]
    ports: ["127.0.0.1:8084:8084"]
    volumes: ["shipping:/data"]
    environment:
      <<: *settings
      ROUNDTRIP_SHIPPING_URL: http://sandbox:8090
      ROUNDTRIP_SHIPPING_KEY: *any-test-key
    healthcheck: {<<: *check, test: [CMD, /app/bin/ready, "8084"]}

  qa:
    <<: *service
    build: {context: ., args: {MODULE: qa-service}}
    command: [--port, "8085"]
    ports: ["127.0.0.1:8085:8085"]
    volumes: ["qa:/data"]
    environment:
      <<: *settings
      ROUNDTRIP_QA_URL: http://sandbox:8090
      ROUNDTRIP_QA_KEY: *any-test-key
      ROUNDTRIP_QA_MODEL: sandbox
      ROUNDTRIP_QA_ORIGINS: ${SHOP_ORIGINS:-}
    healthcheck: {<<: *check, test: [CMD, /app/bin/ready, "8085"]}

  console:
    <<: *service
    build: {context: ., args: {MODULE: console}}
    command: [--port, "8080"]
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["console:/data"]
    environment:
      <<: *settings
      ROUNDTRIP_SERVICES_ORDER: http://order:8081
      ROUNDTRIP_SERVICES_INVENTORY: http://inventory:8082
      ROUNDTRIP_SERVICES_PAYMENT: http://payment:8083
      ROUNDTRIP_SERVICES_SHIPPING: http://shipping:8084
      ROUNDTRIP_SERVICES_QA: http://qa:8085
      ROUNDTRIP_SERVICES_SANDBOX: http://sandbox:8090
    healthcheck: {<<: *check, test: [CMD, /app/bin/ready, "8080"]}

  # It can show order-details, which holds addresses, so it asks for a password.
  kafka-ui:
    <<: *service
    image: kafbat/kafka-ui:v1.5.0
    depends_on:
      order: {condition: service_healthy}
    ports: ["127.0.0.1:8088:8080"]
    environment:
      AUTH_TYPE: LOGIN_FORM
      SPRING_SECURITY_USER_NAME: roundtrip
      SPRING_SECURITY_USER_PASSWORD: ${KAFKA_UI_PASSWORD:?run deploy/make-env first}
      KAFKA_CLUSTERS_0_NAME: roundtrip
      KAFKA_CLUSTERS_0_READONLY: "true"
      KAFKA_CLUSTERS_0_BOOTSTRAPSERVERS: kafka:19092
      KAFKA_CLUSTERS_0_SCHEMAREGISTRY: http://order:8081/registry
      KAFKA_CLUSTERS_0_SCHEMAREGISTRYAUTH_USERNAME: kafka-ui
      KAFKA_CLUSTERS_0_SCHEMAREGISTRYAUTH_PASSWORD: ${AUDITOR_TOKEN:?run deploy/make-env first}
    healthcheck:
      <<: *check
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8080/actuator/health"]

volumes: {kafka: {}, sandbox: {}, order: {}, inventory: {}, payment: {}, shipping: {}, qa: {}, console: {}}
