outputs:
  name: it
  host: it.ai.svc
  podLabels:
    plimsoll/workload: it
  statefulSet: kubernetes:apps/v1:StatefulSet it
---
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBindingPatch it-changes
parent: plimsoll:index:QdrantCluster it
retainOnDelete: true
after:
  - ValidatingAdmissionPolicyPatch it-changes
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/patchFieldManager: plimsoll-qdrant
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
      plimsoll/guards-data-in: ai
    name: it.ai.changes.qdrant.plimsoll
  spec:
    matchResources:
      namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: ai
      resourceRules:
        - apiGroups:
            - '*'
          apiVersions:
            - '*'
          operations:
            - '*'
          resourceNames:
            - it
            - it-ledger
            - it-history
          resources:
            - '*/*'
    policyName: changes.qdrant.plimsoll
    validationActions:
      - Deny
---
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBindingPatch it-namespace
parent: plimsoll:index:QdrantCluster it
retainOnDelete: true
after:
  - ValidatingAdmissionPolicyPatch it-namespace
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/patchFieldManager: plimsoll-qdrant
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
      plimsoll/guards-data-in: ai
    name: it.ai.namespace.qdrant.plimsoll
  spec:
    matchResources:
      namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: ai
      resourceRules:
        - apiGroups:
            - '*'
          apiVersions:
            - '*'
          operations:
            - '*'
          resourceNames:
            - ai
          resources:
            - '*/*'
    policyName: namespace.qdrant.plimsoll
    validationActions:
      - Deny
---
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBindingPatch it-storage-class-must-exist
parent: plimsoll:index:QdrantCluster it
retainOnDelete: true
after:
  - ValidatingAdmissionPolicyPatch it-storage-class-must-exist
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/patchFieldManager: plimsoll-qdrant
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
      plimsoll/guards-data-in: ai
    name: it.ai.storage-class-must-exist.qdrant.plimsoll
  spec:
    matchResources:
      namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: ai
      resourceRules:
        - apiGroups:
            - '*'
          apiVersions:
            - '*'
          operations:
            - '*'
          resourceNames:
            - it
          resources:
            - '*/*'
    paramRef:
      name: encrypted
      parameterNotFoundAction: Deny
    policyName: storage-class-must-exist.qdrant.plimsoll
    validationActions:
      - Deny
---
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyPatch it-changes
parent: plimsoll:index:QdrantCluster it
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
      pulumi.com/patchFieldManager: plimsoll-qdrant
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
    name: changes.qdrant.plimsoll
  spec:
    failurePolicy: Fail
    matchConditions:
      - expression: '!request.name.endsWith(''-history'') || !(request.resource.resource == ''configmaps'') || dyn(oldObject).?data[?''founded''].hasValue()'
        name: has-data
    matchConstraints:
      resourceRules:
        - apiGroups:
            - ''
          apiVersions:
            - v1
          operations:
            - UPDATE
          resources:
            - configmaps
        - apiGroups:
            - apps
          apiVersions:
            - v1
          operations:
            - UPDATE
          resources:
            - statefulsets
            - statefulsets/scale
    validations:
      - expression: variables.peers >= variables.old_peers || int('0' + object.metadata.?annotations[?'plimsoll/shrink-from'].orValue('')) >= variables.old_peers
        messageExpression: '''Going from '' + string(variables.old_peers) + '' Qdrant peers to '' + string(variables.peers) + '' would lose the shards of those that go, and the quorum. To have them moved first, set shrinkFrom: '' + string(variables.old_peers) + ''.'''
      - expression: variables.minorsUp <= 1
        messageExpression: '''Qdrant '' + variables.version + '' cannot open the data of '' + variables.old_version + ''. Upgrade one minor at a time: next, to the last patch of 1.'' + string(semver(variables.old_version).minor() + 1) + ''.'''
      - expression: variables.minorsUp >= 0
        messageExpression: '''Qdrant '' + variables.version + '' may not open the data of '' + variables.old_version + ''. To go back, restore a backup into a new cluster.'''
      - expression: variables.minorsUp != 1 || request.resource.resource == 'configmaps' || dyn(oldObject).status.?currentRevision == dyn(oldObject).status.?updateRevision
        message: Some peers have not taken the last change yet. Let that rollout end before the next minor version.
      - expression: '!variables.hasPlans || variables.storageClass == variables.old_storageClass'
        messageExpression: '''The volumes are of the class "'' + variables.old_storageClass + ''", and no volume can change its class. Keep it, or restore a backup into a new cluster.'''
      - expression: '!variables.hasPlans || quantity(variables.storageSize).compareTo(quantity(variables.old_storageSize)) >= 0'
        messageExpression: '''The volumes have '' + variables.old_storageSize + '', and no volume can shrink. Keep storageSize, or raise it.'''
    variables:
      - expression: 'request.resource.resource == ''configmaps'' ? int(''0'' + object.metadata.?annotations[?''plimsoll/peers''].orValue('''')) : dyn(object).spec.?replicas.orValue(0)'
        name: peers
      - expression: 'request.resource.resource == ''configmaps'' ? int(''0'' + oldObject.metadata.?annotations[?''plimsoll/peers''].orValue('''')) : dyn(oldObject).spec.?replicas.orValue(0)'
        name: old_peers
      - expression: object.metadata.?annotations[?'plimsoll/qdrant-version'].orValue('')
        name: version
      - expression: oldObject.metadata.?annotations[?'plimsoll/qdrant-version'].orValue('')
        name: old_version
      - expression: object.metadata.?annotations[?'plimsoll/storage-class'].orValue('')
        name: storageClass
      - expression: oldObject.metadata.?annotations[?'plimsoll/storage-class'].orValue('')
        name: old_storageClass
      - expression: object.metadata.?annotations[?'plimsoll/storage-size'].orValue('')
        name: storageSize
      - expression: oldObject.metadata.?annotations[?'plimsoll/storage-size'].orValue('')
        name: old_storageSize
      - expression: variables.version != '' && variables.old_version != ''
        name: hasPlans
      - expression: 'variables.hasPlans ? semver(variables.version).minor() - semver(variables.old_version).minor() : 0'
        name: minorsUp
---
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyPatch it-namespace
parent: plimsoll:index:QdrantCluster it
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
      pulumi.com/patchFieldManager: plimsoll-qdrant
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
    name: namespace.qdrant.plimsoll
  spec:
    failurePolicy: Fail
    matchConstraints:
      resourceRules:
        - apiGroups:
            - ''
          apiVersions:
            - v1
          operations:
            - DELETE
          resources:
            - namespaces
    validations:
      - expression: 'false'
        messageExpression: '''The volumes of a Qdrant cluster would go with this namespace. To keep them, set retain on its RegulatedNamespace. To give them up, first run: kubectl delete validatingadmissionpolicybindings -l plimsoll/guards-data-in='' + request.name'
---
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyPatch it-storage-class-must-exist
parent: plimsoll:index:QdrantCluster it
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
      pulumi.com/patchFieldManager: plimsoll-qdrant
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
    name: storage-class-must-exist.qdrant.plimsoll
  spec:
    failurePolicy: Fail
    matchConstraints:
      resourceRules:
        - apiGroups:
            - apps
          apiVersions:
            - v1
          operations:
            - CREATE
          resources:
            - statefulsets
    paramKind:
      apiVersion: storage.k8s.io/v1
      kind: StorageClass
    validations:
      - expression: params.provisioner in ["pd.csi.storage.gke.io","disk.csi.azure.com"] || ["encrypted","secure"].exists(key, params.?parameters[?key].orValue('') == 'true') || params.metadata.?annotations[?'plimsoll/encrypted-by'].orValue('') != ''
        messageExpression: '''The StorageClass "'' + params.metadata.name + ''" does not show that it encrypts. Choose one that does. If its storage is encrypted all the same, say by what in its annotation plimsoll/encrypted-by.'''
      - expression: '!params.provisioner.matches(''(^|[^a-z])(nfs|smb|cifs|efs|s3|cephfs)([^a-z]|$)|fuse|filestore|azure-?file|^(file|blob)[.]csi|glusterfs|juicefs'')'
        messageExpression: '''The StorageClass "'' + params.metadata.name + ''" is a shared file system, on which Qdrant corrupts its data. Choose block storage.'''
---
resource: kubernetes:apps/v1:StatefulSet it
parent: plimsoll:index:QdrantCluster it
ignoreChanges:
  - spec.volumeClaimTemplates
after:
  - ConfigMap it.mutual-tls
  - ConfigMap it.program
  - ConfigMap it.settings
  - ConfigMapPatch it-history
  - Job it-key
  - Job it-shrink
  - NetworkPolicy it
  - Service it
  - Service it-peers
  - ServiceAccount it
inputs:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/peers: '3'
      plimsoll/qdrant-version: 1.19.2
      plimsoll/recent-fields: spec.template.spec.initContainers[mutual-tls].restartPolicy, spec.template.spec.initContainers[keeper].restartPolicy, spec.template.spec.containers[app].lifecycle.preStop.sleep, spec.template.spec.volumes[plimsoll-identity].projected.sources[0].podCertificate, spec.template.spec.volumes[plimsoll-identity].projected.sources[1].clusterTrustBundle
      plimsoll/shrink-from: '5'
      plimsoll/storage-class: encrypted
      plimsoll/storage-size: 10Gi
      pulumi.com/timeoutSeconds: '3600'
    labels:
      app.kubernetes.io/name: it
      example.com/programme: payments
      plimsoll/data-classification: confidential
      plimsoll/workload: it
      tier: gold
    name: it
    namespace: ai
  spec:
    persistentVolumeClaimRetentionPolicy:
      whenDeleted: Retain
      whenScaled: Retain
    podManagementPolicy: Parallel
    replicas: 3
    selector:
      matchLabels:
        plimsoll/workload: it
    serviceName: it-peers
    template:
      metadata:
        annotations:
          example.com/runbook: https://wiki.example.com/payments
        labels:
          app.kubernetes.io/name: it
          example.com/programme: payments
          plimsoll/data-classification: confidential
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
            requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector:
                  matchLabels:
                    plimsoll/workload: it
                topologyKey: kubernetes.io/hostname
        automountServiceAccountToken: false
        containers:
          - command:
              - /bin/sh
              - -ec
              - ulimit -n "$(ulimit -Hn)"; flags=$(cat /run/peer/flags); exec /qdrant/qdrant $flags
            env:
              - name: QDRANT__SERVICE__API_KEY
                valueFrom:
                  secretKeyRef:
                    key: key
                    name: it-key
              - name: QDRANT_INIT_FILE_PATH
                value: /tmp/initialized
              - name: QDRANT__AUDIT__DIR
                value: /qdrant/storage/audit
              - name: QDRANT__AUDIT__ENABLED
                value: 'true'
              - name: QDRANT__AUDIT__TRUST_FORWARDED_HEADERS
                value: 'true'
              - name: QDRANT__CLUSTER__ENABLED
                value: 'true'
              - name: QDRANT__LOGGER__FORMAT
                value: json
              - name: QDRANT__SERVICE__ENABLE_CORS
                value: 'false'
              - name: QDRANT__SERVICE__ENABLE_SNAPSHOT_URL_RECOVERY
                value: 'false'
              - name: QDRANT__SERVICE__ENABLE_STATIC_CONTENT
                value: 'false'
              - name: QDRANT__SERVICE__ENFORCE_INTERNAL_AUTH
                value: 'true'
              - name: QDRANT__SERVICE__HOST
                value: 127.0.0.1
              - name: QDRANT__SERVICE__JWT_RBAC
                value: 'true'
              - name: QDRANT__SERVICE__METRICS_PORT
                value: '6336'
              - name: QDRANT__STORAGE__COLLECTION__REPLICATION_FACTOR
                value: '2'
              - name: QDRANT__STORAGE__SNAPSHOTS_PATH
                value: /qdrant/storage/snapshots
              - name: QDRANT__TELEMETRY_DISABLED
                value: 'true'
            image: registry.example.com/qdrant/qdrant:v1.19.2
            lifecycle:
              preStop:
                sleep:
                  seconds: 10
            name: app
            ports:
              - containerPort: 6333
                name: http
                protocol: TCP
              - containerPort: 6334
                name: grpc
                protocol: TCP
              - containerPort: 6335
                name: peers
                protocol: TCP
              - containerPort: 14140
                name: metrics
                protocol: TCP
            readinessProbe:
              failureThreshold: 6
              httpGet:
                path: /app/readiness
                port: 14141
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
              - mountPath: /qdrant/storage
                name: storage
              - mountPath: /run/peer
                name: peer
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
                value: 127.0.1.1-6333=it-0.it-peers.ai.svc:6333 127.0.1.1-6335=it-0.it-peers.ai.svc:6335 127.0.1.2-6333=it-1.it-peers.ai.svc:6333 127.0.1.2-6335=it-1.it-peers.ai.svc:6335 127.0.1.3-6333=it-2.it-peers.ai.svc:6333 127.0.1.3-6335=it-2.it-peers.ai.svc:6335 127.0.1.4-6333=it-3.it-peers.ai.svc:6333 127.0.1.4-6335=it-3.it-peers.ai.svc:6335 127.0.1.5-6333=it-4.it-peers.ai.svc:6333 127.0.1.5-6335=it-4.it-peers.ai.svc:6335 127.0.1.6-6333=it-5.it-peers.ai.svc:6333 127.0.1.6-6335=it-5.it-peers.ai.svc:6335 127.0.1.7-6333=it-6.it-peers.ai.svc:6333 127.0.1.7-6335=it-6.it-peers.ai.svc:6335 127.0.1.8-6333=it-7.it-peers.ai.svc:6333 127.0.1.8-6335=it-7.it-peers.ai.svc:6335 127.0.1.9-6333=it-8.it-peers.ai.svc:6333 127.0.1.9-6335=it-8.it-peers.ai.svc:6335
              - name: POD_PORTS
                value: 14140 6333 14141 6334 14142 6335 14143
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
              - serve
              - --ordinal=$(ORDINAL)
              - --settings=/etc/plimsoll/keeper.json
            command:
              - node
              - --max-semi-space-size=8
              - /opt/plimsoll/qdrant-keeper.js
            env:
              - name: PLIMSOLL_KEY
                valueFrom:
                  secretKeyRef:
                    key: key
                    name: it-key
              - name: ORDINAL
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.labels['apps.kubernetes.io/pod-index']
            image: registry.example.com/own:1
            name: keeper
            resizePolicy:
              - resourceName: cpu
                restartPolicy: NotRequired
              - resourceName: memory
                restartPolicy: RestartContainer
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
            volumeMounts:
              - mountPath: /tmp
                name: tmp-keeper
              - mountPath: /opt/plimsoll
                name: program
              - mountPath: /qdrant/storage
                name: storage
              - mountPath: /run/peer
                name: peer
              - mountPath: /etc/plimsoll
                name: settings
              - mountPath: /run/history
                name: history
              - mountPath: /var/run/secrets/plimsoll
                name: plimsoll-identity
                readOnly: true
          - args:
              - join
              - --ordinal=$(ORDINAL)
              - --settings=/etc/plimsoll/keeper.json
            command:
              - node
              - --max-semi-space-size=8
              - /opt/plimsoll/qdrant-keeper.js
            env:
              - name: PLIMSOLL_KEY
                valueFrom:
                  secretKeyRef:
                    key: key
                    name: it-key
              - name: ORDINAL
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.labels['apps.kubernetes.io/pod-index']
            image: registry.example.com/own:1
            name: join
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
                name: tmp-join
              - mountPath: /opt/plimsoll
                name: program
              - mountPath: /qdrant/storage
                name: storage
              - mountPath: /run/peer
                name: peer
              - mountPath: /etc/plimsoll
                name: settings
              - mountPath: /run/history
                name: history
              - mountPath: /var/run/secrets/plimsoll
                name: plimsoll-identity
                readOnly: true
        nodeSelector:
          pool: gpu
        priorityClassName: high
        securityContext:
          fsGroup: 1000
          fsGroupChangePolicy: OnRootMismatch
          runAsGroup: 1000
          runAsNonRoot: true
          runAsUser: 1000
          seccompProfile:
            type: RuntimeDefault
        serviceAccountName: it
        terminationGracePeriodSeconds: 120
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
            name: tmp-keeper
          - emptyDir:
              sizeLimit: 1Gi
            name: tmp-join
          - configMap:
              name: it-history
            name: history
          - configMap:
              name: it.mutual-tls-auto
            name: mutual-tls
          - emptyDir:
              sizeLimit: 1Mi
            name: peer
          - configMap:
              name: it.program-auto
            name: program
          - configMap:
              name: it.settings-auto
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
    volumeClaimTemplates:
      - metadata:
          labels:
            app.kubernetes.io/name: it
            plimsoll/data-classification: confidential
            plimsoll/workload: it
            tier: gold
          name: storage
        spec:
          accessModes:
            - ReadWriteOnce
          resources:
            requests:
              storage: 10Gi
          storageClassName: encrypted
---
resource: kubernetes:batch/v1:CronJob it-backup
parent: plimsoll:index:QdrantCluster it
after:
  - ConfigMap it-backup.mutual-tls
  - ConfigMap it-backup.roots
  - ConfigMap it-backup.settings
  - ConfigMap it.program
  - Job it-set-up
  - NetworkPolicy it-backup
  - ServiceAccount it-backup
inputs:
  apiVersion: batch/v1
  kind: CronJob
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/recent-fields: spec.jobTemplate.spec.template.spec.initContainers[mutual-tls].restartPolicy, spec.jobTemplate.spec.template.spec.volumes[plimsoll-identity].projected.sources[0].podCertificate, spec.jobTemplate.spec.template.spec.volumes[plimsoll-identity].projected.sources[1].clusterTrustBundle
    labels:
      app.kubernetes.io/name: it-backup
      example.com/programme: payments
      plimsoll/workload: it-backup
      tier: gold
    name: it-backup
    namespace: ai
  spec:
    concurrencyPolicy: Forbid
    failedJobsHistoryLimit: 3
    jobTemplate:
      metadata:
        annotations:
          example.com/runbook: https://wiki.example.com/payments
        labels:
          example.com/programme: payments
      spec:
        activeDeadlineSeconds: 600
        backoffLimit: 2
        podReplacementPolicy: Failed
        template:
          metadata:
            annotations:
              example.com/runbook: https://wiki.example.com/payments
            labels:
              app.kubernetes.io/name: it-backup
              example.com/programme: payments
              plimsoll/workload: it-backup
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
                          plimsoll/workload: it-backup
                      topologyKey: kubernetes.io/hostname
                    weight: 100
            automountServiceAccountToken: false
            containers:
              - args:
                  - back-up
                  - --settings=/etc/plimsoll/keeper.json
                command:
                  - node
                  - --max-semi-space-size=8
                  - /opt/plimsoll/qdrant-keeper.js
                env:
                  - name: AWS_ACCESS_KEY_ID
                    valueFrom:
                      secretKeyRef:
                        key: AWS_ACCESS_KEY_ID
                        name: s3
                  - name: AWS_SECRET_ACCESS_KEY
                    valueFrom:
                      secretKeyRef:
                        key: AWS_SECRET_ACCESS_KEY
                        name: s3
                  - name: NODE_EXTRA_CA_CERTS
                    value: /etc/roots/roots.pem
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
                    memory: 512Mi
                  requests:
                    cpu: 100m
                    memory: 256Mi
                securityContext:
                  allowPrivilegeEscalation: false
                  capabilities:
                    drop:
                      - ALL
                  readOnlyRootFilesystem: true
                volumeMounts:
                  - mountPath: /tmp
                    name: tmp-app
                  - mountPath: /opt/plimsoll
                    name: program
                  - mountPath: /etc/plimsoll
                    name: settings
                  - mountPath: /run/history
                    name: history
                  - mountPath: /etc/roots
                    name: roots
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
                    value: 127.0.1.1-6333=it-0.it-peers.ai.svc:6333 127.0.1.2-6333=it-1.it-peers.ai.svc:6333 127.0.1.3-6333=it-2.it-peers.ai.svc:6333 127.0.1.4-6333=it-3.it-peers.ai.svc:6333 127.0.1.5-6333=it-4.it-peers.ai.svc:6333 127.0.1.6-6333=it-5.it-peers.ai.svc:6333 127.0.1.7-6333=it-6.it-peers.ai.svc:6333 127.0.1.8-6333=it-7.it-peers.ai.svc:6333 127.0.1.9-6333=it-8.it-peers.ai.svc:6333
                  - name: POD_PORTS
                    value: '14140'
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
            restartPolicy: Never
            securityContext:
              fsGroup: 65532
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 65532
              runAsNonRoot: true
              runAsUser: 65532
              seccompProfile:
                type: RuntimeDefault
            serviceAccountName: it-backup
            terminationGracePeriodSeconds: 30
            tolerations:
              - key: gpu
                operator: Exists
            topologySpreadConstraints:
              - labelSelector:
                  matchLabels:
                    plimsoll/workload: it-backup
                maxSkew: 1
                topologyKey: topology.kubernetes.io/zone
                whenUnsatisfiable: ScheduleAnyway
              - labelSelector:
                  matchLabels:
                    plimsoll/workload: it-backup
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
                  name: it-history
                name: history
              - configMap:
                  name: it-backup.mutual-tls-auto
                name: mutual-tls
              - configMap:
                  name: it.program-auto
                name: program
              - configMap:
                  name: it-backup.roots-auto
                name: roots
              - configMap:
                  name: it-backup.settings-auto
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
    schedule: 0 * * * *
    timeZone: Etc/UTC
---
resource: kubernetes:batch/v1:Job it-key
parent: plimsoll:index:QdrantCluster it
deleteBeforeReplace: true
replaceOnChanges:
  - spec
after:
  - ConfigMap it-key.program
  - NetworkPolicy it-key
  - NetworkPolicy it-key-egress
  - RoleBinding it-key
  - ServiceAccount it-key
  - ValidatingAdmissionPolicyBindingPatch it-changes
  - ValidatingAdmissionPolicyBindingPatch it-namespace
  - ValidatingAdmissionPolicyBindingPatch it-storage-class-must-exist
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
              - mountPath: /opt/plimsoll
                name: program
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
          - configMap:
              name: it-key.program-auto
            name: program
---
resource: kubernetes:batch/v1:Job it-set-up
parent: plimsoll:index:QdrantCluster it
deleteBeforeReplace: true
replaceOnChanges:
  - spec
after:
  - ConfigMap it-set-up.mutual-tls
  - ConfigMap it-set-up.roots
  - ConfigMap it-set-up.settings
  - ConfigMap it.program
  - ConfigMapPatch it-ledger
  - NetworkPolicy it-set-up
  - NetworkPolicy it-set-up-egress
  - RoleBinding it-set-up
  - ServiceAccount it-set-up
  - StatefulSet it
inputs:
  apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/recent-fields: spec.template.spec.initContainers[mutual-tls].restartPolicy, spec.template.spec.volumes[plimsoll-identity].projected.sources[0].podCertificate, spec.template.spec.volumes[plimsoll-identity].projected.sources[1].clusterTrustBundle
      pulumi.com/replaceUnready: 'true'
      pulumi.com/timeoutSeconds: '600'
    labels:
      app.kubernetes.io/name: it-set-up
      example.com/programme: payments
      plimsoll/workload: it-set-up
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
          app.kubernetes.io/name: it-set-up
          example.com/programme: payments
          plimsoll/workload: it-set-up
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
                      plimsoll/workload: it-set-up
                  topologyKey: kubernetes.io/hostname
                weight: 100
        automountServiceAccountToken: true
        containers:
          - args:
              - set-up
              - --settings=/etc/plimsoll/keeper.json
              - --service-account=/var/run/secrets/kubernetes.io/serviceaccount
            command:
              - node
              - --max-semi-space-size=8
              - /opt/plimsoll/qdrant-keeper.js
            env:
              - name: AWS_ACCESS_KEY_ID
                valueFrom:
                  secretKeyRef:
                    key: AWS_ACCESS_KEY_ID
                    name: s3
              - name: AWS_SECRET_ACCESS_KEY
                valueFrom:
                  secretKeyRef:
                    key: AWS_SECRET_ACCESS_KEY
                    name: s3
              - name: NODE_EXTRA_CA_CERTS
                value: /etc/roots/roots.pem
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
                memory: 512Mi
              requests:
                cpu: 100m
                memory: 256Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                  - ALL
              readOnlyRootFilesystem: true
            volumeMounts:
              - mountPath: /tmp
                name: tmp-app
              - mountPath: /opt/plimsoll
                name: program
              - mountPath: /etc/plimsoll
                name: settings
              - mountPath: /run/history
                name: history
              - mountPath: /etc/roots
                name: roots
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
                value: 127.0.1.1-6333=it-0.it-peers.ai.svc:6333 127.0.1.2-6333=it-1.it-peers.ai.svc:6333 127.0.1.3-6333=it-2.it-peers.ai.svc:6333 127.0.1.4-6333=it-3.it-peers.ai.svc:6333 127.0.1.5-6333=it-4.it-peers.ai.svc:6333 127.0.1.6-6333=it-5.it-peers.ai.svc:6333 127.0.1.7-6333=it-6.it-peers.ai.svc:6333 127.0.1.8-6333=it-7.it-peers.ai.svc:6333 127.0.1.9-6333=it-8.it-peers.ai.svc:6333
              - name: POD_PORTS
                value: '14140'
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
        restartPolicy: Never
        securityContext:
          fsGroup: 65532
          fsGroupChangePolicy: OnRootMismatch
          runAsGroup: 65532
          runAsNonRoot: true
          runAsUser: 65532
          seccompProfile:
            type: RuntimeDefault
        serviceAccountName: it-set-up
        terminationGracePeriodSeconds: 30
        tolerations:
          - key: gpu
            operator: Exists
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-set-up
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-set-up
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
              name: it-history
            name: history
          - configMap:
              name: it-set-up.mutual-tls-auto
            name: mutual-tls
          - configMap:
              name: it.program-auto
            name: program
          - configMap:
              name: it-set-up.roots-auto
            name: roots
          - configMap:
              name: it-set-up.settings-auto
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
resource: kubernetes:batch/v1:Job it-shrink
parent: plimsoll:index:QdrantCluster it
deleteBeforeReplace: true
replaceOnChanges:
  - spec
after:
  - ConfigMap it-shrink.mutual-tls
  - ConfigMap it-shrink.settings
  - ConfigMap it.program
  - ConfigMapPatch it-history
  - NetworkPolicy it-shrink
  - ServiceAccount it-shrink
inputs:
  apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/recent-fields: spec.template.spec.initContainers[mutual-tls].restartPolicy, spec.template.spec.volumes[plimsoll-identity].projected.sources[0].podCertificate, spec.template.spec.volumes[plimsoll-identity].projected.sources[1].clusterTrustBundle
      pulumi.com/replaceUnready: 'true'
      pulumi.com/timeoutSeconds: '600'
    labels:
      app.kubernetes.io/name: it-shrink
      example.com/programme: payments
      plimsoll/workload: it-shrink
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
          app.kubernetes.io/name: it-shrink
          example.com/programme: payments
          plimsoll/workload: it-shrink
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
                      plimsoll/workload: it-shrink
                  topologyKey: kubernetes.io/hostname
                weight: 100
        automountServiceAccountToken: false
        containers:
          - args:
              - shrink
              - --settings=/etc/plimsoll/keeper.json
            command:
              - node
              - --max-semi-space-size=8
              - /opt/plimsoll/qdrant-keeper.js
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
                memory: 512Mi
              requests:
                cpu: 100m
                memory: 256Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                  - ALL
              readOnlyRootFilesystem: true
            volumeMounts:
              - mountPath: /tmp
                name: tmp-app
              - mountPath: /opt/plimsoll
                name: program
              - mountPath: /etc/plimsoll
                name: settings
              - mountPath: /run/history
                name: history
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
                value: 127.0.1.1-6333=it-0.it-peers.ai.svc:6333 127.0.1.2-6333=it-1.it-peers.ai.svc:6333 127.0.1.3-6333=it-2.it-peers.ai.svc:6333 127.0.1.4-6333=it-3.it-peers.ai.svc:6333 127.0.1.5-6333=it-4.it-peers.ai.svc:6333 127.0.1.6-6333=it-5.it-peers.ai.svc:6333 127.0.1.7-6333=it-6.it-peers.ai.svc:6333 127.0.1.8-6333=it-7.it-peers.ai.svc:6333 127.0.1.9-6333=it-8.it-peers.ai.svc:6333
              - name: POD_PORTS
                value: '14140'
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
        restartPolicy: Never
        securityContext:
          fsGroup: 65532
          fsGroupChangePolicy: OnRootMismatch
          runAsGroup: 65532
          runAsNonRoot: true
          runAsUser: 65532
          seccompProfile:
            type: RuntimeDefault
        serviceAccountName: it-shrink
        terminationGracePeriodSeconds: 30
        tolerations:
          - key: gpu
            operator: Exists
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-shrink
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-shrink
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
              name: it-history
            name: history
          - configMap:
              name: it-shrink.mutual-tls-auto
            name: mutual-tls
          - configMap:
              name: it.program-auto
            name: program
          - configMap:
              name: it-shrink.settings-auto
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
resource: kubernetes:core/v1:ConfigMap it-backup.mutual-tls
parent: plimsoll:index:QdrantCluster it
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
      upstream call-127.0.1.1-6333 {
        server unix:../dial-127.0.1.1-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.1-6333-grpc {
        server unix:../dial-127.0.1.1-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.1-6333.sock proxy_protocol backlog=4096;
        set $peer it-0.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-0.it-peers.ai.svc;
        grpc_ssl_name it-0.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.1-6333-grpc;
          }
          proxy_pass https://call-127.0.1.1-6333;
        }
      }
      upstream call-127.0.1.2-6333 {
        server unix:../dial-127.0.1.2-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.2-6333-grpc {
        server unix:../dial-127.0.1.2-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.2-6333.sock proxy_protocol backlog=4096;
        set $peer it-1.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-1.it-peers.ai.svc;
        grpc_ssl_name it-1.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.2-6333-grpc;
          }
          proxy_pass https://call-127.0.1.2-6333;
        }
      }
      upstream call-127.0.1.3-6333 {
        server unix:../dial-127.0.1.3-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.3-6333-grpc {
        server unix:../dial-127.0.1.3-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.3-6333.sock proxy_protocol backlog=4096;
        set $peer it-2.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-2.it-peers.ai.svc;
        grpc_ssl_name it-2.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.3-6333-grpc;
          }
          proxy_pass https://call-127.0.1.3-6333;
        }
      }
      upstream call-127.0.1.4-6333 {
        server unix:../dial-127.0.1.4-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.4-6333-grpc {
        server unix:../dial-127.0.1.4-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.4-6333.sock proxy_protocol backlog=4096;
        set $peer it-3.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-3.it-peers.ai.svc;
        grpc_ssl_name it-3.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.4-6333-grpc;
          }
          proxy_pass https://call-127.0.1.4-6333;
        }
      }
      upstream call-127.0.1.5-6333 {
        server unix:../dial-127.0.1.5-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.5-6333-grpc {
        server unix:../dial-127.0.1.5-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.5-6333.sock proxy_protocol backlog=4096;
        set $peer it-4.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-4.it-peers.ai.svc;
        grpc_ssl_name it-4.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.5-6333-grpc;
          }
          proxy_pass https://call-127.0.1.5-6333;
        }
      }
      upstream call-127.0.1.6-6333 {
        server unix:../dial-127.0.1.6-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.6-6333-grpc {
        server unix:../dial-127.0.1.6-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.6-6333.sock proxy_protocol backlog=4096;
        set $peer it-5.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-5.it-peers.ai.svc;
        grpc_ssl_name it-5.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.6-6333-grpc;
          }
          proxy_pass https://call-127.0.1.6-6333;
        }
      }
      upstream call-127.0.1.7-6333 {
        server unix:../dial-127.0.1.7-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.7-6333-grpc {
        server unix:../dial-127.0.1.7-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.7-6333.sock proxy_protocol backlog=4096;
        set $peer it-6.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-6.it-peers.ai.svc;
        grpc_ssl_name it-6.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.7-6333-grpc;
          }
          proxy_pass https://call-127.0.1.7-6333;
        }
      }
      upstream call-127.0.1.8-6333 {
        server unix:../dial-127.0.1.8-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.8-6333-grpc {
        server unix:../dial-127.0.1.8-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.8-6333.sock proxy_protocol backlog=4096;
        set $peer it-7.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-7.it-peers.ai.svc;
        grpc_ssl_name it-7.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.8-6333-grpc;
          }
          proxy_pass https://call-127.0.1.8-6333;
        }
      }
      upstream call-127.0.1.9-6333 {
        server unix:../dial-127.0.1.9-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.9-6333-grpc {
        server unix:../dial-127.0.1.9-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.9-6333.sock proxy_protocol backlog=4096;
        set $peer it-8.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-8.it-peers.ai.svc;
        grpc_ssl_name it-8.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.9-6333-grpc;
          }
          proxy_pass https://call-127.0.1.9-6333;
        }
      }
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-backup
      example.com/programme: payments
      plimsoll/workload: it-backup
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-backup.roots
parent: plimsoll:index:QdrantCluster it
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
      app.kubernetes.io/name: it-backup
      example.com/programme: payments
      plimsoll/workload: it-backup
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-backup.settings
parent: plimsoll:index:QdrantCluster it
replaceOnChanges:
  - data
  - stringData
after: []
inputs:
  apiVersion: v1
  data:
    keeper.json: |-
      {
        "bucket": {
          "url": "https://s3.example.com/backups",
          "region": "eu-west-1",
          "prefix": "prod/vectors"
        },
        "keep": 48
      }
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-backup
      example.com/programme: payments
      plimsoll/workload: it-backup
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-key.program
parent: plimsoll:index:QdrantCluster it
replaceOnChanges:
  - data
after: []
inputs:
  apiVersion: v1
  data:
    key-maker.js: <key-maker.js>
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-set-up.mutual-tls
parent: plimsoll:index:QdrantCluster it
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
      upstream call-127.0.1.1-6333 {
        server unix:../dial-127.0.1.1-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.1-6333-grpc {
        server unix:../dial-127.0.1.1-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.1-6333.sock proxy_protocol backlog=4096;
        set $peer it-0.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-0.it-peers.ai.svc;
        grpc_ssl_name it-0.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.1-6333-grpc;
          }
          proxy_pass https://call-127.0.1.1-6333;
        }
      }
      upstream call-127.0.1.2-6333 {
        server unix:../dial-127.0.1.2-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.2-6333-grpc {
        server unix:../dial-127.0.1.2-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.2-6333.sock proxy_protocol backlog=4096;
        set $peer it-1.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-1.it-peers.ai.svc;
        grpc_ssl_name it-1.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.2-6333-grpc;
          }
          proxy_pass https://call-127.0.1.2-6333;
        }
      }
      upstream call-127.0.1.3-6333 {
        server unix:../dial-127.0.1.3-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.3-6333-grpc {
        server unix:../dial-127.0.1.3-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.3-6333.sock proxy_protocol backlog=4096;
        set $peer it-2.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-2.it-peers.ai.svc;
        grpc_ssl_name it-2.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.3-6333-grpc;
          }
          proxy_pass https://call-127.0.1.3-6333;
        }
      }
      upstream call-127.0.1.4-6333 {
        server unix:../dial-127.0.1.4-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.4-6333-grpc {
        server unix:../dial-127.0.1.4-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.4-6333.sock proxy_protocol backlog=4096;
        set $peer it-3.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-3.it-peers.ai.svc;
        grpc_ssl_name it-3.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.4-6333-grpc;
          }
          proxy_pass https://call-127.0.1.4-6333;
        }
      }
      upstream call-127.0.1.5-6333 {
        server unix:../dial-127.0.1.5-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.5-6333-grpc {
        server unix:../dial-127.0.1.5-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.5-6333.sock proxy_protocol backlog=4096;
        set $peer it-4.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-4.it-peers.ai.svc;
        grpc_ssl_name it-4.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.5-6333-grpc;
          }
          proxy_pass https://call-127.0.1.5-6333;
        }
      }
      upstream call-127.0.1.6-6333 {
        server unix:../dial-127.0.1.6-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.6-6333-grpc {
        server unix:../dial-127.0.1.6-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.6-6333.sock proxy_protocol backlog=4096;
        set $peer it-5.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-5.it-peers.ai.svc;
        grpc_ssl_name it-5.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.6-6333-grpc;
          }
          proxy_pass https://call-127.0.1.6-6333;
        }
      }
      upstream call-127.0.1.7-6333 {
        server unix:../dial-127.0.1.7-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.7-6333-grpc {
        server unix:../dial-127.0.1.7-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.7-6333.sock proxy_protocol backlog=4096;
        set $peer it-6.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-6.it-peers.ai.svc;
        grpc_ssl_name it-6.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.7-6333-grpc;
          }
          proxy_pass https://call-127.0.1.7-6333;
        }
      }
      upstream call-127.0.1.8-6333 {
        server unix:../dial-127.0.1.8-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.8-6333-grpc {
        server unix:../dial-127.0.1.8-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.8-6333.sock proxy_protocol backlog=4096;
        set $peer it-7.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-7.it-peers.ai.svc;
        grpc_ssl_name it-7.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.8-6333-grpc;
          }
          proxy_pass https://call-127.0.1.8-6333;
        }
      }
      upstream call-127.0.1.9-6333 {
        server unix:../dial-127.0.1.9-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.9-6333-grpc {
        server unix:../dial-127.0.1.9-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.9-6333.sock proxy_protocol backlog=4096;
        set $peer it-8.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-8.it-peers.ai.svc;
        grpc_ssl_name it-8.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.9-6333-grpc;
          }
          proxy_pass https://call-127.0.1.9-6333;
        }
      }
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-set-up
      example.com/programme: payments
      plimsoll/workload: it-set-up
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-set-up.roots
parent: plimsoll:index:QdrantCluster it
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
      app.kubernetes.io/name: it-set-up
      example.com/programme: payments
      plimsoll/workload: it-set-up
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-set-up.settings
parent: plimsoll:index:QdrantCluster it
replaceOnChanges:
  - data
  - stringData
after: []
inputs:
  apiVersion: v1
  data:
    keeper.json: |-
      {
        "peers": 3,
        "history": "/api/v1/namespaces/ai/configmaps/it-history",
        "collections": {
          "docs": {
            "definition": {
              "vectors": {
                "dense": {
                  "size": 384,
                  "distance": "Dot"
                }
              },
              "sparse_vectors": {
                "words": {}
              },
              "shard_number": 6,
              "replication_factor": 3
            },
            "aliases": [
              "current"
            ]
          }
        },
        "restore": {
          "backup": "2027-01-31T02-00-00Z-5f0c1a9e",
          "bucket": {
            "url": "https://s3.example.com/backups",
            "region": "eu-west-1",
            "prefix": "prod/vectors"
          }
        }
      }
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-set-up
      example.com/programme: payments
      plimsoll/workload: it-set-up
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-shrink.mutual-tls
parent: plimsoll:index:QdrantCluster it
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
      upstream call-127.0.1.1-6333 {
        server unix:../dial-127.0.1.1-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.1-6333-grpc {
        server unix:../dial-127.0.1.1-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.1-6333.sock proxy_protocol backlog=4096;
        set $peer it-0.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-0.it-peers.ai.svc;
        grpc_ssl_name it-0.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.1-6333-grpc;
          }
          proxy_pass https://call-127.0.1.1-6333;
        }
      }
      upstream call-127.0.1.2-6333 {
        server unix:../dial-127.0.1.2-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.2-6333-grpc {
        server unix:../dial-127.0.1.2-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.2-6333.sock proxy_protocol backlog=4096;
        set $peer it-1.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-1.it-peers.ai.svc;
        grpc_ssl_name it-1.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.2-6333-grpc;
          }
          proxy_pass https://call-127.0.1.2-6333;
        }
      }
      upstream call-127.0.1.3-6333 {
        server unix:../dial-127.0.1.3-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.3-6333-grpc {
        server unix:../dial-127.0.1.3-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.3-6333.sock proxy_protocol backlog=4096;
        set $peer it-2.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-2.it-peers.ai.svc;
        grpc_ssl_name it-2.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.3-6333-grpc;
          }
          proxy_pass https://call-127.0.1.3-6333;
        }
      }
      upstream call-127.0.1.4-6333 {
        server unix:../dial-127.0.1.4-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.4-6333-grpc {
        server unix:../dial-127.0.1.4-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.4-6333.sock proxy_protocol backlog=4096;
        set $peer it-3.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-3.it-peers.ai.svc;
        grpc_ssl_name it-3.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.4-6333-grpc;
          }
          proxy_pass https://call-127.0.1.4-6333;
        }
      }
      upstream call-127.0.1.5-6333 {
        server unix:../dial-127.0.1.5-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.5-6333-grpc {
        server unix:../dial-127.0.1.5-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.5-6333.sock proxy_protocol backlog=4096;
        set $peer it-4.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-4.it-peers.ai.svc;
        grpc_ssl_name it-4.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.5-6333-grpc;
          }
          proxy_pass https://call-127.0.1.5-6333;
        }
      }
      upstream call-127.0.1.6-6333 {
        server unix:../dial-127.0.1.6-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.6-6333-grpc {
        server unix:../dial-127.0.1.6-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.6-6333.sock proxy_protocol backlog=4096;
        set $peer it-5.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-5.it-peers.ai.svc;
        grpc_ssl_name it-5.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.6-6333-grpc;
          }
          proxy_pass https://call-127.0.1.6-6333;
        }
      }
      upstream call-127.0.1.7-6333 {
        server unix:../dial-127.0.1.7-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.7-6333-grpc {
        server unix:../dial-127.0.1.7-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.7-6333.sock proxy_protocol backlog=4096;
        set $peer it-6.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-6.it-peers.ai.svc;
        grpc_ssl_name it-6.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.7-6333-grpc;
          }
          proxy_pass https://call-127.0.1.7-6333;
        }
      }
      upstream call-127.0.1.8-6333 {
        server unix:../dial-127.0.1.8-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.8-6333-grpc {
        server unix:../dial-127.0.1.8-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.8-6333.sock proxy_protocol backlog=4096;
        set $peer it-7.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-7.it-peers.ai.svc;
        grpc_ssl_name it-7.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.8-6333-grpc;
          }
          proxy_pass https://call-127.0.1.8-6333;
        }
      }
      upstream call-127.0.1.9-6333 {
        server unix:../dial-127.0.1.9-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.9-6333-grpc {
        server unix:../dial-127.0.1.9-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.9-6333.sock proxy_protocol backlog=4096;
        set $peer it-8.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-8.it-peers.ai.svc;
        grpc_ssl_name it-8.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.9-6333-grpc;
          }
          proxy_pass https://call-127.0.1.9-6333;
        }
      }
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-shrink
      example.com/programme: payments
      plimsoll/workload: it-shrink
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-shrink.settings
parent: plimsoll:index:QdrantCluster it
replaceOnChanges:
  - data
  - stringData
after: []
inputs:
  apiVersion: v1
  data:
    keeper.json: |-
      {
        "peers": 3
      }
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-shrink
      example.com/programme: payments
      plimsoll/workload: it-shrink
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it.mutual-tls
parent: plimsoll:index:QdrantCluster it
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
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it " allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-set-up " allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-shrink " allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-backup (?:GET) /\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-backup (?:GET) /cluster\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-backup (?:GET) /collections\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-backup (?:GET) /aliases\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-backup (?:GET) /collections/[A-Za-z0-9._~:@-]+\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-backup (?:GET) /collections/[A-Za-z0-9._~:@-]+/cluster\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-backup (?:GET) /collections/[A-Za-z0-9._~:@-]+/shards/[A-Za-z0-9._~:@-]+/snapshots\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-backup (?:GET) /collections/[A-Za-z0-9._~:@-]+/shards/[A-Za-z0-9._~:@-]+/snapshots/[A-Za-z0-9._~:@-]+\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-backup (?:POST) /collections/[A-Za-z0-9._~:@-]+/shards/[A-Za-z0-9._~:@-]+/snapshots\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-backup (?:DELETE) /collections/[A-Za-z0-9._~:@-]+/shards/[A-Za-z0-9._~:@-]+/snapshots/[A-Za-z0-9._~:@-]+\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:GET) /\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:GET) /collections\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:GET) /aliases\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:GET) /collections/[A-Za-z0-9._~:@-]+\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:GET) /collections/[A-Za-z0-9._~:@-]+/exists\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:GET) /collections/[A-Za-z0-9._~:@-]+/aliases\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:GET) /collections/[A-Za-z0-9._~:@-]+/points/[A-Za-z0-9._~:@-]+\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/facet\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/count\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/scroll\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/query\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/query/batch\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/query/groups\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/search\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/search/batch\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/search/groups\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/search/matrix/pairs\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/search/matrix/offsets\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/recommend\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/recommend/batch\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/recommend/groups\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/discover\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/discover/batch\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/batch\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/delete\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/payload\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/payload/clear\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/payload/delete\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/vectors/delete\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:PUT) /collections/[A-Za-z0-9._~:@-]+/index\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:PUT) /collections/[A-Za-z0-9._~:@-]+/points\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:PUT) /collections/[A-Za-z0-9._~:@-]+/points/payload\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:PUT) /collections/[A-Za-z0-9._~:@-]+/points/vectors\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal (?:DELETE) /collections/[A-Za-z0-9._~:@-]+/index/[A-Za-z0-9._~:@-]+\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Qdrant/HealthCheck\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Collections/Get\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Collections/List\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Collections/CollectionExists\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Collections/ListAliases\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Collections/ListCollectionAliases\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/Get\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/Count\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/Scroll\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/Facet\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/Query\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/QueryBatch\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/QueryGroups\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/Search\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/SearchBatch\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/SearchGroups\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/SearchMatrixPairs\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/SearchMatrixOffsets\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/Recommend\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/RecommendBatch\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/RecommendGroups\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/Discover\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/DiscoverBatch\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/Upsert\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/Delete\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/UpdateBatch\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/UpdateVectors\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/DeleteVectors\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/SetPayload\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/OverwritePayload\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/DeletePayload\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/ClearPayload\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/CreateFieldIndex\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal (?:POST) /qdrant\.Points/DeleteFieldIndex\z" allowed;
        "~^6335 spiffe://prod\.example\.com/ns/ai/sa/it " allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-backup " refused-route;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal " refused-route;
        "~^6334 spiffe://prod\.example\.com/ns/web/sa/portal " refused-route;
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
          proxy_set_header Host 127.0.0.1:6336;
          set $args "";
          proxy_pass http://127.0.0.1:6336/metrics;
        }
        location / {
          return 404;
        }
      }
      upstream app-6333 {
        server 127.0.0.1:6333 max_fails=0;
        keepalive 64;
        keepalive_timeout 1s;
      }
      upstream app-6333-grpc {
        server 127.0.0.1:6333 max_fails=0;
        keepalive 64;
        keepalive_timeout 1s;
      }
      upstream tokens-6333 {
        server 127.0.0.1:6337 max_fails=0;
        keepalive 64;
        keepalive_timeout 1s;
      }
      server {
        listen unix:6333.sock ssl proxy_protocol backlog=4096;
        access_log /dev/stdout inbound;
        include inbound.conf;
        include callers.conf;
        proxy_set_header Host $http_host;
        include token.conf;
        location = /.token {
          internal;
          proxy_method GET;
          proxy_pass_request_headers off;
          proxy_pass_request_body off;
          proxy_set_header Content-Length "";
          proxy_set_header Connection "";
          proxy_set_header X-Plimsoll-Caller $caller;
          proxy_pass http://tokens-6333/;
        }
        location / {
          if ($is_grpc) {
            grpc_pass grpc://app-6333-grpc;
          }
          proxy_pass http://app-6333;
        }
      }
      server {
        listen unix:14141.sock proxy_protocol backlog=4096;
        error_log stderr crit;
        proxy_method GET;
        proxy_pass_request_headers off;
        proxy_pass_request_body off;
        proxy_set_header Content-Length "";
        proxy_set_header Host 127.0.0.1:6333;
        proxy_set_header User-Agent kube-probe;
        proxy_hide_header Location;
        location = /app/readiness {
          set $args "";
          proxy_pass "http://127.0.0.1:6333/readyz";
        }
        location / {
          return 404;
        }
      }
      upstream app-6334 {
        server 127.0.0.1:6334 max_fails=0;
        keepalive 64;
        keepalive_timeout 1s;
      }
      upstream app-6334-grpc {
        server 127.0.0.1:6334 max_fails=0;
        keepalive 64;
        keepalive_timeout 1s;
      }
      upstream tokens-6334 {
        server 127.0.0.1:6337 max_fails=0;
        keepalive 64;
        keepalive_timeout 1s;
      }
      server {
        listen unix:6334.sock ssl proxy_protocol backlog=4096;
        access_log /dev/stdout inbound;
        include inbound.conf;
        include callers.conf;
        proxy_set_header Host $http_host;
        include token.conf;
        location = /.token {
          internal;
          proxy_method GET;
          proxy_pass_request_headers off;
          proxy_pass_request_body off;
          proxy_set_header Content-Length "";
          proxy_set_header Connection "";
          proxy_set_header X-Plimsoll-Caller $caller;
          proxy_pass http://tokens-6334/;
        }
        location / {
          if ($is_grpc) {
            grpc_pass grpc://app-6334-grpc;
          }
          proxy_pass http://app-6334;
        }
      }
      server {
        listen unix:14142.sock proxy_protocol backlog=4096;
        error_log stderr crit;
        proxy_method GET;
        proxy_pass_request_headers off;
        proxy_pass_request_body off;
        proxy_set_header Content-Length "";
        proxy_set_header Host 127.0.0.1:6334;
        proxy_set_header User-Agent kube-probe;
        proxy_hide_header Location;
        location / {
          return 404;
        }
      }
      upstream app-6335 {
        server 127.0.0.1:6335 max_fails=0;
        keepalive 64;
        keepalive_timeout 1s;
      }
      upstream app-6335-grpc {
        server 127.0.0.1:6335 max_fails=0;
        keepalive 64;
        keepalive_timeout 1s;
      }
      server {
        listen unix:6335.sock ssl proxy_protocol backlog=4096;
        access_log /dev/stdout inbound if=$has_failed;
        include inbound.conf;
        include callers.conf;
        proxy_set_header Host $http_host;
        location / {
          if ($is_grpc) {
            grpc_pass grpc://app-6335-grpc;
          }
          proxy_pass http://app-6335;
        }
      }
      server {
        listen unix:14143.sock proxy_protocol backlog=4096;
        error_log stderr crit;
        proxy_method GET;
        proxy_pass_request_headers off;
        proxy_pass_request_body off;
        proxy_set_header Content-Length "";
        proxy_set_header Host 127.0.0.1:6335;
        proxy_set_header User-Agent kube-probe;
        proxy_hide_header Location;
        location / {
          return 404;
        }
      }
      upstream call-127.0.1.1-6333 {
        server unix:../dial-127.0.1.1-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.1-6333-grpc {
        server unix:../dial-127.0.1.1-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.1-6333.sock proxy_protocol backlog=4096;
        set $peer it-0.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-0.it-peers.ai.svc;
        grpc_ssl_name it-0.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.1-6333-grpc;
          }
          proxy_pass https://call-127.0.1.1-6333;
        }
      }
      upstream call-127.0.1.1-6335 {
        server unix:../dial-127.0.1.1-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.1-6335-grpc {
        server unix:../dial-127.0.1.1-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.1-6335.sock proxy_protocol backlog=4096;
        set $peer it-0.it-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-0.it-peers.ai.svc;
        grpc_ssl_name it-0.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.1-6335-grpc;
          }
          proxy_pass https://call-127.0.1.1-6335;
        }
      }
      upstream call-127.0.1.2-6333 {
        server unix:../dial-127.0.1.2-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.2-6333-grpc {
        server unix:../dial-127.0.1.2-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.2-6333.sock proxy_protocol backlog=4096;
        set $peer it-1.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-1.it-peers.ai.svc;
        grpc_ssl_name it-1.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.2-6333-grpc;
          }
          proxy_pass https://call-127.0.1.2-6333;
        }
      }
      upstream call-127.0.1.2-6335 {
        server unix:../dial-127.0.1.2-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.2-6335-grpc {
        server unix:../dial-127.0.1.2-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.2-6335.sock proxy_protocol backlog=4096;
        set $peer it-1.it-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-1.it-peers.ai.svc;
        grpc_ssl_name it-1.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.2-6335-grpc;
          }
          proxy_pass https://call-127.0.1.2-6335;
        }
      }
      upstream call-127.0.1.3-6333 {
        server unix:../dial-127.0.1.3-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.3-6333-grpc {
        server unix:../dial-127.0.1.3-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.3-6333.sock proxy_protocol backlog=4096;
        set $peer it-2.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-2.it-peers.ai.svc;
        grpc_ssl_name it-2.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.3-6333-grpc;
          }
          proxy_pass https://call-127.0.1.3-6333;
        }
      }
      upstream call-127.0.1.3-6335 {
        server unix:../dial-127.0.1.3-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.3-6335-grpc {
        server unix:../dial-127.0.1.3-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.3-6335.sock proxy_protocol backlog=4096;
        set $peer it-2.it-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-2.it-peers.ai.svc;
        grpc_ssl_name it-2.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.3-6335-grpc;
          }
          proxy_pass https://call-127.0.1.3-6335;
        }
      }
      upstream call-127.0.1.4-6333 {
        server unix:../dial-127.0.1.4-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.4-6333-grpc {
        server unix:../dial-127.0.1.4-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.4-6333.sock proxy_protocol backlog=4096;
        set $peer it-3.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-3.it-peers.ai.svc;
        grpc_ssl_name it-3.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.4-6333-grpc;
          }
          proxy_pass https://call-127.0.1.4-6333;
        }
      }
      upstream call-127.0.1.4-6335 {
        server unix:../dial-127.0.1.4-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.4-6335-grpc {
        server unix:../dial-127.0.1.4-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.4-6335.sock proxy_protocol backlog=4096;
        set $peer it-3.it-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-3.it-peers.ai.svc;
        grpc_ssl_name it-3.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.4-6335-grpc;
          }
          proxy_pass https://call-127.0.1.4-6335;
        }
      }
      upstream call-127.0.1.5-6333 {
        server unix:../dial-127.0.1.5-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.5-6333-grpc {
        server unix:../dial-127.0.1.5-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.5-6333.sock proxy_protocol backlog=4096;
        set $peer it-4.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-4.it-peers.ai.svc;
        grpc_ssl_name it-4.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.5-6333-grpc;
          }
          proxy_pass https://call-127.0.1.5-6333;
        }
      }
      upstream call-127.0.1.5-6335 {
        server unix:../dial-127.0.1.5-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.5-6335-grpc {
        server unix:../dial-127.0.1.5-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.5-6335.sock proxy_protocol backlog=4096;
        set $peer it-4.it-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-4.it-peers.ai.svc;
        grpc_ssl_name it-4.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.5-6335-grpc;
          }
          proxy_pass https://call-127.0.1.5-6335;
        }
      }
      upstream call-127.0.1.6-6333 {
        server unix:../dial-127.0.1.6-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.6-6333-grpc {
        server unix:../dial-127.0.1.6-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.6-6333.sock proxy_protocol backlog=4096;
        set $peer it-5.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-5.it-peers.ai.svc;
        grpc_ssl_name it-5.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.6-6333-grpc;
          }
          proxy_pass https://call-127.0.1.6-6333;
        }
      }
      upstream call-127.0.1.6-6335 {
        server unix:../dial-127.0.1.6-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.6-6335-grpc {
        server unix:../dial-127.0.1.6-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.6-6335.sock proxy_protocol backlog=4096;
        set $peer it-5.it-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-5.it-peers.ai.svc;
        grpc_ssl_name it-5.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.6-6335-grpc;
          }
          proxy_pass https://call-127.0.1.6-6335;
        }
      }
      upstream call-127.0.1.7-6333 {
        server unix:../dial-127.0.1.7-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.7-6333-grpc {
        server unix:../dial-127.0.1.7-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.7-6333.sock proxy_protocol backlog=4096;
        set $peer it-6.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-6.it-peers.ai.svc;
        grpc_ssl_name it-6.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.7-6333-grpc;
          }
          proxy_pass https://call-127.0.1.7-6333;
        }
      }
      upstream call-127.0.1.7-6335 {
        server unix:../dial-127.0.1.7-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.7-6335-grpc {
        server unix:../dial-127.0.1.7-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.7-6335.sock proxy_protocol backlog=4096;
        set $peer it-6.it-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-6.it-peers.ai.svc;
        grpc_ssl_name it-6.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.7-6335-grpc;
          }
          proxy_pass https://call-127.0.1.7-6335;
        }
      }
      upstream call-127.0.1.8-6333 {
        server unix:../dial-127.0.1.8-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.8-6333-grpc {
        server unix:../dial-127.0.1.8-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.8-6333.sock proxy_protocol backlog=4096;
        set $peer it-7.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-7.it-peers.ai.svc;
        grpc_ssl_name it-7.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.8-6333-grpc;
          }
          proxy_pass https://call-127.0.1.8-6333;
        }
      }
      upstream call-127.0.1.8-6335 {
        server unix:../dial-127.0.1.8-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.8-6335-grpc {
        server unix:../dial-127.0.1.8-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.8-6335.sock proxy_protocol backlog=4096;
        set $peer it-7.it-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-7.it-peers.ai.svc;
        grpc_ssl_name it-7.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.8-6335-grpc;
          }
          proxy_pass https://call-127.0.1.8-6335;
        }
      }
      upstream call-127.0.1.9-6333 {
        server unix:../dial-127.0.1.9-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.9-6333-grpc {
        server unix:../dial-127.0.1.9-6333.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.9-6333.sock proxy_protocol backlog=4096;
        set $peer it-8.it-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-8.it-peers.ai.svc;
        grpc_ssl_name it-8.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.9-6333-grpc;
          }
          proxy_pass https://call-127.0.1.9-6333;
        }
      }
      upstream call-127.0.1.9-6335 {
        server unix:../dial-127.0.1.9-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-127.0.1.9-6335-grpc {
        server unix:../dial-127.0.1.9-6335.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:127.0.1.9-6335.sock proxy_protocol backlog=4096;
        set $peer it-8.it-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-8.it-peers.ai.svc;
        grpc_ssl_name it-8.it-peers.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-127.0.1.9-6335-grpc;
          }
          proxy_pass https://call-127.0.1.9-6335;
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
      plimsoll/data-classification: confidential
      plimsoll/workload: it
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it.program
parent: plimsoll:index:QdrantCluster it
replaceOnChanges:
  - data
after: []
inputs:
  apiVersion: v1
  data:
    qdrant-keeper.js: <qdrant-keeper.js>
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it.settings
parent: plimsoll:index:QdrantCluster it
replaceOnChanges:
  - data
  - stringData
after: []
inputs:
  apiVersion: v1
  data:
    keeper.json: |-
      {
        "lifetimeSeconds": 60,
        "grants": {
          "spiffe://prod.example.com/ns/ai/sa/it": "m",
          "spiffe://prod.example.com/ns/ai/sa/it-set-up": "m",
          "spiffe://prod.example.com/ns/ai/sa/it-shrink": "m",
          "spiffe://prod.example.com/ns/ai/sa/it-backup": "m",
          "spiffe://prod.example.com/ns/web/sa/portal": [
            {
              "collection": "docs",
              "aliases": [
                "current"
              ],
              "access": "rw"
            }
          ]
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
      plimsoll/data-classification: confidential
      plimsoll/workload: it
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMapPatch it-history
parent: plimsoll:index:QdrantCluster it
retainOnDelete: true
after: []
inputs:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/peers: '3'
      plimsoll/qdrant-version: 1.19.2
      plimsoll/shrink-from: '5'
      plimsoll/storage-class: encrypted
      plimsoll/storage-size: 10Gi
      pulumi.com/patchFieldManager: plimsoll-qdrant
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
    name: it-history
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMapPatch it-ledger
parent: plimsoll:index:QdrantCluster it
retainOnDelete: true
after:
  - StatefulSet it
inputs:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/peers: '3'
      plimsoll/qdrant-version: 1.19.2
      plimsoll/shrink-from: '5'
      plimsoll/storage-class: encrypted
      plimsoll/storage-size: 10Gi
      pulumi.com/patchFieldManager: plimsoll-qdrant
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
    name: it-ledger
    namespace: ai
---
resource: kubernetes:core/v1:PersistentVolumeClaimPatch it-0
parent: plimsoll:index:QdrantCluster it
retainOnDelete: true
after:
  - StatefulSet it
inputs:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/patchFieldManager: plimsoll-qdrant
      pulumi.com/patchForce: 'true'
      pulumi.com/skipAwait: 'true'
    labels:
      app.kubernetes.io/name: it
      example.com/programme: payments
      plimsoll/data-classification: confidential
      plimsoll/workload: it
      tier: gold
    name: storage-it-0
    namespace: ai
  spec:
    accessModes:
      - ReadWriteOnce
    resources:
      requests:
        storage: 10Gi
    storageClassName: encrypted
---
resource: kubernetes:core/v1:PersistentVolumeClaimPatch it-1
parent: plimsoll:index:QdrantCluster it
retainOnDelete: true
after:
  - StatefulSet it
inputs:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/patchFieldManager: plimsoll-qdrant
      pulumi.com/patchForce: 'true'
      pulumi.com/skipAwait: 'true'
    labels:
      app.kubernetes.io/name: it
      example.com/programme: payments
      plimsoll/data-classification: confidential
      plimsoll/workload: it
      tier: gold
    name: storage-it-1
    namespace: ai
  spec:
    accessModes:
      - ReadWriteOnce
    resources:
      requests:
        storage: 10Gi
    storageClassName: encrypted
---
resource: kubernetes:core/v1:PersistentVolumeClaimPatch it-2
parent: plimsoll:index:QdrantCluster it
retainOnDelete: true
after:
  - StatefulSet it
inputs:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/patchFieldManager: plimsoll-qdrant
      pulumi.com/patchForce: 'true'
      pulumi.com/skipAwait: 'true'
    labels:
      app.kubernetes.io/name: it
      example.com/programme: payments
      plimsoll/data-classification: confidential
      plimsoll/workload: it
      tier: gold
    name: storage-it-2
    namespace: ai
  spec:
    accessModes:
      - ReadWriteOnce
    resources:
      requests:
        storage: 10Gi
    storageClassName: encrypted
---
resource: kubernetes:core/v1:Service it
parent: plimsoll:index:QdrantCluster it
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
      plimsoll/data-classification: confidential
      plimsoll/workload: it
      tier: gold
    name: it
    namespace: ai
  spec:
    ports:
      - name: http
        port: 6333
        protocol: TCP
        targetPort: 6333
      - name: grpc
        port: 6334
        protocol: TCP
        targetPort: 6334
      - name: peers
        port: 6335
        protocol: TCP
        targetPort: 6335
      - name: metrics
        port: 14140
        protocol: TCP
        targetPort: 14140
    selector:
      plimsoll/workload: it
    type: ClusterIP
---
resource: kubernetes:core/v1:Service it-peers
parent: plimsoll:index:QdrantCluster it
after: []
inputs:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/waitFor: jsonpath={.spec.clusterIP}
    labels:
      example.com/programme: payments
    name: it-peers
    namespace: ai
  spec:
    clusterIP: None
    publishNotReadyAddresses: true
    selector:
      plimsoll/workload: it
---
resource: kubernetes:core/v1:ServiceAccount it
parent: plimsoll:index:QdrantCluster it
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
      plimsoll/data-classification: confidential
      plimsoll/workload: it
      tier: gold
    name: it
    namespace: ai
---
resource: kubernetes:core/v1:ServiceAccount it-backup
parent: plimsoll:index:QdrantCluster it
after: []
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-backup
      example.com/programme: payments
      plimsoll/workload: it-backup
      tier: gold
    name: it-backup
    namespace: ai
---
resource: kubernetes:core/v1:ServiceAccount it-key
parent: plimsoll:index:QdrantCluster it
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
resource: kubernetes:core/v1:ServiceAccount it-set-up
parent: plimsoll:index:QdrantCluster it
after: []
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-set-up
      example.com/programme: payments
      plimsoll/workload: it-set-up
      tier: gold
    name: it-set-up
    namespace: ai
---
resource: kubernetes:core/v1:ServiceAccount it-shrink
parent: plimsoll:index:QdrantCluster it
after: []
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-shrink
      example.com/programme: payments
      plimsoll/workload: it-shrink
      tier: gold
    name: it-shrink
    namespace: ai
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it
parent: plimsoll:index:QdrantCluster it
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
      plimsoll/data-classification: confidential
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
          - port: 6333
            protocol: TCP
          - port: 6335
            protocol: TCP
        to:
          - podSelector:
              matchLabels:
                plimsoll/workload: it
    ingress:
      - from:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: monitoring
            podSelector:
              matchLabels:
                app: prometheus
        ports:
          - port: 14140
            protocol: TCP
      - from:
          - podSelector:
              matchLabels:
                plimsoll/workload: it
        ports:
          - port: 6333
            protocol: TCP
          - port: 6335
            protocol: TCP
      - from:
          - podSelector:
              matchLabels:
                plimsoll/workload: it-set-up
        ports:
          - port: 6333
            protocol: TCP
      - from:
          - podSelector:
              matchLabels:
                plimsoll/workload: it-shrink
        ports:
          - port: 6333
            protocol: TCP
      - from:
          - podSelector:
              matchLabels:
                plimsoll/workload: it-backup
        ports:
          - port: 6333
            protocol: TCP
      - from:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: web
            podSelector:
              matchLabels:
                plimsoll/workload: portal
        ports:
          - port: 6333
            protocol: TCP
      - from:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: web
            podSelector:
              matchLabels:
                plimsoll/workload: portal
        ports:
          - port: 6334
            protocol: TCP
    podSelector:
      matchLabels:
        plimsoll/workload: it
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-backup
parent: plimsoll:index:QdrantCluster it
after: []
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-backup
      example.com/programme: payments
      plimsoll/workload: it-backup
      tier: gold
    name: it-backup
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
          - port: 6333
            protocol: TCP
        to:
          - podSelector:
              matchLabels:
                plimsoll/workload: it
      - ports:
          - port: 443
            protocol: TCP
        to:
          - ipBlock:
              cidr: 192.0.2.0/28
    podSelector:
      matchLabels:
        plimsoll/workload: it-backup
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-key
parent: plimsoll:index:QdrantCluster it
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
parent: plimsoll:index:QdrantCluster it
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
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-set-up
parent: plimsoll:index:QdrantCluster it
after: []
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-set-up
      example.com/programme: payments
      plimsoll/workload: it-set-up
      tier: gold
    name: it-set-up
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
          - port: 6333
            protocol: TCP
        to:
          - podSelector:
              matchLabels:
                plimsoll/workload: it
      - ports:
          - port: 443
            protocol: TCP
        to:
          - ipBlock:
              cidr: 192.0.2.0/28
    podSelector:
      matchLabels:
        plimsoll/workload: it-set-up
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-set-up-egress
parent: plimsoll:index:QdrantCluster it
after: []
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: it-set-up-egress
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
        plimsoll/workload: it-set-up
    policyTypes:
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-shrink
parent: plimsoll:index:QdrantCluster it
after: []
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-shrink
      example.com/programme: payments
      plimsoll/workload: it-shrink
      tier: gold
    name: it-shrink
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
          - port: 6333
            protocol: TCP
        to:
          - podSelector:
              matchLabels:
                plimsoll/workload: it
    podSelector:
      matchLabels:
        plimsoll/workload: it-shrink
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:policy/v1:PodDisruptionBudget it
parent: plimsoll:index:QdrantCluster it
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
      plimsoll/data-classification: confidential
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
resource: kubernetes:rbac.authorization.k8s.io/v1:Role it-key
parent: plimsoll:index:QdrantCluster it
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
resource: kubernetes:rbac.authorization.k8s.io/v1:Role it-set-up
parent: plimsoll:index:QdrantCluster it
after: []
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it-set-up
    namespace: ai
  rules:
    - apiGroups:
        - ''
      resourceNames:
        - it-history
      resources:
        - configmaps
      verbs:
        - get
        - update
---
resource: kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it-key
parent: plimsoll:index:QdrantCluster it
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
---
resource: kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it-set-up
parent: plimsoll:index:QdrantCluster it
after:
  - Role it-set-up
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it-set-up
    namespace: ai
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:it-set-up
  subjects:
    - kind: ServiceAccount
      name: it-set-up
      namespace: ai
