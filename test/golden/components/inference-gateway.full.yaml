outputs:
  name: it
  host: it.ai.svc
  podLabels:
    plimsoll/workload: it
  deployment: kubernetes:apps/v1:Deployment it
---
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBindingPatch it-approvals
parent: plimsoll:index:InferenceGateway it
retainOnDelete: true
ignoreChanges:
  - metadata.labels
  - metadata.annotations
after:
  - ValidatingAdmissionPolicyPatch it-approvals
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/patchFieldManager: plimsoll-gateway
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
    name: toolapprovals.plimsoll.internal
  spec:
    policyName: toolapprovals.plimsoll.internal
    validationActions:
      - Deny
---
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyPatch it-approvals
parent: plimsoll:index:InferenceGateway it
retainOnDelete: true
ignoreChanges:
  - metadata.labels
  - metadata.annotations
after: []
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/patchFieldManager: plimsoll-gateway
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
    name: toolapprovals.plimsoll.internal
  spec:
    failurePolicy: Fail
    matchConstraints:
      resourceRules:
        - apiGroups:
            - plimsoll.internal
          apiVersions:
            - '*'
          operations:
            - CREATE
            - UPDATE
          resources:
            - toolapprovals
            - toolapprovals/status
    validations:
      - expression: '!variables.isNew || (variables.isGateway && !has(object.decision))'
        message: Only the gateway asks for an approval, and it decides nothing.
      - expression: variables.isNew || (object.spec == oldObject.spec && object.metadata.?labels == oldObject.metadata.?labels)
        message: What was asked for cannot be changed.
      - expression: '!variables.decides || !has(oldObject.decision)'
        message: A decision is final.
      - expression: '!variables.decides || !variables.user.startsWith(''system:serviceaccount:'')'
        message: A person must decide. A service account, which every agent is, cannot.
      - expression: '!variables.decides || object.?decision.?by.orValue('''') == variables.user'
        message: decision.by must be your own user name.
      - expression: '!variables.spends || (variables.isGateway && !oldObject.?status.?usedAt.hasValue())'
        message: Only the gateway uses an approval, and only once.
    variables:
      - expression: request.userInfo.username
        name: user
      - expression: variables.user == 'system:serviceaccount:' + request.namespace + ':' + object.spec.gateway
        name: isGateway
      - expression: oldObject == null
        name: isNew
      - expression: '!variables.isNew && object.?decision != oldObject.?decision'
        name: decides
      - expression: '!variables.isNew && object.?status.?usedAt != oldObject.?status.?usedAt'
        name: spends
---
resource: kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinitionPatch it-approvals
parent: plimsoll:index:InferenceGateway it
retainOnDelete: true
ignoreChanges:
  - metadata.labels
  - metadata.annotations
after:
  - ValidatingAdmissionPolicyBindingPatch it-approvals
inputs:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/patchFieldManager: plimsoll-gateway
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
    name: toolapprovals.plimsoll.internal
  spec:
    group: plimsoll.internal
    names:
      kind: ToolApproval
      plural: toolapprovals
      singular: toolapproval
    scope: Namespaced
    versions:
      - additionalPrinterColumns:
          - jsonPath: .spec.agent
            name: Agent
            type: string
          - jsonPath: .spec.tool
            name: Tool
            type: string
          - jsonPath: .decision.verdict
            name: Verdict
            type: string
          - jsonPath: .status.usedAt
            name: Used
            type: string
          - jsonPath: .spec.expiresAt
            name: Expires
            type: string
        name: v1
        schema:
          openAPIV3Schema:
            description: A person's leave for one call of a tool by an agent.
            properties:
              decision:
                properties:
                  by:
                    type: string
                  reason:
                    maxLength: 1000
                    type: string
                  verdict:
                    enum:
                      - approved
                      - denied
                    type: string
                required:
                  - verdict
                  - by
                type: object
              spec:
                properties:
                  agent:
                    type: string
                  arguments:
                    type: string
                  expiresAt:
                    format: date-time
                    type: string
                  gateway:
                    type: string
                  server:
                    type: string
                  tool:
                    type: string
                required:
                  - gateway
                  - agent
                  - server
                  - tool
                  - arguments
                  - expiresAt
                type: object
              status:
                properties:
                  usedAt:
                    format: date-time
                    type: string
                type: object
            required:
              - spec
            type: object
        served: true
        storage: true
        subresources:
          status: {}
---
resource: kubernetes:apps/v1:Deployment it
parent: plimsoll:index:InferenceGateway it
after:
  - ConfigMap it-usage
  - ConfigMap it.mutual-tls
  - ConfigMap it.settings
  - CustomResourceDefinitionPatch it-approvals
  - Job it-key
  - NetworkPolicy it
  - NetworkPolicy it-egress
  - RoleBinding it
  - Secret it.keys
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
    replicas: 3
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
        automountServiceAccountToken: true
        containers:
          - args:
              - --settings=/etc/plimsoll/gateway.json
              - --service-account=/var/run/secrets/kubernetes.io/serviceaccount
              - --credentials=/var/run/secrets/tools
              - --key-hashes=/var/run/secrets/keys/hashes.json
            command:
              - node
              - --max-semi-space-size=8
              - /opt/plimsoll/gateway.js
            env:
              - name: PLIMSOLL_KEY
                valueFrom:
                  secretKeyRef:
                    key: key
                    name: it-key
            image: registry.example.com/own:1
            lifecycle:
              preStop:
                sleep:
                  seconds: 10
            livenessProbe:
              failureThreshold: 6
              httpGet:
                path: /healthz
                port: 9090
                scheme: HTTP
              timeoutSeconds: 5
            name: app
            ports:
              - containerPort: 8080
                name: http
                protocol: TCP
              - containerPort: 8443
                name: keys
                protocol: TCP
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
                cpu: '1'
                memory: 1Gi
              requests:
                cpu: '1'
                memory: 1Gi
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
              - mountPath: /etc/plimsoll
                name: settings
              - mountPath: /var/run/secrets/keys
                name: keys
              - mountPath: /var/run/secrets/tools/tickets
                name: tools-tickets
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
                value: 15000=small.models.svc:11434 15001=tickets.itsm.svc:9000
              - name: POD_PORTS
                value: 14140 8080 14141 8443 14142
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
          runAsUser: 65532
          seccompProfile:
            type: RuntimeDefault
        serviceAccountName: it
        terminationGracePeriodSeconds: 150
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
          - name: keys
            secret:
              defaultMode: 288
              secretName: it.keys-auto
          - configMap:
              name: it.mutual-tls-auto
            name: mutual-tls
          - configMap:
              name: it.settings-auto
            name: settings
          - name: tools-tickets
            secret:
              defaultMode: 288
              secretName: tickets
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
resource: kubernetes:batch/v1:Job it-key
parent: plimsoll:index:InferenceGateway it
deleteBeforeReplace: true
replaceOnChanges:
  - spec
after:
  - NetworkPolicy it-key
  - NetworkPolicy it-key-egress
  - RoleBinding it-key
  - ServiceAccount it-key
inputs:
  apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/replaceUnready: 'true'
      pulumi.com/timeoutSeconds: '600'
    labels:
      app.kubernetes.io/name: it-key
      example.com/programme: payments
      plimsoll/workload: it-key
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
        labels:
          app.kubernetes.io/name: it-key
          example.com/programme: payments
          plimsoll/workload: it-key
          tier: gold
      spec:
        affinity:
          podAntiAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      plimsoll/workload: it-key
                  topologyKey: kubernetes.io/hostname
                weight: 100
        automountServiceAccountToken: true
        containers:
          - args:
              - --service-account=/var/run/secrets/kubernetes.io/serviceaccount
              - --namespace
              - ai
              - --name
              - it-key
            command:
              - node
              - --max-semi-space-size=8
              - /opt/plimsoll/key-maker.js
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
        hostUsers: false
        imagePullSecrets:
          - name: registry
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
        serviceAccountName: it-key
        terminationGracePeriodSeconds: 30
        tolerations:
          - key: gpu
            operator: Exists
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-key
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-key
            maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: ScheduleAnyway
        volumes:
          - emptyDir:
              sizeLimit: 1Gi
            name: tmp-app
---
resource: kubernetes:core/v1:ConfigMap it-usage
parent: plimsoll:index:InferenceGateway it
ignoreChanges:
  - data
after: []
inputs:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: it-usage
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it.mutual-tls
parent: plimsoll:index:InferenceGateway it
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
        "~^8080 spiffe://prod\.example\.com/ns/web/sa/portal " allowed;
        default refused-caller;
      }
      map $proxy_protocol_server_port $without_certificate {
        8443 left-to-application;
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
      upstream app-8080 {
        server 127.0.0.1:8080 max_fails=0;
        keepalive 64;
        keepalive_timeout 1s;
      }
      upstream app-8080-grpc {
        server 127.0.0.1:8080 max_fails=0;
        keepalive 64;
        keepalive_timeout 1s;
      }
      server {
        listen unix:8080.sock ssl proxy_protocol backlog=4096;
        access_log /dev/stdout inbound;
        include inbound.conf;
        include callers.conf;
        proxy_set_header Host $http_host;
        location / {
          if ($is_grpc) {
            grpc_pass grpc://app-8080-grpc;
          }
          proxy_pass http://app-8080;
        }
      }
      server {
        listen unix:14141.sock proxy_protocol backlog=4096;
        error_log stderr crit;
        proxy_method GET;
        proxy_pass_request_headers off;
        proxy_pass_request_body off;
        proxy_set_header Content-Length "";
        proxy_set_header Host 127.0.0.1:8080;
        proxy_set_header User-Agent kube-probe;
        proxy_hide_header Location;
        location / {
          return 404;
        }
      }
      upstream app-8443 {
        server 127.0.0.1:8443 max_fails=0;
        keepalive 64;
        keepalive_timeout 1s;
      }
      upstream app-8443-grpc {
        server 127.0.0.1:8443 max_fails=0;
        keepalive 64;
        keepalive_timeout 1s;
      }
      server {
        listen unix:8443.sock ssl proxy_protocol backlog=4096;
        access_log /dev/stdout inbound;
        include inbound.conf;
        proxy_set_header Host $http_host;
        location / {
          if ($is_grpc) {
            grpc_pass grpc://app-8443-grpc;
          }
          proxy_pass http://app-8443;
        }
      }
      server {
        listen unix:14142.sock proxy_protocol backlog=4096;
        error_log stderr crit;
        proxy_method GET;
        proxy_pass_request_headers off;
        proxy_pass_request_body off;
        proxy_set_header Content-Length "";
        proxy_set_header Host 127.0.0.1:8443;
        proxy_set_header User-Agent kube-probe;
        proxy_hide_header Location;
        location / {
          return 404;
        }
      }
      upstream call-15000 {
        server unix:../dial-15000.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-15000-grpc {
        server unix:../dial-15000.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:15000.sock proxy_protocol backlog=4096;
        set $peer small.models.svc:11434;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name small.models.svc;
        grpc_ssl_name small.models.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-15000-grpc;
          }
          proxy_pass https://call-15000;
        }
      }
      upstream call-15001 {
        server unix:../dial-15001.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-15001-grpc {
        server unix:../dial-15001.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:15001.sock proxy_protocol backlog=4096;
        set $peer tickets.itsm.svc:9000;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name tickets.itsm.svc;
        grpc_ssl_name tickets.itsm.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-15001-grpc;
          }
          proxy_pass https://call-15001;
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
resource: kubernetes:core/v1:ConfigMap it.settings
parent: plimsoll:index:InferenceGateway it
replaceOnChanges:
  - data
  - stringData
after: []
inputs:
  apiVersion: v1
  data:
    gateway.json: |-
      {
        "name": "it",
        "namespace": "ai",
        "maxRequestBytes": 65536,
        "approvalSeconds": 600,
        "auditPrompts": true,
        "idleTimeoutSeconds": 900,
        "memoryLimitBytes": 1073741824,
        "models": {
          "chat": {
            "port": 15000,
            "engine": "ollama",
            "servedAs": "llama3.2:3b"
          }
        },
        "toolServers": {
          "tickets": {
            "url": "http://127.0.0.1:15001/tools",
            "credential": {
              "key": "token",
              "header": "X-Api-Key"
            }
          },
          "wiki": {
            "url": "https://wiki.example.com/mcp",
            "caCertificate": "-----BEGIN CERTIFICATE-----\nMIIBAjCBtaADAgECAhQxDtjGhnonPthMN7iXVbrCPJHDKDAFBgMrZXAwFzEVMBMG\nA1UEAwwMUm9vdCB0byAyMDM2MB4XDTI2MTIyNTA4MzgyOVoXDTM2MDYzMDA4Mzgy\nOVowFzEVMBMGA1UEAwwMUm9vdCB0byAyMDM2MCowBQYDK2VwAyEAAfsSP9sbL3Cr\nMde4YCNVQLNXv7PXjc5RPCV3g5icUo6jEzARMA8GA1UdEwEB/wQFMAMBAf8wBQYD\nK2VwA0EARWPgyvux5TmaeIjERjjnFv0Z1dgnW6uPB6WI2mDdQir8u+wMGAST+P+0\npjR0FvSOCgYhMUuz/R+zJpJiE9yrCw==\n-----END CERTIFICATE-----\n"
          }
        },
        "callers": [
          {
            "name": "web/portal",
            "spiffeId": "spiffe://prod.example.com/ns/web/sa/portal",
            "models": [
              "chat"
            ],
            "requestsPerMinute": 60,
            "tokensPerDay": 100000,
            "maxOutputTokens": 2048,
            "tools": [
              {
                "server": "tickets",
                "tool": "close",
                "needsApproval": true,
                "callsPerHour": 10
              }
            ]
          },
          {
            "name": "key:reports",
            "tools": [],
            "models": [
              "chat"
            ],
            "requestsPerMinute": 60,
            "tokensPerDay": 100000,
            "maxOutputTokens": 2048
          }
        ]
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
resource: kubernetes:core/v1:Secret it.keys
parent: plimsoll:index:InferenceGateway it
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
      hashes.json: '{"b5a8af7a16375760bc42e58518ed0ade8f5174f006d20ff5e24df5d725a2facb":"key:reports"}'
---
resource: kubernetes:core/v1:Service it
parent: plimsoll:index:InferenceGateway it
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
        port: 8080
        protocol: TCP
        targetPort: 8080
      - name: keys
        port: 8443
        protocol: TCP
        targetPort: 8443
      - name: metrics
        port: 9090
        protocol: TCP
        targetPort: 9090
    selector:
      plimsoll/workload: it
    type: ClusterIP
---
resource: kubernetes:core/v1:ServiceAccount it
parent: plimsoll:index:InferenceGateway it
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
resource: kubernetes:core/v1:ServiceAccount it-key
parent: plimsoll:index:InferenceGateway it
after: []
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-key
      example.com/programme: payments
      plimsoll/workload: it-key
      tier: gold
    name: it-key
    namespace: ai
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it
parent: plimsoll:index:InferenceGateway it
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
          - port: 443
            protocol: TCP
        to:
          - ipBlock:
              cidr: 192.0.2.0/28
      - ports:
          - port: 11434
            protocol: TCP
        to:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: models
            podSelector:
              matchLabels:
                plimsoll/workload: small
      - ports:
          - port: 9000
            protocol: TCP
        to:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: itsm
            podSelector:
              matchLabels:
                plimsoll/workload: tickets
    ingress:
      - from:
          - ipBlock:
              cidr: 10.20.0.0/28
        ports:
          - port: 8443
            protocol: TCP
      - from:
          - podSelector:
              matchLabels:
                plimsoll/workload: nginx
        ports:
          - port: 8443
            protocol: TCP
      - from:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: monitoring
            podSelector:
              matchLabels:
                app: prometheus
        ports:
          - port: 9090
            protocol: TCP
      - from:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: web
            podSelector:
              matchLabels:
                plimsoll/workload: portal
        ports:
          - port: 8080
            protocol: TCP
    podSelector:
      matchLabels:
        plimsoll/workload: it
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-egress
parent: plimsoll:index:InferenceGateway it
after: []
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: it-egress
    namespace: ai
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
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-key
parent: plimsoll:index:InferenceGateway it
after: []
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-key
      example.com/programme: payments
      plimsoll/workload: it-key
      tier: gold
    name: it-key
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
    podSelector:
      matchLabels:
        plimsoll/workload: it-key
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-key-egress
parent: plimsoll:index:InferenceGateway it
after: []
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: it-key-egress
    namespace: ai
  spec:
    egress:
      - ports:
          - port: 443
            protocol: TCP
          - port: 6443
            protocol: TCP
    podSelector:
      matchLabels:
        plimsoll/workload: it-key
    policyTypes:
      - Egress
---
resource: kubernetes:policy/v1:PodDisruptionBudget it
parent: plimsoll:index:InferenceGateway it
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
resource: kubernetes:rbac.authorization.k8s.io/v1:Role it
parent: plimsoll:index:InferenceGateway it
after: []
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it
    namespace: ai
  rules:
    - apiGroups:
        - ''
      resourceNames:
        - it-usage
      resources:
        - configmaps
      verbs:
        - get
        - update
    - apiGroups:
        - plimsoll.internal
      resources:
        - toolapprovals
      verbs:
        - list
        - create
        - delete
    - apiGroups:
        - plimsoll.internal
      resources:
        - toolapprovals/status
      verbs:
        - update
---
resource: kubernetes:rbac.authorization.k8s.io/v1:Role it-approvers
parent: plimsoll:index:InferenceGateway it
after: []
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it:approvers
    namespace: ai
  rules:
    - apiGroups:
        - plimsoll.internal
      resources:
        - toolapprovals
      verbs:
        - get
        - list
        - watch
        - patch
---
resource: kubernetes:rbac.authorization.k8s.io/v1:Role it-key
parent: plimsoll:index:InferenceGateway it
after: []
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it-key
    namespace: ai
  rules:
    - apiGroups:
        - ''
      resourceNames:
        - it-key
      resources:
        - secrets
      verbs:
        - create
        - patch
    - apiGroups:
        - ''
      resourceNames:
        - it-key
      resources:
        - serviceaccounts
      verbs:
        - get
---
resource: kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it
parent: plimsoll:index:InferenceGateway it
after:
  - Role it
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it
    namespace: ai
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:it
  subjects:
    - kind: ServiceAccount
      name: it
      namespace: ai
---
resource: kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it-approvers
parent: plimsoll:index:InferenceGateway it
after:
  - Role it-approvers
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it:approvers
    namespace: ai
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:it:approvers
  subjects:
    - apiGroup: rbac.authorization.k8s.io
      kind: Group
      name: risk-officers
---
resource: kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it-key
parent: plimsoll:index:InferenceGateway it
after:
  - Role it-key
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it-key
    namespace: ai
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:it-key
  subjects:
    - kind: ServiceAccount
      name: it-key
      namespace: ai
