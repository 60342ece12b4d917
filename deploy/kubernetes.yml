# Two instances of each service, the console, and an hourly backup. See docs/kubernetes.md.
# It is one list, so that the services can share one description of a pod.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: roundtrip}
    data:
      ROUNDTRIP_KAFKA_BOOTSTRAP_SERVERS: kafka:9092
      ROUNDTRIP_SERVICES_ORDER: http://order:8080
      ROUNDTRIP_SERVICES_INVENTORY: http://inventory:8080
      ROUNDTRIP_SERVICES_PAYMENT: http://payment:8080
      ROUNDTRIP_SERVICES_SHIPPING: http://shipping:8080
      ROUNDTRIP_SERVICES_QA: http://qa:8080

  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: order}
    spec: &set
      serviceName: order
      replicas: 2
      # An instance is not ready until it has its state, which must not hold back the other's start.
      podManagementPolicy: Parallel
      selector: {matchLabels: &order {app: roundtrip, service: order}}
      template:
        metadata: {labels: *order}
        spec: &pod
          terminationGracePeriodSeconds: 40
          enableServiceLinks: false
          automountServiceAccountToken: false
          securityContext: &user {runAsNonRoot: true, runAsUser: 10001, fsGroup: 10001, fsGroupChangePolicy: OnRootMismatch}
          topologySpreadConstraints:
            - maxSkew: 1
              topologyKey: kubernetes.io/hostname
              whenUnsatisfiable: ScheduleAnyway
              labelSelector: {matchLabels: {app: roundtrip}}
              matchLabelKeys: [service]
          containers:
            - &container
              name: roundtrip
              image: &image roundtrip/command:0.1.0
              args: [serve, $(SERVICE), --port, "8080"]
              ports: [{name: http, containerPort: 8080}]
              envFrom: &settings [{configMapRef: {name: roundtrip}}, {secretRef: {name: roundtrip}}]
              env:
                - {name: SERVICE, valueFrom: {fieldRef: {fieldPath: "metadata.labels['service']"}}}
                - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
                - {name: ROUNDTRIP_HTTP_ADVERTISE, value: "$(POD_IP):8080"}
              resources: &resources {requests: {cpu: 500m, memory: 1536Mi}, limits: {memory: 1536Mi}}
              securityContext: &unprivileged {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
              volumeMounts: [{name: data, mountPath: /data}]
              startupProbe: {httpGet: &live {path: /health/live, port: http}, periodSeconds: 2, failureThreshold: 150}
              livenessProbe: {httpGet: *live, timeoutSeconds: 5, failureThreshold: 6}
              readinessProbe: {httpGet: {path: /health/ready, port: http}, periodSeconds: 2, timeoutSeconds: 5}
              # Callers need a moment to hear that the pod is going.
              lifecycle: {preStop: {sleep: {seconds: 5}}}
      volumeClaimTemplates:
        - metadata: {name: data}
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}

  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: inventory}
    spec:
      <<: *set
      serviceName: inventory
      selector: {matchLabels: &inventory {app: roundtrip, service: inventory}}
      template: {metadata: {labels: *inventory}, spec: *pod}

  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: payment}
    spec:
      <<: *set
      serviceName: payment
      selector: {matchLabels: &payment {app: roundtrip, service: payment}}
      template: {metadata: {labels: *payment}, spec: *pod}

  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: shipping}
    spec:
      <<: *set
      serviceName: shipping
      selector: {matchLabels: &shipping {app: roundtrip, service: shipping}}
      template: {metadata: {labels: *shipping}, spec: *pod}

  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: qa}
    spec:
      <<: *set
      serviceName: qa
      selector: {matchLabels: &qa {app: roundtrip, service: qa}}
      template:
        metadata: {labels: *qa}
        # qa and the console are of use while Kafka is down, so they stay reachable then.
        spec: &reachable
          <<: *pod
          containers: [{<<: *container, readinessProbe: {httpGet: *live, periodSeconds: 2, timeoutSeconds: 5}}]

  # One instance, because its sessions are in its memory.
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: console}
    spec:
      <<: *set
      serviceName: console
      replicas: 1
      selector: {matchLabels: &console {app: roundtrip, service: console}}
      template: {metadata: {labels: *console}, spec: *reachable}

  - {apiVersion: v1, kind: Service, metadata: {name: order}, spec: {selector: *order, ports: &ports [{name: http, port: 8080}]}}
  - {apiVersion: v1, kind: Service, metadata: {name: inventory}, spec: {selector: *inventory, ports: *ports}}
  - {apiVersion: v1, kind: Service, metadata: {name: payment}, spec: {selector: *payment, ports: *ports}}
  - {apiVersion: v1, kind: Service, metadata: {name: shipping}, spec: {selector: *shipping, ports: *ports}}
  - {apiVersion: v1, kind: Service, metadata: {name: qa}, spec: {selector: *qa, ports: *ports}}
  - {apiVersion: v1, kind: Service, metadata: {name: console}, spec: {selector: *console, ports: *ports}}

  - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: order}, spec: {maxUnavailable: 1, selector: {matchLabels: *order}}}
  - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: inventory}, spec: {maxUnavailable: 1, selector: {matchLabels: *inventory}}}
  - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: payment}, spec: {maxUnavailable: 1, selector: {matchLabels: *payment}}}
  - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: shipping}, spec: {maxUnavailable: 1, selector: {matchLabels: *shipping}}}
  - {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: qa}, spec: {maxUnavailable: 1, selector: {matchLabels: *qa}}}

  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: backup}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 50Gi}}}

  - apiVersion: batch/v1
    kind: CronJob
    metadata: {name: backup}
    spec:
      schedule: "0 * * * *"
      concurrencyPolicy: Forbid
      jobTemplate:
        spec:
          backoffLimit: 2
          activeDeadlineSeconds: 3000
          template:
            spec:
              restartPolicy: Never
              enableServiceLinks: false
              automountServiceAccountToken: false
              securityContext: *user
              volumes: [{name: data, persistentVolumeClaim: {claimName: backup}}]
              containers:
                - name: roundtrip
                  image: *image
                  args: [backup, /data/backup]
                  envFrom: *settings
                  resources: *resources
                  securityContext: *unprivileged
                  volumeMounts: [{name: data, mountPath: /data}]
