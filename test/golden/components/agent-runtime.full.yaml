outputs:
  name: it
  host: it.ai.svc
  podLabels:
    plimsoll/workload: it
  deployment: kubernetes:apps/v1:Deployment it
---
resource: kubernetes:apps/v1:Deployment it
parent: plimsoll:index:AgentRuntime it
after:
  - ConfigMap it.mutual-tls
  - NetworkPolicy it
  - Secret it-env
  - Service it
  - ServiceAccount it
inputs:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/recent-fields: spec.template.spec.initContainers[mutual-tls].restartPolicy, spec.template.spec.containers[app].lifecycle.preStop.sleep, spec.template.spec.volumes[plimsoll-identity].projected.sources[0].podCertificate, spec.template.spec.volumes[plimsoll-identity].projected.sources[1].clusterTrustBundle
    labels:
      app.kubernetes.io/name: it
      example.com/programme: payments
      plimsoll/workload: it
      tier: gold
    name: it
    namespace: ai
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
        annotations:
          example.com/runbook: https://wiki.example.com/payments
        labels:
          app.kubernetes.io/name: it
          example.com/programme: payments
          plimsoll/workload: it
          tier: gold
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
              - agent.py
            command:
              - python
            env:
              - name: DATABASE_URI
                valueFrom:
                  secretKeyRef:
                    key: app.DATABASE_URI
                    name: it-env-auto
              - name: REDIS_URI
                valueFrom:
                  secretKeyRef:
                    key: uri
                    name: redis
              - name: HOME
                value: /tmp
              - name: LANGCHAIN_TRACING_V2
                value: 'false'
              - name: LANGSMITH_TRACING
                value: 'false'
              - name: MCP_GATEWAY_URL
                value: http://127.0.0.1:14200/mcp
              - name: MODE
                value: careful
              - name: OPENAI_API_KEY
                value: unused
              - name: OPENAI_BASE_URL
                value: http://127.0.0.1:14200/v1
              - name: QDRANT_URL
                value: http://127.0.0.1:6333
            image: registry.example.com/own:1
            lifecycle:
              preStop:
                sleep:
                  seconds: 10
            name: app
            ports:
              - containerPort: 8000
                name: http
                protocol: TCP
            readinessProbe:
              httpGet:
                path: /app/readiness
                port: 14141
                scheme: HTTP
              timeoutSeconds: 5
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
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                  - ALL
              readOnlyRootFilesystem: true
            volumeMounts:
              - mountPath: /tmp
                name: tmp-app
              - mountPath: /var/run/secrets/plimsoll
                name: plimsoll-identity
                readOnly: true
        enableServiceLinks: false
        hostUsers: false
        imagePullSecrets:
          - name: registry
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
                value: 14200=gateway.ai.svc:8080 6333=vectors.ai.svc:6333 6334=vectors.ai.svc:6334
              - name: POD_PORTS
                value: 14140 8000 14141
            image: registry.example.com/own:1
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
        nodeSelector:
          pool: gpu
        priorityClassName: high
        securityContext:
          fsGroup: 65532
          fsGroupChangePolicy: OnRootMismatch
          runAsGroup: 65532
          runAsNonRoot: true
          runAsUser: 1000
          seccompProfile:
            type: RuntimeDefault
        serviceAccountName: it
        terminationGracePeriodSeconds: 30
        tolerations:
          - key: gpu
            operator: Exists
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
          - emptyDir:
              sizeLimit: 1Gi
            name: tmp-mutual-tls
          - configMap:
              name: it.mutual-tls-auto
            name: mutual-tls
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
parent: plimsoll:index:AgentRuntime it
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
        "~^8000 spiffe://prod\.example\.com/ns/web/sa/portal " allowed;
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
        location = /app/readiness {
          set $args "";
          proxy_pass "http://127.0.0.1:8000/ok";
        }
        location / {
          return 404;
        }
      }
      upstream call-14200 {
        server unix:../dial-14200.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-14200-grpc {
        server unix:../dial-14200.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:14200.sock proxy_protocol backlog=4096;
        set $peer gateway.ai.svc:8080;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name gateway.ai.svc;
        grpc_ssl_name gateway.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-14200-grpc;
          }
          proxy_pass https://call-14200;
        }
      }
      upstream call-6333 {
        server unix:../dial-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-6333-grpc {
        server unix:../dial-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:6333.sock proxy_protocol backlog=4096;
        set $peer vectors.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name vectors.ai.svc;
        grpc_ssl_name vectors.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-6333-grpc;
          }
          proxy_pass https://call-6333;
        }
      }
      upstream call-6334 {
        server unix:../dial-6334.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-6334-grpc {
        server unix:../dial-6334.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:6334.sock proxy_protocol backlog=4096;
        set $peer vectors.ai.svc:6334;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name vectors.ai.svc;
        grpc_ssl_name vectors.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-6334-grpc;
          }
          proxy_pass https://call-6334;
        }
      }
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it
      example.com/programme: payments
      plimsoll/workload: it
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:Secret it-env
parent: plimsoll:index:AgentRuntime it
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
      app.kubernetes.io/name: it
      example.com/programme: payments
      plimsoll/workload: it
      tier: gold
    namespace: ai
  stringData:
    $secret:
      app.DATABASE_URI: postgres://
---
resource: kubernetes:core/v1:Service it
parent: plimsoll:index:AgentRuntime it
after: []
inputs:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/waitFor: jsonpath={.spec.clusterIP}
    labels:
      app.kubernetes.io/name: it
      example.com/programme: payments
      plimsoll/workload: it
      tier: gold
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
parent: plimsoll:index:AgentRuntime it
after: []
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it
      example.com/programme: payments
      plimsoll/workload: it
      tier: gold
    name: it
    namespace: ai
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it
parent: plimsoll:index:AgentRuntime it
after: []
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it
      example.com/programme: payments
      plimsoll/workload: it
      tier: gold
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
      - ports:
          - port: 5432
            protocol: TCP
        to:
          - ipBlock:
              cidr: 192.0.2.32/28
      - ports:
          - port: 8080
            protocol: TCP
        to:
          - podSelector:
              matchLabels:
                plimsoll/workload: gateway
      - ports:
          - port: 6333
            protocol: TCP
        to:
          - podSelector:
              matchLabels:
                plimsoll/workload: vectors
      - ports:
          - port: 6334
            protocol: TCP
        to:
          - podSelector:
              matchLabels:
                plimsoll/workload: vectors
    ingress:
      - from:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: web
            podSelector:
              matchLabels:
                plimsoll/workload: portal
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
parent: plimsoll:index:AgentRuntime it
after: []
inputs:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it
      example.com/programme: payments
      plimsoll/workload: it
      tier: gold
    name: it
    namespace: ai
  spec:
    maxUnavailable: 1
    selector:
      matchLabels:
        plimsoll/workload: it
    unhealthyPodEvictionPolicy: AlwaysAllow
