outputs:
  name: it
  host: it.ai.svc
  podLabels:
    plimsoll/workload: it
  deployment: kubernetes:apps/v1:Deployment it
---
resource: kubernetes:apps/v1:Deployment it
parent: plimsoll:index:VllmServer it
after:
  - ConfigMap it.mutual-tls
  - NetworkPolicy it
  - ResourceClaimTemplate it-gpus
  - Service it
  - ServiceAccount it
inputs:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      plimsoll/recent-fields: spec.template.spec.initContainers[mutual-tls].restartPolicy, spec.template.spec.containers[app].lifecycle.preStop.sleep, spec.template.spec.resourceClaims[gpus].resourceClaimTemplateName, spec.template.spec.volumes[plimsoll-identity].projected.sources[0].podCertificate, spec.template.spec.volumes[plimsoll-identity].projected.sources[1].clusterTrustBundle
      pulumi.com/timeoutSeconds: '2700'
    labels:
      app.kubernetes.io/name: it
      plimsoll/workload: it
    name: it
    namespace: ai
  spec:
    progressDeadlineSeconds: 2700
    replicas: 1
    selector:
      matchLabels:
        plimsoll/workload: it
    strategy:
      rollingUpdate:
        maxSurge: 0
        maxUnavailable: 1
      type: RollingUpdate
    template:
      metadata:
        annotations:
          plimsoll/host-users-reason: The pod uses devices, whose files belong to users of the host.
        labels:
          app.kubernetes.io/name: it
          plimsoll/workload: it
      spec:
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
                - matchExpressions:
                    - key: plimsoll/kubelet-version
                      operator: NotIn
                      values:
                        - '1.34'
                        - '1.35'
                        - '1.36'
          podAntiAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      plimsoll/workload: it
                  topologyKey: kubernetes.io/hostname
                weight: 100
        automountServiceAccountToken: false
        containers:
          - args:
              - /models
              - --served-model-name=it
              - --host=127.0.0.1
              - --port=8000
              - --load-format=safetensors
              - --config-format=hf
              - --disable-fastapi-docs
              - --allowed-origins=[]
              - --disable-access-log-for-endpoints=/health,/metrics
              - --shutdown-timeout=120
              - --runner=pooling
            command:
              - /bin/sh
              - -ec
              - |-
                for weights in "$1"/consolidated*.safetensors; do
                  if [ -f "$weights" ] && [ -f "$1/params.json" ]; then
                    exec vllm serve "$@" --load-format=mistral --config-format=mistral
                  fi
                done
                exec vllm serve "$@"
              - sh
            env:
              - name: DO_NOT_TRACK
                value: '1'
              - name: HF_HUB_OFFLINE
                value: '1'
              - name: HOME
                value: /home/vllm
              - name: NVIDIA_VISIBLE_DEVICES
                value: void
              - name: TRANSFORMERS_OFFLINE
                value: '1'
              - name: USER
                value: vllm
              - name: VLLM_MAX_N_SEQUENCES
                value: '16'
              - name: VLLM_MEDIA_URL_ALLOW_REDIRECTS
                value: '0'
              - name: VLLM_NO_USAGE_STATS
                value: '1'
            image: vllm/vllm-openai:v0.34.0
            lifecycle:
              preStop:
                sleep:
                  seconds: 10
            livenessProbe:
              failureThreshold: 10
              httpGet:
                path: /app/liveness
                port: 14141
                scheme: HTTP
              periodSeconds: 30
              timeoutSeconds: 10
            name: app
            ports:
              - containerPort: 8000
                name: http
                protocol: TCP
            readinessProbe:
              failureThreshold: 6
              httpGet:
                path: /app/readiness
                port: 14141
                scheme: HTTP
              periodSeconds: 10
              timeoutSeconds: 10
            resizePolicy:
              - resourceName: cpu
                restartPolicy: NotRequired
              - resourceName: memory
                restartPolicy: RestartContainer
            resources:
              claims:
                - name: gpus
              limits:
                cpu: '4'
                memory: 32Gi
              requests:
                cpu: '4'
                memory: 32Gi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                  - ALL
              readOnlyRootFilesystem: true
            startupProbe:
              failureThreshold: 360
              httpGet:
                path: /app/startup
                port: 14141
                scheme: HTTP
              periodSeconds: 5
              timeoutSeconds: 10
            volumeMounts:
              - mountPath: /models
                name: weights
                readOnly: true
              - mountPath: /home/vllm
                name: home
              - mountPath: /tmp
                name: tmp
              - mountPath: /dev/shm
                name: shared-memory
              - mountPath: /var/run/secrets/plimsoll
                name: plimsoll-identity
                readOnly: true
        enableServiceLinks: false
        initContainers:
          - command:
              - /bin/sh
              - /etc/mutual-tls/entry.sh
              - /tmp/nginx
              - /var/run/secrets/plimsoll
              - /etc/resolv.conf
            env:
              - name: POD_IPS
                valueFrom:
                  fieldRef:
                    fieldPath: status.podIPs
              - name: CALLS
              - name: POD_PORTS
                value: 14140 8000 14141
            image: nginx:1.31.11-alpine-slim
            livenessProbe:
              httpGet:
                path: /healthz
                port: 14140
                scheme: HTTP
              timeoutSeconds: 5
            name: mutual-tls
            resizePolicy:
              - resourceName: cpu
                restartPolicy: NotRequired
              - resourceName: memory
                restartPolicy: NotRequired
            resources:
              limits:
                cpu: '1'
                memory: 256Mi
              requests:
                cpu: 50m
                memory: 64Mi
            restartPolicy: Always
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                  - ALL
              readOnlyRootFilesystem: true
            startupProbe:
              failureThreshold: 120
              httpGet:
                path: /healthz
                port: 14140
                scheme: HTTP
              periodSeconds: 1
              timeoutSeconds: 5
            volumeMounts:
              - mountPath: /tmp
                name: tmp-mutual-tls
              - mountPath: /etc/mutual-tls
                name: mutual-tls
                readOnly: true
              - mountPath: /var/run/secrets/plimsoll
                name: plimsoll-identity
                readOnly: true
        resourceClaims:
          - name: gpus
            resourceClaimTemplateName: it-gpus-auto
        securityContext:
          fsGroup: 0
          fsGroupChangePolicy: OnRootMismatch
          runAsGroup: 0
          runAsNonRoot: true
          runAsUser: 2000
          seccompProfile:
            type: RuntimeDefault
        serviceAccountName: it
        terminationGracePeriodSeconds: 145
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
            name: tmp-mutual-tls
          - emptyDir:
              sizeLimit: 20Gi
            name: home
          - configMap:
              name: it.mutual-tls-auto
            name: mutual-tls
          - emptyDir:
              medium: Memory
              sizeLimit: 8Gi
            name: shared-memory
          - emptyDir:
              sizeLimit: 10Gi
            name: tmp
          - name: weights
            persistentVolumeClaim:
              claimName: weights
          - name: plimsoll-identity
            projected:
              defaultMode: 288
              sources:
                - podCertificate:
                    credentialBundlePath: credentials.pem
                    keyType: ECDSAP256
                    signerName: prod.example.com/spiffe
                - clusterTrustBundle:
                    labelSelector: {}
                    path: trust-bundle.pem
                    signerName: prod.example.com/spiffe
---
resource: kubernetes:core/v1:ConfigMap it.mutual-tls
parent: plimsoll:index:VllmServer it
replaceOnChanges:
  - data
  - stringData
after: []
inputs:
  apiVersion: v1
  data:
    callers.conf: <files/callers.conf>
    entry.sh: <files/entry.sh>
    front.conf: <files/front.conf>
    inbound.conf: <files/inbound.conf>
    outbound.conf: <files/outbound.conf>
    proxy.conf: <files/proxy.conf>
    token.conf: <files/token.conf>
    trusted-headers.conf: |
      proxy_set_header X-Plimsoll-Caller "$caller";
      proxy_set_header X-Plimsoll_Caller "";
      proxy_set_header X_Plimsoll-Caller "";
      proxy_set_header X_Plimsoll_Caller "";
      proxy_set_header X-Forwarded-For "$proxy_protocol_addr";
      proxy_set_header X-Forwarded_For "";
      proxy_set_header X_Forwarded-For "";
      proxy_set_header X_Forwarded_For "";
      proxy_set_header X-Forwarded-Proto "$scheme";
      proxy_set_header X-Forwarded_Proto "";
      proxy_set_header X_Forwarded-Proto "";
      proxy_set_header X_Forwarded_Proto "";
      proxy_set_header X-Forwarded-Client-Cert "";
      proxy_set_header X-Forwarded-Client_Cert "";
      proxy_set_header X-Forwarded_Client-Cert "";
      proxy_set_header X-Forwarded_Client_Cert "";
      proxy_set_header X_Forwarded-Client-Cert "";
      proxy_set_header X_Forwarded-Client_Cert "";
      proxy_set_header X_Forwarded_Client-Cert "";
      proxy_set_header X_Forwarded_Client_Cert "";
      proxy_set_header X-Forwarded-Host "";
      proxy_set_header X-Forwarded_Host "";
      proxy_set_header X_Forwarded-Host "";
      proxy_set_header X_Forwarded_Host "";
      proxy_set_header X-Real-IP "";
      proxy_set_header X-Real_IP "";
      proxy_set_header X_Real-IP "";
      proxy_set_header X_Real_IP "";
      proxy_set_header Forwarded "";
      proxy_set_header X-HTTP-Method "";
      proxy_set_header X-HTTP_Method "";
      proxy_set_header X_HTTP-Method "";
      proxy_set_header X_HTTP_Method "";
      proxy_set_header X-HTTP-Method-Override "";
      proxy_set_header X-HTTP-Method_Override "";
      proxy_set_header X-HTTP_Method-Override "";
      proxy_set_header X-HTTP_Method_Override "";
      proxy_set_header X_HTTP-Method-Override "";
      proxy_set_header X_HTTP-Method_Override "";
      proxy_set_header X_HTTP_Method-Override "";
      proxy_set_header X_HTTP_Method_Override "";
      proxy_set_header X-Method-Override "";
      proxy_set_header X-Method_Override "";
      proxy_set_header X_Method-Override "";
      proxy_set_header X_Method_Override "";
      proxy_set_header X-Original-URL "";
      proxy_set_header X-Original_URL "";
      proxy_set_header X_Original-URL "";
      proxy_set_header X_Original_URL "";
      proxy_set_header X-Rewrite-URL "";
      proxy_set_header X-Rewrite_URL "";
      proxy_set_header X_Rewrite-URL "";
      proxy_set_header X_Rewrite_URL "";
      grpc_set_header X-Plimsoll-Caller "$caller";
      grpc_set_header X-Plimsoll_Caller "";
      grpc_set_header X_Plimsoll-Caller "";
      grpc_set_header X_Plimsoll_Caller "";
      grpc_set_header X-Forwarded-For "$proxy_protocol_addr";
      grpc_set_header X-Forwarded_For "";
      grpc_set_header X_Forwarded-For "";
      grpc_set_header X_Forwarded_For "";
      grpc_set_header X-Forwarded-Proto "$scheme";
      grpc_set_header X-Forwarded_Proto "";
      grpc_set_header X_Forwarded-Proto "";
      grpc_set_header X_Forwarded_Proto "";
      grpc_set_header X-Forwarded-Client-Cert "";
      grpc_set_header X-Forwarded-Client_Cert "";
      grpc_set_header X-Forwarded_Client-Cert "";
      grpc_set_header X-Forwarded_Client_Cert "";
      grpc_set_header X_Forwarded-Client-Cert "";
      grpc_set_header X_Forwarded-Client_Cert "";
      grpc_set_header X_Forwarded_Client-Cert "";
      grpc_set_header X_Forwarded_Client_Cert "";
      grpc_set_header X-Forwarded-Host "";
      grpc_set_header X-Forwarded_Host "";
      grpc_set_header X_Forwarded-Host "";
      grpc_set_header X_Forwarded_Host "";
      grpc_set_header X-Real-IP "";
      grpc_set_header X-Real_IP "";
      grpc_set_header X_Real-IP "";
      grpc_set_header X_Real_IP "";
      grpc_set_header Forwarded "";
      grpc_set_header X-HTTP-Method "";
      grpc_set_header X-HTTP_Method "";
      grpc_set_header X_HTTP-Method "";
      grpc_set_header X_HTTP_Method "";
      grpc_set_header X-HTTP-Method-Override "";
      grpc_set_header X-HTTP-Method_Override "";
      grpc_set_header X-HTTP_Method-Override "";
      grpc_set_header X-HTTP_Method_Override "";
      grpc_set_header X_HTTP-Method-Override "";
      grpc_set_header X_HTTP-Method_Override "";
      grpc_set_header X_HTTP_Method-Override "";
      grpc_set_header X_HTTP_Method_Override "";
      grpc_set_header X-Method-Override "";
      grpc_set_header X-Method_Override "";
      grpc_set_header X_Method-Override "";
      grpc_set_header X_Method_Override "";
      grpc_set_header X-Original-URL "";
      grpc_set_header X-Original_URL "";
      grpc_set_header X_Original-URL "";
      grpc_set_header X_Original_URL "";
      grpc_set_header X-Rewrite-URL "";
      grpc_set_header X-Rewrite_URL "";
      grpc_set_header X_Rewrite-URL "";
      grpc_set_header X_Rewrite_URL "";
    workload.conf: |
      map "$proxy_protocol_server_port $caller $request_method $path" $access {
        "~^8000 spiffe://prod\.example\.com/ns/ai/sa/gateway (?:POST) /v1/embeddings\z" allowed;
        "~^8000 spiffe://prod\.example\.com/ns/ai/sa/gateway (?:GET) /v1/models\z" allowed;
        "~^8000 spiffe://prod\.example\.com/ns/ai/sa/gateway " refused-route;
        default refused-caller;
      }
      map $proxy_protocol_server_port $without_certificate {
        default refused-certificate;
      }
      server {
        listen unix:14140.sock proxy_protocol backlog=4096;
        location = /healthz {
          return 204;
        }
        location = /metrics {
          proxy_method GET;
          proxy_pass_request_headers off;
          proxy_pass_request_body off;
          proxy_set_header Content-Length "";
          proxy_set_header Host 127.0.0.1:8000;
          set $args "";
          proxy_pass http://127.0.0.1:8000/metrics;
        }
        location / {
          return 404;
        }
      }
      upstream app-8000 {
        server 127.0.0.1:8000 max_fails=0;
        keepalive 64;
        keepalive_timeout 1s;
      }
      upstream app-8000-grpc {
        server 127.0.0.1:8000 max_fails=0;
        keepalive 64;
        keepalive_timeout 1s;
      }
      server {
        listen unix:8000.sock ssl proxy_protocol backlog=4096;
        access_log /dev/stdout inbound;
        include inbound.conf;
        include callers.conf;
        proxy_set_header Host $http_host;
        location / {
          if ($is_grpc) {
            grpc_pass grpc://app-8000-grpc;
          }
          proxy_pass http://app-8000;
        }
      }
      server {
        listen unix:14141.sock proxy_protocol backlog=4096;
        error_log stderr crit;
        proxy_method GET;
        proxy_pass_request_headers off;
        proxy_pass_request_body off;
        proxy_set_header Content-Length "";
        proxy_set_header Host 127.0.0.1:8000;
        proxy_set_header User-Agent kube-probe;
        proxy_hide_header Location;
        location = /app/startup {
          set $args "";
          proxy_pass "http://127.0.0.1:8000/health";
        }
        location = /app/readiness {
          set $args "";
          proxy_pass "http://127.0.0.1:8000/health";
        }
        location = /app/liveness {
          set $args "";
          proxy_pass "http://127.0.0.1:8000/health";
        }
        location / {
          return 404;
        }
      }
  immutable: true
  kind: ConfigMap
  metadata:
    labels:
      app.kubernetes.io/name: it
      plimsoll/workload: it
    namespace: ai
---
resource: kubernetes:core/v1:Service it
parent: plimsoll:index:VllmServer it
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
    namespace: ai
  spec:
    ports:
      - name: http
        port: 8000
        protocol: TCP
        targetPort: 8000
    selector:
      plimsoll/workload: it
    type: ClusterIP
---
resource: kubernetes:core/v1:ServiceAccount it
parent: plimsoll:index:VllmServer it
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
    namespace: ai
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it
parent: plimsoll:index:VllmServer it
after: []
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    labels:
      app.kubernetes.io/name: it
      plimsoll/workload: it
    name: it
    namespace: ai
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
          - podSelector:
              matchLabels:
                plimsoll/workload: gateway
        ports:
          - port: 8000
            protocol: TCP
    podSelector:
      matchLabels:
        plimsoll/workload: it
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:policy/v1:PodDisruptionBudget it
parent: plimsoll:index:VllmServer it
after: []
inputs:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    labels:
      app.kubernetes.io/name: it
      plimsoll/workload: it
    name: it
    namespace: ai
  spec:
    maxUnavailable: 1
    selector:
      matchLabels:
        plimsoll/workload: it
    unhealthyPodEvictionPolicy: AlwaysAllow
---
resource: kubernetes:resource.k8s.io/v1:ResourceClaimTemplate it-gpus
parent: plimsoll:index:VllmServer it
replaceOnChanges:
  - spec
after: []
inputs:
  apiVersion: resource.k8s.io/v1
  kind: ResourceClaimTemplate
  metadata:
    labels:
      app.kubernetes.io/name: it
      plimsoll/workload: it
    namespace: ai
  spec:
    spec:
      devices:
        requests:
          - exactly:
              allocationMode: ExactCount
              count: 1
              deviceClassName: h100
            name: gpus
