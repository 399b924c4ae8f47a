outputs:
  name: api
  namespace: every-argument
  serviceAccountName: api
  podLabels:
    plimsoll/workload: api
  host: api.every-argument.svc
  deployment: kubernetes:apps/v1:Deployment it
---
resource: kubernetes:apps/v1:Deployment it
parent: plimsoll:index:HardenedWorkload it
after:
  - ConfigMap it.settings
  - NetworkPolicy it
  - Secret it-env
  - Secret it.keys
  - ServiceAccount it
inputs:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/recent-fields: spec.template.spec.initContainers[proxy].restartPolicy, spec.template.spec.initContainers[agent].restartPolicy, spec.template.spec.volumes[model].image
    labels:
      app.kubernetes.io/name: api
      example.com/programme: payments
      example.com/tier: backend
      plimsoll/workload: api
    name: api
    namespace: every-argument
  spec:
    selector:
      matchLabels:
        plimsoll/workload: api
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 0
      type: RollingUpdate
    template:
      metadata:
        annotations:
          example.com/runbook: https://wiki.example.com/payments
          example.com/scrape: 'true'
        labels:
          app.kubernetes.io/name: api
          example.com/programme: payments
          example.com/tier: backend
          plimsoll/workload: api
      spec:
        affinity:
          podAntiAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      plimsoll/workload: api
                  topologyKey: kubernetes.io/hostname
                weight: 100
        automountServiceAccountToken: true
        containers:
          - args:
              - --verbose
            command:
              - /bin/run
            env:
              - name: PASSWORD
                valueFrom:
                  secretKeyRef:
                    key: app.PASSWORD
                    name: it-env-auto
              - name: TOKEN
                valueFrom:
                  secretKeyRef:
                    key: token
                    name: existing
              - name: MODE
                value: strict
            image: mirror.example.com/cache/registry.example.com/api:1
            livenessProbe:
              tcpSocket:
                port: 8443
            name: app
            ports:
              - containerPort: 8443
                name: https
                protocol: TCP
              - containerPort: 7946
                name: gossip
                protocol: UDP
            readinessProbe:
              httpGet:
                path: /ready
                port: 8443
                scheme: HTTPS
            resizePolicy:
              - resourceName: cpu
                restartPolicy: RestartContainer
              - resourceName: memory
                restartPolicy: NotRequired
            resources:
              limits:
                cpu: '1'
                memory: 2Gi
              requests:
                cpu: 500m
                memory: 1Gi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                  - ALL
              readOnlyRootFilesystem: true
              runAsUser: 1001
            startupProbe:
              exec:
                command:
                  - /bin/started
              failureThreshold: 30
              initialDelaySeconds: 1
              periodSeconds: 2
              timeoutSeconds: 2
            volumeMounts:
              - mountPath: /tmp
                name: tmp-app
              - mountPath: /cache
                name: cache
              - mountPath: /etc/app.yaml
                name: settings
                readOnly: true
                subPath: app.yaml
              - mountPath: /keys
                name: keys
              - mountPath: /shared/settings
                name: shared-settings
              - mountPath: /shared/keys
                name: shared-keys
              - mountPath: /model
                name: model
        enableServiceLinks: false
        hostUsers: false
        imagePullSecrets:
          - name: registry
        initContainers:
          - args:
              - --verbose
            command:
              - /bin/run
            env:
              - name: PASSWORD
                valueFrom:
                  secretKeyRef:
                    key: proxy.PASSWORD
                    name: it-env-auto
              - name: TOKEN
                valueFrom:
                  secretKeyRef:
                    key: token
                    name: existing
              - name: MODE
                value: strict
            image: mirror.example.com/cache/registry.example.com/api:1
            livenessProbe:
              grpc:
                port: 9901
            name: proxy
            ports:
              - containerPort: 9901
                name: admin
                protocol: TCP
            readinessProbe:
              httpGet:
                path: /ready
                port: 8443
                scheme: HTTPS
            resizePolicy:
              - resourceName: cpu
                restartPolicy: RestartContainer
              - resourceName: memory
                restartPolicy: NotRequired
            resources:
              limits:
                cpu: 100m
                memory: 64Mi
              requests:
                cpu: 100m
                memory: 64Mi
            restartPolicy: Always
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                  - ALL
              readOnlyRootFilesystem: true
              runAsUser: 1001
            startupProbe:
              exec:
                command:
                  - /bin/started
              failureThreshold: 30
              initialDelaySeconds: 1
              periodSeconds: 2
              timeoutSeconds: 2
            volumeMounts:
              - mountPath: /tmp
                name: tmp-proxy
              - mountPath: /identity
                name: identity
          - image: mirror.example.com/cache/registry.example.com/api:1
            name: agent
            resizePolicy:
              - resourceName: cpu
                restartPolicy: NotRequired
              - resourceName: memory
                restartPolicy: RestartContainer
            resources:
              limits:
                cpu: 100m
                memory: 64Mi
              requests:
                cpu: 100m
                memory: 64Mi
            restartPolicy: Always
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                  - ALL
              readOnlyRootFilesystem: true
            volumeMounts:
              - mountPath: /tmp
                name: tmp-agent
          - args:
              - --verbose
            command:
              - /bin/run
            env:
              - name: PASSWORD
                valueFrom:
                  secretKeyRef:
                    key: migrate.PASSWORD
                    name: it-env-auto
              - name: TOKEN
                valueFrom:
                  secretKeyRef:
                    key: token
                    name: existing
              - name: MODE
                value: strict
            image: mirror.example.com/cache/registry.example.com/api:1
            name: migrate
            resources:
              limits:
                cpu: 100m
                memory: 64Mi
              requests:
                cpu: 100m
                memory: 64Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                  - ALL
              readOnlyRootFilesystem: true
              runAsUser: 1001
            volumeMounts:
              - mountPath: /tmp
                name: tmp-migrate
              - mountPath: /cache
                name: cache
        nodeSelector:
          kubernetes.io/os: linux
        priorityClassName: every-argument
        securityContext:
          fsGroup: 2000
          fsGroupChangePolicy: OnRootMismatch
          runAsGroup: 2000
          runAsNonRoot: true
          runAsUser: 1000
          seccompProfile:
            type: RuntimeDefault
        serviceAccountName: api
        terminationGracePeriodSeconds: 5
        tolerations:
          - effect: NoSchedule
            key: example.com/dedicated
            operator: Equal
            value: payments
          - key: example.com/spot
            operator: Exists
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: api
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: api
            maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: ScheduleAnyway
        volumes:
          - emptyDir:
              sizeLimit: 1Gi
            name: tmp-app
          - emptyDir:
              sizeLimit: 1Gi
            name: tmp-proxy
          - emptyDir:
              sizeLimit: 1Gi
            name: tmp-agent
          - emptyDir:
              sizeLimit: 1Gi
            name: tmp-migrate
          - emptyDir:
              medium: Memory
              sizeLimit: 64Mi
            name: cache
          - name: identity
            projected:
              defaultMode: 288
              sources:
                - serviceAccountToken:
                    audience: vault
                    expirationSeconds: 900
                    path: token
          - name: keys
            secret:
              defaultMode: 288
              secretName: it.keys-auto
          - image:
              reference: mirror.example.com/cache/registry.example.com/model:1
            name: model
          - configMap:
              name: it.settings-auto
            name: settings
          - name: shared-keys
            secret:
              defaultMode: 288
              secretName: existing
          - configMap:
              name: existing
            name: shared-settings
---
resource: kubernetes:autoscaling/v2:HorizontalPodAutoscaler it
parent: plimsoll:index:HardenedWorkload it
after:
  - Deployment it
inputs:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: api
      example.com/programme: payments
      example.com/tier: backend
      plimsoll/workload: api
    name: api
    namespace: every-argument
  spec:
    maxReplicas: 3
    metrics:
      - containerResource:
          container: app
          name: cpu
          target:
            averageUtilization: 60
            type: Utilization
        type: ContainerResource
    minReplicas: 1
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: api
---
resource: kubernetes:core/v1:ConfigMap it.settings
parent: plimsoll:index:HardenedWorkload it
replaceOnChanges:
  - data
  - stringData
after: []
inputs:
  apiVersion: v1
  data:
    app.yaml: |
      debug: false
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: api
      example.com/programme: payments
      example.com/tier: backend
      plimsoll/workload: api
    namespace: every-argument
---
resource: kubernetes:core/v1:Secret it-env
parent: plimsoll:index:HardenedWorkload it
replaceOnChanges:
  - data
  - stringData
additionalSecretOutputs:
  - data
  - stringData
after: []
inputs:
  apiVersion: v1
  immutable: true
  kind: Secret
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: api
      example.com/programme: payments
      example.com/tier: backend
      plimsoll/workload: api
    namespace: every-argument
  stringData:
    $secret:
      app.PASSWORD: correct-horse-battery
      migrate.PASSWORD: correct-horse-battery
      proxy.PASSWORD: correct-horse-battery
---
resource: kubernetes:core/v1:Secret it.keys
parent: plimsoll:index:HardenedWorkload it
replaceOnChanges:
  - data
  - stringData
additionalSecretOutputs:
  - data
  - stringData
after: []
inputs:
  apiVersion: v1
  immutable: true
  kind: Secret
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: api
      example.com/programme: payments
      example.com/tier: backend
      plimsoll/workload: api
    namespace: every-argument
  stringData:
    $secret:
      signing.key: correct-horse-battery
---
resource: kubernetes:core/v1:Service it
parent: plimsoll:index:HardenedWorkload it
after: []
inputs:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/waitFor: jsonpath={.spec.clusterIP}
    labels:
      app.kubernetes.io/name: api
      example.com/programme: payments
      example.com/tier: backend
      plimsoll/workload: api
    name: api
    namespace: every-argument
  spec:
    ports:
      - name: https
        port: 8443
        protocol: TCP
        targetPort: 8443
      - name: gossip
        port: 7946
        protocol: UDP
        targetPort: 7946
      - name: admin
        port: 9901
        protocol: TCP
        targetPort: 9901
    selector:
      plimsoll/workload: api
    type: ClusterIP
---
resource: kubernetes:core/v1:ServiceAccount it
parent: plimsoll:index:HardenedWorkload it
after: []
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/role: payments
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: api
      example.com/programme: payments
      example.com/tier: backend
      plimsoll/workload: api
    name: api
    namespace: every-argument
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it
parent: plimsoll:index:HardenedWorkload it
after: []
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: api
      example.com/programme: payments
      example.com/tier: backend
      plimsoll/workload: api
    name: api
    namespace: every-argument
  spec:
    egress:
      - ports:
          - port: 5353
            protocol: UDP
          - port: 5353
            protocol: TCP
        to:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: dns
            podSelector:
              matchLabels:
                app: coredns
      - ports:
          - port: 53
            protocol: UDP
          - port: 53
            protocol: TCP
        to:
          - ipBlock:
              cidr: 192.0.2.53/32
      - to:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: core
            podSelector:
              matchLabels:
                plimsoll/workload: ledger
                track: stable
      - ports:
          - port: 514
            protocol: UDP
        to:
          - ipBlock:
              cidr: 198.51.100.0/24
    ingress:
      - from:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: shop
            podSelector:
              matchLabels:
                plimsoll/workload: web
                track: stable
        ports:
          - port: 8443
            protocol: TCP
      - from:
          - ipBlock:
              cidr: 192.0.2.0/24
        ports:
          - port: 8443
            protocol: TCP
          - port: 7946
            protocol: UDP
          - port: 9901
            protocol: TCP
    podSelector:
      matchLabels:
        plimsoll/workload: api
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:policy/v1:PodDisruptionBudget it
parent: plimsoll:index:HardenedWorkload it
after: []
inputs:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: api
      example.com/programme: payments
      example.com/tier: backend
      plimsoll/workload: api
    name: api
    namespace: every-argument
  spec:
    maxUnavailable: 2
    selector:
      matchLabels:
        plimsoll/workload: api
    unhealthyPodEvictionPolicy: AlwaysAllow
