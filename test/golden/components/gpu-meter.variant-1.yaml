outputs:
  podLabels:
    plimsoll/workload: it
  name: it
  namespace: every-argument
  host: it.every-argument.svc
  deployment: kubernetes:apps/v1:Deployment it
---
resource: kubernetes:apps/v1:Deployment it
parent: plimsoll:index:HardenedWorkload it
after:
  - NetworkPolicy it
  - ServiceAccount it
inputs:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    labels:
      app.kubernetes.io/name: it
      plimsoll/workload: it
    name: it
    namespace: every-argument
  spec:
    replicas: 2
    selector:
      matchLabels:
        plimsoll/workload: it
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 0
      type: RollingUpdate
    template:
      metadata:
        labels:
          app.kubernetes.io/name: it
          plimsoll/workload: it
      spec:
        affinity:
          podAntiAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      plimsoll/workload: it
                  topologyKey: kubernetes.io/hostname
                weight: 100
        automountServiceAccountToken: true
        containers:
          - args:
              - --service-account=/var/run/secrets/kubernetes.io/serviceaccount
            command:
              - node
              - /opt/plimsoll/gpu-meter.js
            image: registry.example.com/plimsoll-gpu-meter:1
            livenessProbe:
              failureThreshold: 6
              httpGet:
                path: /healthz
                port: 9090
                scheme: HTTP
              timeoutSeconds: 5
            name: app
            ports:
              - containerPort: 9090
                name: metrics
                protocol: TCP
            readinessProbe:
              httpGet:
                path: /readyz
                port: 9090
                scheme: HTTP
              periodSeconds: 5
              timeoutSeconds: 5
            resizePolicy:
              - resourceName: cpu
                restartPolicy: NotRequired
              - resourceName: memory
                restartPolicy: RestartContainer
            resources:
              limits:
                cpu: 500m
                memory: 256Mi
              requests:
                cpu: 50m
                memory: 128Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                  - ALL
              readOnlyRootFilesystem: true
            startupProbe:
              failureThreshold: 90
              httpGet:
                path: /healthz
                port: 9090
                scheme: HTTP
              periodSeconds: 2
              timeoutSeconds: 5
            volumeMounts:
              - mountPath: /tmp
                name: tmp-app
        enableServiceLinks: false
        hostUsers: false
        securityContext:
          fsGroup: 65532
          fsGroupChangePolicy: OnRootMismatch
          runAsGroup: 65532
          runAsNonRoot: true
          runAsUser: 65532
          seccompProfile:
            type: RuntimeDefault
        serviceAccountName: it
        terminationGracePeriodSeconds: 30
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it
            maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: ScheduleAnyway
        volumes:
          - emptyDir:
              sizeLimit: 1Gi
            name: tmp-app
---
resource: kubernetes:core/v1:Service it
parent: plimsoll:index:HardenedWorkload it
after: []
inputs:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      pulumi.com/waitFor: jsonpath={.spec.clusterIP}
    labels:
      app.kubernetes.io/name: it
      plimsoll/workload: it
    name: it
    namespace: every-argument
  spec:
    ports:
      - name: metrics
        port: 9090
        protocol: TCP
        targetPort: 9090
    selector:
      plimsoll/workload: it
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
    labels:
      app.kubernetes.io/name: it
      plimsoll/workload: it
    name: it
    namespace: every-argument
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it
parent: plimsoll:index:HardenedWorkload it
after: []
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    labels:
      app.kubernetes.io/name: it
      plimsoll/workload: it
    name: it
    namespace: every-argument
  spec:
    egress:
      - ports:
          - port: 53
            protocol: UDP
          - port: 53
            protocol: TCP
        to:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: kube-system
            podSelector:
              matchLabels:
                k8s-app: kube-dns
    ingress:
      - from:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: monitoring
        ports:
          - port: 9090
            protocol: TCP
    podSelector:
      matchLabels:
        plimsoll/workload: it
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-egress
parent: plimsoll:index:GpuMeter it
after: []
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    name: it-egress
    namespace: every-argument
  spec:
    egress:
      - ports:
          - port: 443
            protocol: TCP
          - port: 6443
            protocol: TCP
    podSelector:
      matchLabels:
        plimsoll/workload: it
    policyTypes:
      - Egress
---
resource: kubernetes:policy/v1:PodDisruptionBudget it
parent: plimsoll:index:HardenedWorkload it
after: []
inputs:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    labels:
      app.kubernetes.io/name: it
      plimsoll/workload: it
    name: it
    namespace: every-argument
  spec:
    maxUnavailable: 1
    selector:
      matchLabels:
        plimsoll/workload: it
    unhealthyPodEvictionPolicy: AlwaysAllow
---
resource: kubernetes:rbac.authorization.k8s.io/v1:ClusterRole it
parent: plimsoll:index:GpuMeter it
after: []
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    name: plimsoll:every-argument:it
  rules:
    - apiGroups:
        - resource.k8s.io
      resources:
        - deviceclasses
        - resourceclaims
      verbs:
        - list
        - watch
    - apiGroups:
        - ''
      resources:
        - resourcequotas
      verbs:
        - list
        - watch
    - apiGroups:
        - ''
      resources:
        - pods
      verbs:
        - get
---
resource: kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding it
parent: plimsoll:index:GpuMeter it
after:
  - ClusterRole it
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    name: plimsoll:every-argument:it
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: plimsoll:every-argument:it
  subjects:
    - kind: ServiceAccount
      name: it
      namespace: every-argument
---
resource: plimsoll:index:HardenedWorkload it
parent: plimsoll:index:GpuMeter it
after:
  - kubernetes:networking.k8s.io/v1:NetworkPolicy it-egress
  - kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding it
