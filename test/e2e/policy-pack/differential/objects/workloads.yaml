apiVersion: v1
kind: Pod
metadata:
  name: web
  labels: { app: web, example.com/tier: front }
  annotations: { example.com/note: any text, controller.kubernetes.io/pod-deletion-cost: "5" }
  finalizers: [example.com/cleanup]
  ownerReferences: [{ apiVersion: example.com/v1, kind: Site, name: web, uid: "1234", controller: true }]
spec:
  restartPolicy: OnFailure
  activeDeadlineSeconds: 3600
  terminationGracePeriodSeconds: 20
  hostname: web
  subdomain: sites
  dnsPolicy: None
  dnsConfig: { nameservers: [192.0.2.53], searches: [example.com], options: [{ name: ndots, value: "2" }] }
  hostAliases: [{ ip: 192.0.2.9, hostnames: [db.example.com] }]
  readinessGates: [{ conditionType: example.com/ready }]
  schedulingGates: [{ name: example.com/quota }]
  os: { name: linux }
  securityContext:
    runAsUser: 1000
    fsGroup: 2000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [3000]
    sysctls: [{ name: net.ipv4.tcp_syncookies, value: "1" }]
    seccompProfile: { type: Localhost, localhostProfile: profiles/web.json }
  containers:
    - name: web
      image: registry.example.com/web:1
      ports: [{ name: http, containerPort: 8080, hostPort: 80 }, { name: dns, containerPort: 53, protocol: UDP }]
      resources: { requests: { cpu: 100m, memory: 64Mi }, limits: { memory: 128Mi, example.com/gpu: 1 } }
      volumeMounts: [{ name: cache, mountPath: /cache }]
      volumeDevices: [{ name: disk, devicePath: /dev/xvda }]
      lifecycle: { postStart: { exec: { command: [warm] } }, preStop: { sleep: { seconds: 5 } } }
  volumes:
    - { name: cache, emptyDir: { medium: Memory, sizeLimit: 1Gi } }
    - { name: disk, persistentVolumeClaim: { claimName: disk } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: api, namespace: default, labels: { app: api } }
spec:
  replicas: 3
  minReadySeconds: 10
  progressDeadlineSeconds: 300
  revisionHistoryLimit: 5
  strategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 25%, maxUnavailable: 0 } }
  selector: { matchLabels: { app: api }, matchExpressions: [{ key: track, operator: In, values: [stable] }] }
  template:
    metadata: { labels: { app: api, track: stable }, annotations: { prometheus.io/scrape: "true" } }
    spec:
      serviceAccountName: api
      priorityClassName: high
      imagePullSecrets: [{ name: registry }]
      initContainers:
        - { name: migrate, image: "registry.example.com/api:1", args: [migrate] }
        - name: proxy
          image: registry.example.com/proxy:1
          restartPolicy: Always
          startupProbe: { tcpSocket: { port: 15000 }, failureThreshold: 30 }
      containers:
        - name: api
          image: registry.example.com/api:1
          imagePullPolicy: IfNotPresent
          terminationMessagePolicy: FallbackToLogsOnError
          ports: [{ name: http, containerPort: 8080, protocol: TCP }, { name: grpc, containerPort: 9090 }]
          env:
            - { name: LOG_LEVEL, value: info }
            - { name: PASSWORD, valueFrom: { secretKeyRef: { name: api, key: password } } }
            - { name: MODE, valueFrom: { configMapKeyRef: { name: api, key: mode, optional: true } } }
            - { name: NODE, valueFrom: { fieldRef: { fieldPath: spec.nodeName } } }
            - { name: MEMORY, valueFrom: { resourceFieldRef: { resource: limits.memory, divisor: 1Mi } } }
          envFrom: [{ prefix: API_, configMapRef: { name: api } }, { secretRef: { name: api } }]
          resources: { requests: { cpu: 250m, memory: 256Mi }, limits: { cpu: "1", memory: 512Mi } }
          resizePolicy: [{ resourceName: memory, restartPolicy: RestartContainer }]
          livenessProbe:
            httpGet: { path: /live, port: http, scheme: HTTP, httpHeaders: [{ name: X-Probe, value: live }] }
            initialDelaySeconds: 5
            successThreshold: 1
          readinessProbe: { grpc: { port: 9090 }, periodSeconds: 5, timeoutSeconds: 2, successThreshold: 2 }
          securityContext:
            allowPrivilegeEscalation: false
            runAsGroup: 1000
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
          volumeMounts:
            - { name: config, mountPath: /etc/api.yaml, subPath: api.yaml, readOnly: true }
            - { name: tls, mountPath: /tls }
      volumes:
        - { name: config, configMap: { name: api, items: [{ key: api.yaml, path: api.yaml, mode: 256 }] } }
        - { name: tls, secret: { secretName: api-tls, defaultMode: 288 } }
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: { name: cache }
spec:
  replicas: 2
  selector: { matchLabels: { app: cache } }
  template:
    metadata: { labels: { app: cache } }
    spec:
      containers: [{ name: cache, image: "registry.example.com/cache:1" }]
      nodeSelector: { kubernetes.io/os: linux }
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions: [{ key: pool, operator: In, values: [fast] }, { key: spot, operator: DoesNotExist }]
              - matchFields: [{ key: metadata.name, operator: NotIn, values: [node-1] }]
          preferredDuringSchedulingIgnoredDuringExecution:
            - { weight: 10, preference: { matchExpressions: [{ key: cores, operator: Gt, values: ["8"] }] } }
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - {
                topologyKey: topology.kubernetes.io/zone,
                namespaces: [shop],
                labelSelector: { matchLabels: { app: api } },
              }
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm: { topologyKey: kubernetes.io/hostname, labelSelector: { matchLabels: { app: cache } } }
      topologySpreadConstraints:
        - maxSkew: 1
          minDomains: 3
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          nodeTaintsPolicy: Honor
          matchLabelKeys: [pod-template-hash]
          labelSelector: { matchLabels: { app: cache } }
      tolerations:
        - { key: pool, operator: Equal, value: fast, effect: NoSchedule }
        - { key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 60 }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: agent }
spec:
  updateStrategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 10% } }
  selector: { matchLabels: { app: agent } }
  template:
    metadata: { labels: { app: agent } }
    spec:
      hostNetwork: true
      hostPID: true
      dnsPolicy: ClusterFirstWithHostNet
      tolerations: [{ operator: Exists }]
      containers:
        - name: agent
          image: registry.example.com/agent:1
          ports: [{ containerPort: 9100, hostPort: 9100 }]
          resources: { limits: { memory: 1Gi, hugepages-2Mi: 100Mi } }
          securityContext: { privileged: true, appArmorProfile: { type: Unconfined } }
          volumeMounts:
            - { name: pods, mountPath: /pods, mountPropagation: Bidirectional }
            - { name: identity, mountPath: /identity }
      volumes:
        - { name: pods, hostPath: { path: /var/lib/kubelet/pods, type: Directory } }
        - name: identity
          projected:
            defaultMode: 420
            sources:
              - serviceAccountToken: { path: token, audience: vault, expirationSeconds: 3600 }
              - configMap: { name: roots, items: [{ key: ca.crt, path: ca.crt }] }
              - downwardAPI:
                  items:
                    - { path: labels, fieldRef: { fieldPath: metadata.labels } }
                    - { path: cpu, resourceFieldRef: { containerName: agent, resource: limits.cpu, divisor: 1m } }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: db }
spec:
  serviceName: db
  replicas: 3
  podManagementPolicy: Parallel
  ordinals: { start: 1 }
  updateStrategy: { type: RollingUpdate, rollingUpdate: { partition: 1 } }
  persistentVolumeClaimRetentionPolicy: { whenDeleted: Retain, whenScaled: Delete }
  selector: { matchLabels: { app: db } }
  template:
    metadata: { labels: { app: db } }
    spec:
      containers:
        - name: db
          image: registry.example.com/db:1
          livenessProbe: { exec: { command: [ping] }, terminationGracePeriodSeconds: 60 }
          volumeMounts: [{ name: data, mountPath: /data }, { name: archive, mountPath: /archive, subPathExpr: $(POD) }]
      volumes:
        - { name: archive, nfs: { server: files.example.com, path: /archive } }
        - { name: keys, csi: { driver: secrets.example.com, nodePublishSecretRef: { name: keys } } }
        - name: scratch
          ephemeral:
            volumeClaimTemplate: { spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } } }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], storageClassName: fast, resources: { requests: { storage: 10Gi } } }
---
apiVersion: v1
kind: ReplicationController
metadata: { name: legacy }
spec:
  replicas: 1
  selector: { app: legacy }
  template:
    metadata: { labels: { app: legacy } }
    spec:
      os: { name: windows }
      securityContext: { windowsOptions: { runAsUserName: ContainerUser } }
      containers: [{ name: legacy, image: "registry.example.com/legacy:1" }]
---
apiVersion: batch/v1
kind: Job
metadata: { name: train }
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 4
  backoffLimitPerIndex: 2
  maxFailedIndexes: 3
  activeDeadlineSeconds: 7200
  ttlSecondsAfterFinished: 600
  podReplacementPolicy: Failed
  podFailurePolicy:
    rules:
      - { action: FailIndex, onExitCodes: { containerName: train, operator: In, values: [1, 42] } }
      - { action: Ignore, onPodConditions: [{ type: DisruptionTarget, status: "True" }] }
  template:
    spec:
      restartPolicy: Never
      runtimeClassName: sandbox
      containers: [{ name: train, image: "registry.example.com/train:1" }]
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: report }
spec:
  schedule: "*/15 2-6 * * mon-fri"
  timeZone: Europe/Luxembourg
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 120
  successfulJobsHistoryLimit: 2
  jobTemplate:
    spec:
      backoffLimit: 3
      template:
        spec:
          restartPolicy: OnFailure
          containers: [{ name: report, image: "registry.example.com/report:1", command: [report] }]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: api }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: api }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } } }
    - { type: Pods, pods: { metric: { name: requests }, target: { type: AverageValue, averageValue: 1k } } }
    - { type: External, external: { metric: { name: queue }, target: { type: Value, value: "30" } } }
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 300
      selectPolicy: Min
      policies: [{ type: Percent, value: 10, periodSeconds: 60 }]
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: { name: cache }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: ReplicaSet, name: cache }
  minReplicas: 1
  maxReplicas: 4
  targetCPUUtilizationPercentage: 80
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: api }
spec: { maxUnavailable: 25%, unhealthyPodEvictionPolicy: AlwaysAllow, selector: { matchLabels: { app: api } } }
