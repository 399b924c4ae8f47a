outputs:
  name: it
  host: it.ai.svc
  podLabels:
    plimsoll/workload: it
  deployment: kubernetes:apps/v1:Deployment it
---
resource: kubernetes:apps/v1:Deployment it
parent: plimsoll:index:OllamaServer it
after:
  - ConfigMap it.mutual-tls
  - ConfigMap it.program
  - Job it-download
  - NetworkPolicy it
  - PersistentVolumeClaim it-models
  - ResourceClaimTemplate it-gpus
  - Service it
  - ServiceAccount it
inputs:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/recent-fields: spec.template.spec.initContainers[mutual-tls].restartPolicy, spec.template.spec.initContainers[adapter].restartPolicy, spec.template.spec.containers[app].lifecycle.preStop.sleep, spec.template.spec.resourceClaims[gpus].resourceClaimTemplateName, spec.template.spec.volumes[plimsoll-identity].projected.sources[0].podCertificate, spec.template.spec.volumes[plimsoll-identity].projected.sources[1].clusterTrustBundle
      pulumi.com/timeoutSeconds: '2400'
    labels:
      app.kubernetes.io/name: it
      example.com/programme: payments
      plimsoll/workload: it
      tier: gold
    name: it
    namespace: ai
  spec:
    progressDeadlineSeconds: 1200
    replicas: 2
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
          example.com/runbook: https://wiki.example.com/payments
          plimsoll/host-users-reason: The pod uses devices, whose files belong to users of the host.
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
          - command:
              - ollama
              - serve
            env:
              - name: HOME
                value: /tmp
              - name: NVIDIA_VISIBLE_DEVICES
                value: void
              - name: OLLAMA_CONTEXT_LENGTH
                value: '4096'
              - name: OLLAMA_HOST
                value: 127.0.0.1:11435
              - name: OLLAMA_KEEP_ALIVE
                value: '-1'
              - name: OLLAMA_MAX_QUEUE
                value: '64'
              - name: OLLAMA_MODELS
                value: /models
              - name: OLLAMA_NOPRUNE
                value: '1'
              - name: OLLAMA_NO_CLOUD
                value: '1'
              - name: OLLAMA_NUM_PARALLEL
                value: '2'
            image: registry.example.com/own:1
            lifecycle:
              preStop:
                sleep:
                  seconds: 20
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
              - containerPort: 11434
                name: http
                protocol: TCP
            readinessProbe:
              httpGet:
                path: /app/readiness
                port: 14141
                scheme: HTTP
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
            startupProbe:
              exec:
                command:
                  - /bin/sh
                  - -ec
                  - for model; do ollama show "$model" >/dev/null; done
                  - show
                  - llama3.2:3b
                  - all-minilm
              failureThreshold: 150
              periodSeconds: 2
              timeoutSeconds: 30
            volumeMounts:
              - mountPath: /tmp
                name: tmp-app
              - mountPath: /models
                name: models
                readOnly: true
              - mountPath: /var/run/secrets/plimsoll
                name: plimsoll-identity
                readOnly: true
        enableServiceLinks: false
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
              - name: POD_PORTS
                value: 14140 11434 14141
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
          - args:
              - --port=11434
              - --ollama=127.0.0.1:11435
            command:
              - node
              - --max-semi-space-size=8
              - /opt/plimsoll/ollama-adapter.js
            image: registry.example.com/own:1
            livenessProbe:
              failureThreshold: 6
              httpGet:
                path: /adapter/liveness
                port: 14141
                scheme: HTTP
              timeoutSeconds: 10
            name: adapter
            resizePolicy:
              - resourceName: cpu
                restartPolicy: NotRequired
              - resourceName: memory
                restartPolicy: RestartContainer
            resources:
              limits:
                cpu: '1'
                memory: 512Mi
              requests:
                cpu: 50m
                memory: 128Mi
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
                path: /adapter/startup
                port: 14141
                scheme: HTTP
              periodSeconds: 1
              timeoutSeconds: 10
            volumeMounts:
              - mountPath: /tmp
                name: tmp-adapter
              - mountPath: /opt/plimsoll
                name: program
              - mountPath: /var/run/secrets/plimsoll
                name: plimsoll-identity
                readOnly: true
        nodeSelector:
          pool: gpu
        priorityClassName: high
        resourceClaims:
          - name: gpus
            resourceClaimTemplateName: it-gpus-auto
        securityContext:
          fsGroup: 65532
          fsGroupChangePolicy: OnRootMismatch
          runAsGroup: 65532
          runAsNonRoot: true
          runAsUser: 65532
          seccompProfile:
            type: RuntimeDefault
        serviceAccountName: it
        terminationGracePeriodSeconds: 45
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
          - emptyDir:
              sizeLimit: 1Gi
            name: tmp-adapter
          - name: models
            persistentVolumeClaim:
              claimName: it-models-auto
          - configMap:
              name: it.mutual-tls-auto
            name: mutual-tls
          - configMap:
              name: it.program-auto
            name: program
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
resource: kubernetes:batch/v1:Job it-download
parent: plimsoll:index:OllamaServer it
deleteBeforeReplace: true
replaceOnChanges:
  - spec
after:
  - ConfigMap it-download.roots
  - NetworkPolicy it-download
  - PersistentVolumeClaim it-models
  - ServiceAccount it-download
inputs:
  apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/recent-fields: spec.template.spec.initContainers[ollama].restartPolicy
      pulumi.com/replaceUnready: 'true'
      pulumi.com/timeoutSeconds: '600'
    labels:
      app.kubernetes.io/name: it-download
      example.com/programme: payments
      plimsoll/workload: it-download
      tier: gold
    namespace: ai
  spec:
    activeDeadlineSeconds: 600
    backoffLimit: 2
    podReplacementPolicy: Failed
    template:
      metadata:
        annotations:
          example.com/runbook: https://wiki.example.com/payments
          plimsoll/host-users-reason: The pod mounts NFS, which has no ID-mapped mounts.
        labels:
          app.kubernetes.io/name: it-download
          example.com/programme: payments
          plimsoll/workload: it-download
          tier: gold
      spec:
        affinity:
          podAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      plimsoll/workload: it
                  topologyKey: kubernetes.io/hostname
                weight: 100
        automountServiceAccountToken: false
        containers:
          - command:
              - /bin/sh
              - -ec
              - for model; do ollama pull "$model" >/dev/null; done
              - pull
              - llama3.2:3b
              - all-minilm
            env:
              - name: HOME
                value: /tmp
              - name: NVIDIA_VISIBLE_DEVICES
                value: void
              - name: OLLAMA_HOST
                value: 127.0.0.1:11434
              - name: OLLAMA_MODELS
                value: /models
              - name: OLLAMA_NOPRUNE
                value: '1'
              - name: OLLAMA_NO_CLOUD
                value: '1'
            image: registry.example.com/own:1
            name: app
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
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                  - ALL
              readOnlyRootFilesystem: true
            volumeMounts:
              - mountPath: /tmp
                name: tmp-app
        enableServiceLinks: false
        imagePullSecrets:
          - name: registry
        initContainers:
          - command:
              - ollama
              - serve
            env:
              - name: HOME
                value: /tmp
              - name: HTTPS_PROXY
                value: http://proxy:3128
              - name: NVIDIA_VISIBLE_DEVICES
                value: void
              - name: OLLAMA_HOST
                value: 127.0.0.1:11434
              - name: OLLAMA_MODELS
                value: /models
              - name: OLLAMA_NOPRUNE
                value: '1'
              - name: OLLAMA_NO_CLOUD
                value: '1'
              - name: SSL_CERT_FILE
                value: /etc/roots/roots.pem
            image: registry.example.com/own:1
            name: ollama
            resizePolicy:
              - resourceName: cpu
                restartPolicy: NotRequired
              - resourceName: memory
                restartPolicy: NotRequired
            resources:
              limits:
                cpu: '2'
                memory: 4Gi
              requests:
                cpu: 100m
                memory: 512Mi
            restartPolicy: Always
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                  - ALL
              readOnlyRootFilesystem: true
            startupProbe:
              exec:
                command:
                  - ollama
                  - list
              failureThreshold: 60
              periodSeconds: 2
              timeoutSeconds: 10
            volumeMounts:
              - mountPath: /tmp
                name: tmp-ollama
              - mountPath: /models
                name: models
              - mountPath: /etc/roots
                name: roots
        nodeSelector:
          pool: gpu
        priorityClassName: high
        restartPolicy: Never
        securityContext:
          fsGroup: 65532
          fsGroupChangePolicy: OnRootMismatch
          runAsGroup: 65532
          runAsNonRoot: true
          runAsUser: 65532
          seccompProfile:
            type: RuntimeDefault
        serviceAccountName: it-download
        terminationGracePeriodSeconds: 30
        tolerations:
          - key: gpu
            operator: Exists
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-download
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-download
            maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: ScheduleAnyway
        volumes:
          - emptyDir:
              sizeLimit: 1Gi
            name: tmp-app
          - emptyDir:
              sizeLimit: 1Gi
            name: tmp-ollama
          - name: models
            persistentVolumeClaim:
              claimName: it-models-auto
          - configMap:
              name: it-download.roots-auto
            name: roots
---
resource: kubernetes:core/v1:ConfigMap it-download.roots
parent: plimsoll:index:OllamaServer it
replaceOnChanges:
  - data
  - stringData
after: []
inputs:
  apiVersion: v1
  data:
    roots.pem: |
      -----BEGIN CERTIFICATE-----
      MIIBAjCBtaADAgECAhQxDtjGhnonPthMN7iXVbrCPJHDKDAFBgMrZXAwFzEVMBMG
      A1UEAwwMUm9vdCB0byAyMDM2MB4XDTI2MTIyNTA4MzgyOVoXDTM2MDYzMDA4Mzgy
      OVowFzEVMBMGA1UEAwwMUm9vdCB0byAyMDM2MCowBQYDK2VwAyEAAfsSP9sbL3Cr
      Mde4YCNVQLNXv7PXjc5RPCV3g5icUo6jEzARMA8GA1UdEwEB/wQFMAMBAf8wBQYD
      K2VwA0EARWPgyvux5TmaeIjERjjnFv0Z1dgnW6uPB6WI2mDdQir8u+wMGAST+P+0
      pjR0FvSOCgYhMUuz/R+zJpJiE9yrCw==
      -----END CERTIFICATE-----
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-download
      example.com/programme: payments
      plimsoll/workload: it-download
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it.mutual-tls
parent: plimsoll:index:OllamaServer it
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
        "~^11434 spiffe://prod\.example\.com/ns/ai/sa/gateway (?:POST) /v1/chat/completions\z" allowed;
        "~^11434 spiffe://prod\.example\.com/ns/ai/sa/gateway (?:POST) /v1/completions\z" allowed;
        "~^11434 spiffe://prod\.example\.com/ns/ai/sa/gateway (?:POST) /v1/embeddings\z" allowed;
        "~^11434 spiffe://prod\.example\.com/ns/ai/sa/gateway (?:GET) /v1/models\z" allowed;
        "~^11434 spiffe://prod\.example\.com/ns/ai/sa/gateway " refused-route;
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
      upstream app-11434 {
        server 127.0.0.1:11434 max_fails=0;
        keepalive 64;
        keepalive_timeout 1s;
      }
      upstream app-11434-grpc {
        server 127.0.0.1:11434 max_fails=0;
        keepalive 64;
        keepalive_timeout 1s;
      }
      server {
        listen unix:11434.sock ssl proxy_protocol backlog=4096;
        access_log /dev/stdout inbound;
        include inbound.conf;
        include callers.conf;
        proxy_set_header Host $http_host;
        location / {
          if ($is_grpc) {
            grpc_pass grpc://app-11434-grpc;
          }
          proxy_pass http://app-11434;
        }
      }
      server {
        listen unix:14141.sock proxy_protocol backlog=4096;
        error_log stderr crit;
        proxy_method GET;
        proxy_pass_request_headers off;
        proxy_pass_request_body off;
        proxy_set_header Content-Length "";
        proxy_set_header Host 127.0.0.1:11434;
        proxy_set_header User-Agent kube-probe;
        proxy_hide_header Location;
        location = /app/readiness {
          set $args "";
          proxy_pass "http://127.0.0.1:11434/api/version";
        }
        location = /app/liveness {
          set $args "";
          proxy_pass "http://127.0.0.1:11434/api/version";
        }
        location = /adapter/startup {
          set $args "";
          proxy_pass "http://127.0.0.1:11434/healthz";
        }
        location = /adapter/liveness {
          set $args "";
          proxy_pass "http://127.0.0.1:11434/healthz";
        }
        location / {
          return 404;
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
resource: kubernetes:core/v1:ConfigMap it.program
parent: plimsoll:index:OllamaServer it
replaceOnChanges:
  - data
after: []
inputs:
  apiVersion: v1
  data:
    ollama-adapter.js: <ollama-adapter.js>
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    namespace: ai
---
resource: kubernetes:core/v1:PersistentVolumeClaim it-models
parent: plimsoll:index:OllamaServer it
replaceOnChanges:
  - metadata.annotations["plimsoll/contents"]
after: []
inputs:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/contents: all-minilm,llama3.2:3b pool=gpu
      pulumi.com/skipAwait: 'true'
    labels:
      example.com/programme: payments
      plimsoll/workload: it
      tier: gold
    namespace: ai
  spec:
    accessModes:
      - ReadWriteMany
    resources:
      requests:
        storage: 20Gi
    storageClassName: shared
---
resource: kubernetes:core/v1:Service it
parent: plimsoll:index:OllamaServer it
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
        port: 11434
        protocol: TCP
        targetPort: 11434
    selector:
      plimsoll/workload: it
    type: ClusterIP
---
resource: kubernetes:core/v1:ServiceAccount it
parent: plimsoll:index:OllamaServer it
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
resource: kubernetes:core/v1:ServiceAccount it-download
parent: plimsoll:index:OllamaServer it
after: []
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-download
      example.com/programme: payments
      plimsoll/workload: it-download
      tier: gold
    name: it-download
    namespace: ai
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it
parent: plimsoll:index:OllamaServer it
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
    ingress:
      - from:
          - podSelector:
              matchLabels:
                plimsoll/workload: gateway
        ports:
          - port: 11434
            protocol: TCP
    podSelector:
      matchLabels:
        plimsoll/workload: it
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-download
parent: plimsoll:index:OllamaServer it
after: []
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-download
      example.com/programme: payments
      plimsoll/workload: it-download
      tier: gold
    name: it-download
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
          - port: 443
            protocol: TCP
        to:
          - ipBlock:
              cidr: 192.0.2.0/28
    podSelector:
      matchLabels:
        plimsoll/workload: it-download
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:policy/v1:PodDisruptionBudget it
parent: plimsoll:index:OllamaServer it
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
---
resource: kubernetes:resource.k8s.io/v1:ResourceClaimTemplate it-gpus
parent: plimsoll:index:OllamaServer it
replaceOnChanges:
  - spec
after: []
inputs:
  apiVersion: resource.k8s.io/v1
  kind: ResourceClaimTemplate
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it
      example.com/programme: payments
      plimsoll/workload: it
      tier: gold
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
