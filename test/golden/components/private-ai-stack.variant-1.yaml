outputs:
  name: it-gateway
  host: it-gateway.it.svc
  podLabels:
    plimsoll/workload: it-gateway
  deployment: kubernetes:apps/v1:Deployment it-gateway
  namespace: it
  gateway: it-gateway
---
resource: kubernetes:admissionregistration.k8s.io/v1:MutatingAdmissionPolicyBindingPatch it-claim-guard
parent: plimsoll:index:RegulatedNamespace it
retainOnDelete: true
after:
  - MutatingAdmissionPolicyPatch it-claim-guard
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata:
    annotations:
      pulumi.com/patchFieldManager: plimsoll-claim-guard
      pulumi.com/patchForce: 'true'
    name: plimsoll-claim-guard
  spec:
    paramRef:
      parameterNotFoundAction: Allow
      selector: {}
    policyName: plimsoll-claim-guard
---
resource: kubernetes:admissionregistration.k8s.io/v1:MutatingAdmissionPolicyPatch it-claim-guard
parent: plimsoll:index:RegulatedNamespace it
retainOnDelete: true
after: []
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata:
    annotations:
      pulumi.com/patchFieldManager: plimsoll-claim-guard
      pulumi.com/patchForce: 'true'
    name: plimsoll-claim-guard
  spec:
    failurePolicy: Ignore
    matchConditions:
      - expression: request.operation == 'DELETE' || !object.metadata.?labels[?'plimsoll/guards-volume-claims'].hasValue()
        name: ends-the-guard
      - expression: '!has(params.metadata.deletionTimestamp) && !params.metadata.?ownerReferences.orValue([]).exists(owner, owner.apiVersion == ''v1'' && owner.kind == ''Pod'')'
        name: claim-is-meant-to-last
    matchConstraints:
      objectSelector:
        matchLabels:
          plimsoll/guards-volume-claims: 'true'
      resourceRules:
        - apiGroups:
            - ''
          apiVersions:
            - v1
          operations:
            - UPDATE
          resourceNames:
            - plimsoll-claim-guard
          resources:
            - configmaps
    mutations:
      - applyConfiguration:
          expression: 'variables.mayGo ? Object{} : Object{metadata: Object.metadata{annotations: {''plimsoll/claims-found'': string(variables.listed)}}}'
        patchType: ApplyConfiguration
    paramKind:
      apiVersion: v1
      kind: PersistentVolumeClaim
    reinvocationPolicy: Never
    variables:
      - expression: 'request.operation == ''DELETE'' ? dyn(oldObject) : dyn(namespaceObject)'
        name: subject
      - expression: has(variables.subject.metadata.deletionTimestamp) || variables.subject.metadata.?annotations[?'plimsoll/delete-volume-claims'].orValue('') == 'true'
        name: mayGo
      - expression: 'request.operation == ''DELETE'' ? '''' : object.metadata.?annotations[?''plimsoll/claims-found''].orValue('''')'
        name: found
      - expression: 'variables.found == '''' ? string(params.metadata.name) : size(variables.found) < 3000 ? variables.found + '', '' + string(params.metadata.name) : variables.found.endsWith('' and more'') ? variables.found : variables.found + '' and more'''
        name: listed
---
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBindingPatch it-claim-guard
parent: plimsoll:index:RegulatedNamespace it
retainOnDelete: true
after:
  - ValidatingAdmissionPolicyPatch it-claim-guard
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata:
    annotations:
      pulumi.com/patchFieldManager: plimsoll-claim-guard
      pulumi.com/patchForce: 'true'
    name: plimsoll-claim-guard
  spec:
    paramRef:
      parameterNotFoundAction: Allow
      selector: {}
    policyName: plimsoll-claim-guard
    validationActions:
      - Deny
---
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyPatch it-claim-guard
parent: plimsoll:index:RegulatedNamespace it
retainOnDelete: true
after: []
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata:
    annotations:
      pulumi.com/patchFieldManager: plimsoll-claim-guard
      pulumi.com/patchForce: 'true'
    name: plimsoll-claim-guard
  spec:
    failurePolicy: Fail
    matchConditions:
      - expression: request.operation == 'DELETE' || !object.metadata.?labels[?'plimsoll/guards-volume-claims'].hasValue()
        name: ends-the-guard
      - expression: '!has(params.metadata.deletionTimestamp) && !params.metadata.?ownerReferences.orValue([]).exists(owner, owner.apiVersion == ''v1'' && owner.kind == ''Pod'')'
        name: claim-is-meant-to-last
    matchConstraints:
      objectSelector:
        matchLabels:
          plimsoll/guards-volume-claims: 'true'
      resourceRules:
        - apiGroups:
            - ''
          apiVersions:
            - v1
          operations:
            - UPDATE
          resourceNames:
            - plimsoll-claim-guard
          resources:
            - configmaps
        - apiGroups:
            - ''
          apiVersions:
            - v1
          operations:
            - DELETE
          resources:
            - namespaces
    paramKind:
      apiVersion: v1
      kind: PersistentVolumeClaim
    validations:
      - expression: variables.mayGo
        messageExpression: '''Volume claims and their data would go with this namespace, '' + variables.name + '': '' + (variables.found != '''' ? string(variables.found) : string(params.metadata.name) + '', and any others that kubectl get pvc lists'') + ''. To keep them, keep the namespace: a RegulatedNamespace has the argument retain. To delete them, first run: kubectl annotate namespace '' + variables.name + '' plimsoll/delete-volume-claims=true'''
    variables:
      - expression: 'request.operation == ''DELETE'' ? dyn(oldObject) : dyn(namespaceObject)'
        name: subject
      - expression: has(variables.subject.metadata.deletionTimestamp) || variables.subject.metadata.?annotations[?'plimsoll/delete-volume-claims'].orValue('') == 'true'
        name: mayGo
      - expression: 'request.operation == ''DELETE'' ? '''' : object.metadata.?annotations[?''plimsoll/claims-found''].orValue('''')'
        name: found
      - expression: string(variables.subject.metadata.name)
        name: name
---
resource: kubernetes:apps/v1:Deployment it-embed
parent: plimsoll:index:OllamaServer it-embed
after:
  - ConfigMap it-embed.mutual-tls
  - ConfigMapPatch it-claim-guard
  - Job it-embed-download
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - NetworkPolicy it-embed
  - PersistentVolumeClaim it-embed-models
  - ResourceQuota it
  - Service it-embed
  - ServiceAccount it-embed
inputs:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      plimsoll/recent-fields: spec.template.spec.initContainers[mutual-tls].restartPolicy, spec.template.spec.initContainers[adapter].restartPolicy, spec.template.spec.containers[app].lifecycle.preStop.sleep, spec.template.spec.volumes[plimsoll-identity].projected.sources[0].podCertificate, spec.template.spec.volumes[plimsoll-identity].projected.sources[1].clusterTrustBundle
      pulumi.com/timeoutSeconds: '1200'
    labels:
      app.kubernetes.io/name: it-embed
      plimsoll/workload: it-embed
    name: it-embed
    namespace: it
  spec:
    progressDeadlineSeconds: 1200
    replicas: 1
    selector:
      matchLabels:
        plimsoll/workload: it-embed
    strategy:
      type: Recreate
    template:
      metadata:
        labels:
          app.kubernetes.io/name: it-embed
          plimsoll/workload: it-embed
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
                      plimsoll/workload: it-embed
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
                value: '8192'
              - name: OLLAMA_HOST
                value: 127.0.0.1:11435
              - name: OLLAMA_KEEP_ALIVE
                value: '-1'
              - name: OLLAMA_MODELS
                value: /models
              - name: OLLAMA_NOPRUNE
                value: '1'
              - name: OLLAMA_NO_CLOUD
                value: '1'
              - name: OLLAMA_NUM_PARALLEL
                value: '1'
            image: ollama/ollama:0.40.18
            lifecycle:
              preStop:
                sleep:
                  seconds: 60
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
              limits:
                cpu: '4'
                memory: 8Gi
              requests:
                cpu: '4'
                memory: 8Gi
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
        hostUsers: false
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
          - args:
              - --port=11434
              - --ollama=127.0.0.1:11435
            command:
              - node
              - --max-semi-space-size=8
              - /opt/plimsoll/ollama-adapter.js
            image: registry.example.com/plimsoll-ollama-adapter:1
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
        serviceAccountName: it-embed
        terminationGracePeriodSeconds: 85
        tolerations:
          - key: gpu
            operator: Exists
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-embed
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-embed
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
              claimName: it-embed-models-auto
          - configMap:
              name: it-embed.mutual-tls-auto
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
resource: kubernetes:apps/v1:Deployment it-gateway
parent: plimsoll:index:InferenceGateway it-gateway
after:
  - ConfigMap it-gateway-usage
  - ConfigMap it-gateway.mutual-tls
  - ConfigMap it-gateway.program
  - ConfigMap it-gateway.settings
  - ConfigMapPatch it-claim-guard
  - Job it-gateway-key
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - NetworkPolicy it-gateway
  - NetworkPolicy it-gateway-egress
  - ResourceQuota it
  - RoleBinding it-gateway
  - Service it-gateway
  - ServiceAccount it-gateway
inputs:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      plimsoll/recent-fields: spec.template.spec.initContainers[mutual-tls].restartPolicy, spec.template.spec.containers[app].lifecycle.preStop.sleep, spec.template.spec.volumes[plimsoll-identity].projected.sources[0].podCertificate, spec.template.spec.volumes[plimsoll-identity].projected.sources[1].clusterTrustBundle
    labels:
      app.kubernetes.io/name: it-gateway
      plimsoll/workload: it-gateway
    name: it-gateway
    namespace: it
  spec:
    replicas: 2
    selector:
      matchLabels:
        plimsoll/workload: it-gateway
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 0
      type: RollingUpdate
    template:
      metadata:
        labels:
          app.kubernetes.io/name: it-gateway
          plimsoll/workload: it-gateway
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
                      plimsoll/workload: it-gateway
                  topologyKey: kubernetes.io/hostname
                weight: 100
        automountServiceAccountToken: true
        containers:
          - args:
              - --settings=/etc/plimsoll/gateway.json
              - --service-account=/var/run/secrets/kubernetes.io/serviceaccount
              - --credentials=/var/run/secrets/tools
            command:
              - node
              - --max-semi-space-size=8
              - /opt/plimsoll/gateway.js
            env:
              - name: PLIMSOLL_KEY
                valueFrom:
                  secretKeyRef:
                    key: key
                    name: it-gateway-key
            image: node:24.24.0-trixie-slim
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
                memory: 512Mi
              requests:
                cpu: 250m
                memory: 256Mi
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
              - mountPath: /opt/plimsoll
                name: program
              - mountPath: /etc/plimsoll
                name: settings
              - mountPath: /var/run/secrets/plimsoll
                name: plimsoll-identity
                readOnly: true
        enableServiceLinks: false
        hostUsers: false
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
                value: 15000=it-embed.it.svc:11434
              - name: POD_PORTS
                value: 14140 8080 14141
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
        serviceAccountName: it-gateway
        terminationGracePeriodSeconds: 150
        tolerations:
          - key: gpu
            operator: Exists
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-gateway
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-gateway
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
              name: it-gateway.mutual-tls-auto
            name: mutual-tls
          - configMap:
              name: it-gateway.program-auto
            name: program
          - configMap:
              name: it-gateway.settings-auto
            name: settings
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
resource: kubernetes:batch/v1:Job it-embed-download
parent: plimsoll:index:OllamaServer it-embed
deleteBeforeReplace: true
replaceOnChanges:
  - spec
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - NetworkPolicy it-embed-download
  - PersistentVolumeClaim it-embed-models
  - ResourceQuota it
  - ServiceAccount it-embed-download
inputs:
  apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      plimsoll/recent-fields: spec.template.spec.initContainers[ollama].restartPolicy
      pulumi.com/replaceUnready: 'true'
      pulumi.com/timeoutSeconds: '7200'
    labels:
      app.kubernetes.io/name: it-embed-download
      plimsoll/workload: it-embed-download
    namespace: it
  spec:
    activeDeadlineSeconds: 7200
    backoffLimit: 2
    podReplacementPolicy: Failed
    template:
      metadata:
        labels:
          app.kubernetes.io/name: it-embed-download
          plimsoll/workload: it-embed-download
      spec:
        affinity:
          podAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      plimsoll/workload: it-embed
                  topologyKey: kubernetes.io/hostname
                weight: 100
        automountServiceAccountToken: false
        containers:
          - command:
              - /bin/sh
              - -ec
              - for model; do ollama pull "$model" >/dev/null; done
              - pull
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
            image: ollama/ollama:0.40.18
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
        initContainers:
          - command:
              - ollama
              - serve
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
            image: ollama/ollama:0.40.18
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
        serviceAccountName: it-embed-download
        terminationGracePeriodSeconds: 30
        tolerations:
          - key: gpu
            operator: Exists
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-embed-download
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-embed-download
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
              claimName: it-embed-models-auto
---
resource: kubernetes:batch/v1:Job it-gateway-key
parent: plimsoll:index:InferenceGateway it-gateway
deleteBeforeReplace: true
replaceOnChanges:
  - spec
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - NetworkPolicy it-gateway-key
  - NetworkPolicy it-gateway-key-egress
  - ResourceQuota it
  - RoleBinding it-gateway-key
  - ServiceAccount it-gateway-key
inputs:
  apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      pulumi.com/replaceUnready: 'true'
      pulumi.com/timeoutSeconds: '600'
    labels:
      app.kubernetes.io/name: it-gateway-key
      plimsoll/workload: it-gateway-key
    namespace: it
  spec:
    activeDeadlineSeconds: 600
    backoffLimit: 2
    podReplacementPolicy: Failed
    template:
      metadata:
        labels:
          app.kubernetes.io/name: it-gateway-key
          plimsoll/workload: it-gateway-key
      spec:
        affinity:
          podAntiAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      plimsoll/workload: it-gateway-key
                  topologyKey: kubernetes.io/hostname
                weight: 100
        automountServiceAccountToken: true
        containers:
          - args:
              - --service-account=/var/run/secrets/kubernetes.io/serviceaccount
              - --namespace
              - it
              - --name
              - it-gateway-key
            command:
              - node
              - --max-semi-space-size=8
              - /opt/plimsoll/key-maker.js
            image: registry.example.com/plimsoll-key-maker:1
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
        serviceAccountName: it-gateway-key
        terminationGracePeriodSeconds: 30
        tolerations:
          - key: gpu
            operator: Exists
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-gateway-key
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-gateway-key
            maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: ScheduleAnyway
        volumes:
          - emptyDir:
              sizeLimit: 1Gi
            name: tmp-app
---
resource: kubernetes:core/v1:ConfigMap it-embed.mutual-tls
parent: plimsoll:index:OllamaServer it-embed
replaceOnChanges:
  - data
  - stringData
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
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
        "~^11434 spiffe://prod\.example\.com/ns/it/sa/it-gateway (?:POST) /v1/chat/completions\z" allowed;
        "~^11434 spiffe://prod\.example\.com/ns/it/sa/it-gateway (?:POST) /v1/completions\z" allowed;
        "~^11434 spiffe://prod\.example\.com/ns/it/sa/it-gateway (?:POST) /v1/embeddings\z" allowed;
        "~^11434 spiffe://prod\.example\.com/ns/it/sa/it-gateway (?:GET) /v1/models\z" allowed;
        "~^11434 spiffe://prod\.example\.com/ns/it/sa/it-gateway " refused-route;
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
    labels:
      app.kubernetes.io/name: it-embed
      plimsoll/workload: it-embed
    namespace: it
---
resource: kubernetes:core/v1:ConfigMap it-gateway-usage
parent: plimsoll:index:InferenceGateway it-gateway
ignoreChanges:
  - data
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: it-gateway-usage
    namespace: it
---
resource: kubernetes:core/v1:ConfigMap it-gateway.mutual-tls
parent: plimsoll:index:InferenceGateway it-gateway
replaceOnChanges:
  - data
  - stringData
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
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
        set $peer it-embed.it.svc:11434;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-embed.it.svc;
        grpc_ssl_name it-embed.it.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-15000-grpc;
          }
          proxy_pass https://call-15000;
        }
      }
  immutable: true
  kind: ConfigMap
  metadata:
    labels:
      app.kubernetes.io/name: it-gateway
      plimsoll/workload: it-gateway
    namespace: it
---
resource: kubernetes:core/v1:ConfigMap it-gateway.program
parent: plimsoll:index:InferenceGateway it-gateway
replaceOnChanges:
  - data
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: v1
  data:
    gateway.js: <gateway.js>
  immutable: true
  kind: ConfigMap
  metadata:
    namespace: it
---
resource: kubernetes:core/v1:ConfigMap it-gateway.settings
parent: plimsoll:index:InferenceGateway it-gateway
replaceOnChanges:
  - data
  - stringData
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: v1
  data:
    gateway.json: |-
      {
        "name": "it-gateway",
        "namespace": "it",
        "maxRequestBytes": 4194304,
        "approvalSeconds": 3600,
        "auditPrompts": false,
        "idleTimeoutSeconds": 600,
        "memoryLimitBytes": 536870912,
        "models": {
          "embed": {
            "port": 15000,
            "engine": "ollama",
            "servedAs": "all-minilm"
          }
        },
        "toolServers": {},
        "callers": []
      }
  immutable: true
  kind: ConfigMap
  metadata:
    labels:
      app.kubernetes.io/name: it-gateway
      plimsoll/workload: it-gateway
    namespace: it
---
resource: kubernetes:core/v1:ConfigMapPatch it-claim-guard
parent: plimsoll:index:RegulatedNamespace it
after:
  - LimitRange it
  - MutatingAdmissionPolicyBindingPatch it-claim-guard
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - ValidatingAdmissionPolicyBindingPatch it-claim-guard
inputs:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      pulumi.com/patchFieldManager: plimsoll-claim-guard
      pulumi.com/patchForce: 'true'
    labels:
      plimsoll/guards-volume-claims: 'true'
    name: plimsoll-claim-guard
    namespace: it
---
resource: kubernetes:core/v1:LimitRange it
parent: plimsoll:index:RegulatedNamespace it
deletedWith: kubernetes:core/v1:Namespace it
after:
  - Namespace it
inputs:
  apiVersion: v1
  kind: LimitRange
  metadata:
    name: container-defaults
    namespace: it
  spec:
    limits:
      - default:
          cpu: 500m
          memory: 512Mi
        defaultRequest:
          cpu: 100m
          memory: 128Mi
        type: Container
---
resource: kubernetes:core/v1:Namespace it
parent: plimsoll:index:RegulatedNamespace it
after: []
inputs:
  apiVersion: v1
  kind: Namespace
  metadata:
    labels:
      plimsoll/business-service: research
      plimsoll/criticality: important
      plimsoll/data-classification: confidential
      plimsoll/guards-volume-claims: 'true'
      plimsoll/owner: ai-platform
      pod-security.kubernetes.io/audit: restricted
      pod-security.kubernetes.io/audit-version: latest
      pod-security.kubernetes.io/enforce: restricted
      pod-security.kubernetes.io/enforce-version: v1.37
      pod-security.kubernetes.io/warn: restricted
      pod-security.kubernetes.io/warn-version: latest
    name: it
---
resource: kubernetes:core/v1:PersistentVolumeClaim it-embed-models
parent: plimsoll:index:OllamaServer it-embed
replaceOnChanges:
  - metadata.annotations["plimsoll/contents"]
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      plimsoll/contents: all-minilm pool=gpu
      pulumi.com/skipAwait: 'true'
    labels:
      plimsoll/workload: it-embed
    namespace: it
  spec:
    accessModes:
      - ReadWriteOnce
    resources:
      requests:
        storage: 20Gi
---
resource: kubernetes:core/v1:ResourceQuota it
parent: plimsoll:index:RegulatedNamespace it
deletedWith: kubernetes:core/v1:Namespace it
after:
  - Namespace it
inputs:
  apiVersion: v1
  kind: ResourceQuota
  metadata:
    name: quota
    namespace: it
  spec:
    hard:
      pods: '100'
      requests.cpu: '128'
      requests.memory: 1Ti
      requests.storage: 10Ti
---
resource: kubernetes:core/v1:Service it-embed
parent: plimsoll:index:OllamaServer it-embed
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      pulumi.com/waitFor: jsonpath={.spec.clusterIP}
    labels:
      app.kubernetes.io/name: it-embed
      plimsoll/workload: it-embed
    name: it-embed
    namespace: it
  spec:
    ports:
      - name: http
        port: 11434
        protocol: TCP
        targetPort: 11434
    selector:
      plimsoll/workload: it-embed
    type: ClusterIP
---
resource: kubernetes:core/v1:Service it-gateway
parent: plimsoll:index:InferenceGateway it-gateway
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      pulumi.com/waitFor: jsonpath={.spec.clusterIP}
    labels:
      app.kubernetes.io/name: it-gateway
      plimsoll/workload: it-gateway
    name: it-gateway
    namespace: it
  spec:
    ports:
      - name: http
        port: 8080
        protocol: TCP
        targetPort: 8080
    selector:
      plimsoll/workload: it-gateway
    type: ClusterIP
---
resource: kubernetes:core/v1:ServiceAccount it-embed
parent: plimsoll:index:OllamaServer it-embed
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    labels:
      app.kubernetes.io/name: it-embed
      plimsoll/workload: it-embed
    name: it-embed
    namespace: it
---
resource: kubernetes:core/v1:ServiceAccount it-embed-download
parent: plimsoll:index:OllamaServer it-embed
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    labels:
      app.kubernetes.io/name: it-embed-download
      plimsoll/workload: it-embed-download
    name: it-embed-download
    namespace: it
---
resource: kubernetes:core/v1:ServiceAccount it-gateway
parent: plimsoll:index:InferenceGateway it-gateway
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    labels:
      app.kubernetes.io/name: it-gateway
      plimsoll/workload: it-gateway
    name: it-gateway
    namespace: it
---
resource: kubernetes:core/v1:ServiceAccount it-gateway-key
parent: plimsoll:index:InferenceGateway it-gateway
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    labels:
      app.kubernetes.io/name: it-gateway-key
      plimsoll/workload: it-gateway-key
    name: it-gateway-key
    namespace: it
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-allow-dns
parent: plimsoll:index:RegulatedNamespace it
deletedWith: kubernetes:core/v1:Namespace it
after:
  - Namespace it
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    name: allow-dns
    namespace: it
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
    podSelector: {}
    policyTypes:
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-default-deny
parent: plimsoll:index:RegulatedNamespace it
deletedWith: kubernetes:core/v1:Namespace it
after:
  - Namespace it
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    name: default-deny
    namespace: it
  spec:
    podSelector: {}
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-embed
parent: plimsoll:index:OllamaServer it-embed
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    labels:
      app.kubernetes.io/name: it-embed
      plimsoll/workload: it-embed
    name: it-embed
    namespace: it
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
                plimsoll/workload: it-gateway
        ports:
          - port: 11434
            protocol: TCP
    podSelector:
      matchLabels:
        plimsoll/workload: it-embed
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-embed-download
parent: plimsoll:index:OllamaServer it-embed
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    labels:
      app.kubernetes.io/name: it-embed-download
      plimsoll/workload: it-embed-download
    name: it-embed-download
    namespace: it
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
        plimsoll/workload: it-embed-download
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-gateway
parent: plimsoll:index:InferenceGateway it-gateway
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    labels:
      app.kubernetes.io/name: it-gateway
      plimsoll/workload: it-gateway
    name: it-gateway
    namespace: it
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
          - port: 11434
            protocol: TCP
        to:
          - podSelector:
              matchLabels:
                plimsoll/workload: it-embed
    podSelector:
      matchLabels:
        plimsoll/workload: it-gateway
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-gateway-egress
parent: plimsoll:index:InferenceGateway it-gateway
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    name: it-gateway-egress
    namespace: it
  spec:
    egress:
      - ports:
          - port: 443
            protocol: TCP
          - port: 6443
            protocol: TCP
    podSelector:
      matchLabels:
        plimsoll/workload: it-gateway
    policyTypes:
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-gateway-key
parent: plimsoll:index:InferenceGateway it-gateway
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    labels:
      app.kubernetes.io/name: it-gateway-key
      plimsoll/workload: it-gateway-key
    name: it-gateway-key
    namespace: it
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
        plimsoll/workload: it-gateway-key
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-gateway-key-egress
parent: plimsoll:index:InferenceGateway it-gateway
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    name: it-gateway-key-egress
    namespace: it
  spec:
    egress:
      - ports:
          - port: 443
            protocol: TCP
          - port: 6443
            protocol: TCP
    podSelector:
      matchLabels:
        plimsoll/workload: it-gateway-key
    policyTypes:
      - Egress
---
resource: kubernetes:policy/v1:PodDisruptionBudget it-embed
parent: plimsoll:index:OllamaServer it-embed
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    labels:
      app.kubernetes.io/name: it-embed
      plimsoll/workload: it-embed
    name: it-embed
    namespace: it
  spec:
    maxUnavailable: 1
    selector:
      matchLabels:
        plimsoll/workload: it-embed
    unhealthyPodEvictionPolicy: AlwaysAllow
---
resource: kubernetes:policy/v1:PodDisruptionBudget it-gateway
parent: plimsoll:index:InferenceGateway it-gateway
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    labels:
      app.kubernetes.io/name: it-gateway
      plimsoll/workload: it-gateway
    name: it-gateway
    namespace: it
  spec:
    maxUnavailable: 1
    selector:
      matchLabels:
        plimsoll/workload: it-gateway
    unhealthyPodEvictionPolicy: AlwaysAllow
---
resource: kubernetes:rbac.authorization.k8s.io/v1:Role it-gateway
parent: plimsoll:index:InferenceGateway it-gateway
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    name: plimsoll:it-gateway
    namespace: it
  rules:
    - apiGroups:
        - ''
      resourceNames:
        - it-gateway-usage
      resources:
        - configmaps
      verbs:
        - get
        - update
---
resource: kubernetes:rbac.authorization.k8s.io/v1:Role it-gateway-key
parent: plimsoll:index:InferenceGateway it-gateway
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    name: plimsoll:it-gateway-key
    namespace: it
  rules:
    - apiGroups:
        - ''
      resourceNames:
        - it-gateway-key
      resources:
        - secrets
      verbs:
        - create
        - patch
    - apiGroups:
        - ''
      resourceNames:
        - it-gateway-key
      resources:
        - serviceaccounts
      verbs:
        - get
---
resource: kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it-gateway
parent: plimsoll:index:InferenceGateway it-gateway
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - Role it-gateway
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    name: plimsoll:it-gateway
    namespace: it
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:it-gateway
  subjects:
    - kind: ServiceAccount
      name: it-gateway
      namespace: it
---
resource: kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it-gateway-key
parent: plimsoll:index:InferenceGateway it-gateway
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - Role it-gateway-key
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    name: plimsoll:it-gateway-key
    namespace: it
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:it-gateway-key
  subjects:
    - kind: ServiceAccount
      name: it-gateway-key
      namespace: it
---
resource: plimsoll:index:InferenceGateway it-gateway
parent: plimsoll:index:PrivateAiStack it
after: []
---
resource: plimsoll:index:OllamaServer it-embed
parent: plimsoll:index:PrivateAiStack it
after: []
---
resource: plimsoll:index:RegulatedNamespace it
parent: plimsoll:index:PrivateAiStack it
after: []
