outputs:
  domain: prod.example.com
  signerName: prod.example.com/spiffe
  namespace: every-argument
  serviceAccountName: it-signer
  name: it-signer
  host: it-signer.every-argument.svc
  podLabels:
    plimsoll/workload: it-signer
  deployment: kubernetes:apps/v1:Deployment it-signer
---
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy it-bundles
parent: plimsoll:index:TrustDomain it
after: []
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: bundles.it.prod.example.com
  spec:
    failurePolicy: Fail
    matchConditions:
      - expression: request.userInfo.username == 'system:serviceaccount:every-argument:it-signer'
        name: by-the-signer
    matchConstraints:
      resourceRules:
        - apiGroups:
            - certificates.k8s.io
          apiVersions:
            - v1
          operations:
            - DELETE
          resources:
            - clustertrustbundles
    validations:
      - expression: oldObject.spec.?signerName.orValue('') == 'prod.example.com/spiffe'
        message: A signer may delete only its own trust bundles.
---
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy it-rotation
parent: plimsoll:index:TrustDomain it
after: []
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: rotation.it.prod.example.com
  spec:
    failurePolicy: Fail
    matchConditions:
      - expression: object.metadata.?annotations[?'plimsoll/authorities'].orValue('') != oldObject.metadata.?annotations[?'plimsoll/authorities'].orValue('') || object.metadata.?annotations[?'plimsoll/generated'].orValue('') != oldObject.metadata.?annotations[?'plimsoll/generated'].orValue('') || object.metadata.?annotations[?'plimsoll/sign-with'].orValue('') != oldObject.metadata.?annotations[?'plimsoll/sign-with'].orValue('') || object.metadata.?annotations[?'plimsoll/distrust'].orValue('') != oldObject.metadata.?annotations[?'plimsoll/distrust'].orValue('')
        name: plan-changes
    matchConstraints:
      namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: trust-prod-example-com
      resourceRules:
        - apiGroups:
            - ''
          apiVersions:
            - v1
          operations:
            - UPDATE
          resourceNames:
            - prod.example.com
          resources:
            - configmaps
    validations:
      - expression: size(variables.rekeyed) == 0
        messageExpression: '''The authority "'' + variables.rekeyed[0] + ''" would get another root, which no pod trusts. '' + ''Keep it as it was, and add the new one under another name.'''
      - expression: size(variables.inUse) == 0 || variables.signer in variables.signable
        messageExpression: '''It is too early to sign with "'' + variables.signer + ''": running pods may not trust its root yet. '' + (oldObject.?data[?variables.signer + ''.publishedAt''].orValue('''') == '''' ? ''First add it to authorities, keep signWith as it was, and run pulumi up.'' : ''Switch after '' + oldObject.?data[?variables.signer + ''.signableFrom''].orValue(''a later time'') + ''.'')'
      - expression: size(variables.dropped) == 0
        messageExpression: '''It is too early to retire "'' + variables.dropped[0] + ''": certificates from it may last until '' + oldObject.?data[?variables.dropped[0] + ''.inUseUntil''].orValue(''a later time'') + ''. Keep it in authorities until then. If its key is lost or stolen, list it in distrust.'''
    variables:
      - expression: object.metadata.?annotations[?'plimsoll/authorities'].orValue('').split(',')
        name: authorities
      - expression: object.metadata.?annotations[?'plimsoll/distrust'].orValue('').split(',')
        name: distrusted
      - expression: object.metadata.?annotations[?'plimsoll/sign-with'].orValue('')
        name: signer
      - expression: oldObject.?data[?'signable'].orValue('').split(',')
        name: signable
      - expression: oldObject.?data[?'inUse'].orValue('').split(',').filter(a, a != '' && !(a in variables.distrusted))
        name: inUse
      - expression: variables.inUse.filter(a, !(a in variables.authorities))
        name: dropped
      - expression: variables.authorities.filter(a, oldObject.?data[?a + '.root'].orValue('') != '' && (a in object.metadata.?annotations[?'plimsoll/generated'].orValue('').split(',')) != (a in oldObject.metadata.?annotations[?'plimsoll/generated'].orValue('').split(',')))
        name: rekeyed
---
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding it-bundles
parent: plimsoll:index:TrustDomain it
after:
  - ValidatingAdmissionPolicy it-bundles
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: bundles.it.prod.example.com
  spec:
    policyName: bundles.it.prod.example.com
    validationActions:
      - Deny
---
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding it-rotation
parent: plimsoll:index:TrustDomain it
after:
  - ValidatingAdmissionPolicy it-rotation
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: rotation.it.prod.example.com
  spec:
    policyName: rotation.it.prod.example.com
    validationActions:
      - Deny
---
resource: kubernetes:apps/v1:Deployment it-signer
parent: plimsoll:index:HardenedWorkload it-signer
after:
  - ConfigMap it-signer.program
  - ConfigMap it-signer.settings
  - ConfigMapPatch it
  - NetworkPolicy it-signer
  - ServiceAccount it-signer
inputs:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-signer
      example.com/programme: payments
      example.com/tier: backend
      plimsoll/workload: it-signer
    name: it-signer
    namespace: every-argument
  spec:
    replicas: 3
    selector:
      matchLabels:
        plimsoll/workload: it-signer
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
          app.kubernetes.io/name: it-signer
          example.com/programme: payments
          example.com/tier: backend
          plimsoll/workload: it-signer
      spec:
        affinity:
          podAntiAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      plimsoll/workload: it-signer
                  topologyKey: kubernetes.io/hostname
                weight: 100
        automountServiceAccountToken: true
        containers:
          - args:
              - --settings=/etc/plimsoll/signer.json
              - --service-account=/var/run/secrets/kubernetes.io/serviceaccount
              - --vault-tokens=/var/run/secrets/vault
            command:
              - node
              - --max-semi-space-size=8
              - /opt/plimsoll/signer.js
            image: mirror.example.com/cache/registry.example.com/node:24
            livenessProbe:
              failureThreshold: 6
              httpGet:
                path: /healthz
                port: 9464
                scheme: HTTP
              timeoutSeconds: 5
            name: app
            ports:
              - containerPort: 9464
                name: metrics
                protocol: TCP
            readinessProbe:
              httpGet:
                path: /readyz
                port: 9464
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
            startupProbe:
              failureThreshold: 90
              httpGet:
                path: /healthz
                port: 9464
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
              - mountPath: /var/run/secrets/vault/vault
                name: vault-vault
        enableServiceLinks: false
        hostUsers: false
        imagePullSecrets:
          - name: registry
        nodeSelector:
          kubernetes.io/os: linux
        priorityClassName: every-argument
        securityContext:
          fsGroup: 65532
          fsGroupChangePolicy: OnRootMismatch
          runAsGroup: 65532
          runAsNonRoot: true
          runAsUser: 65532
          seccompProfile:
            type: RuntimeDefault
        serviceAccountName: it-signer
        terminationGracePeriodSeconds: 30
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
                plimsoll/workload: it-signer
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-signer
            maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: ScheduleAnyway
        volumes:
          - emptyDir:
              sizeLimit: 1Gi
            name: tmp-app
          - configMap:
              name: it-signer.program-auto
            name: program
          - configMap:
              name: it-signer.settings-auto
            name: settings
          - name: vault-vault
            projected:
              defaultMode: 288
              sources:
                - serviceAccountToken:
                    audience: vault.example.com
                    expirationSeconds: 3600
                    path: token
---
resource: kubernetes:core/v1:ConfigMap it-signer.program
parent: plimsoll:index:TrustDomain it
replaceOnChanges:
  - data
after:
  - ConfigMapPatch it
inputs:
  apiVersion: v1
  data:
    signer.js: <signer.js>
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    namespace: every-argument
---
resource: kubernetes:core/v1:ConfigMap it-signer.settings
parent: plimsoll:index:HardenedWorkload it-signer
replaceOnChanges:
  - data
  - stringData
after:
  - ConfigMapPatch it
inputs:
  apiVersion: v1
  data:
    signer.json: |-
      {
        "format": 1,
        "domain": "prod.example.com",
        "clusterDomain": "cluster.example",
        "allowedNamespaces": [
          "every-argument"
        ],
        "certificateLifetimeSeconds": 7200,
        "namespace": "every-argument",
        "authorities": {
          "company": {
            "secret": "intermediate"
          },
          "generated": {},
          "vault": {
            "vault": {
              "address": "https://vault.example.com:8200",
              "serverCa": "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n",
              "namespace": "bank/platform",
              "authMount": "clusters/prod",
              "authRole": "plimsoll-signer",
              "audience": "vault.example.com",
              "pkiMount": "pki/workloads",
              "pkiRole": "pods",
              "issuer": "second"
            }
          }
        }
      }
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-signer
      example.com/programme: payments
      example.com/tier: backend
      plimsoll/workload: it-signer
    namespace: every-argument
---
resource: kubernetes:core/v1:ConfigMapPatch it
parent: plimsoll:index:TrustDomain it
retainOnDelete: true
after:
  - NamespacePatch it
  - NetworkPolicyPatch it
  - ValidatingAdmissionPolicyBinding it-bundles
  - ValidatingAdmissionPolicyBinding it-rotation
inputs:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/authorities: company,generated,vault
      plimsoll/distrust: stolen
      plimsoll/generated: generated
      plimsoll/propagation-seconds: '600'
      plimsoll/sign-with: company
      pulumi.com/patchFieldManager: plimsoll-trust-domain
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
    name: prod.example.com
    namespace: trust-prod-example-com
---
resource: kubernetes:core/v1:NamespacePatch it
parent: plimsoll:index:TrustDomain it
retainOnDelete: true
after: []
inputs:
  apiVersion: v1
  kind: Namespace
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/patchFieldManager: plimsoll-trust-domain
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
      plimsoll/business-service: workload-identity
      plimsoll/criticality: critical
      plimsoll/data-classification: restricted
      plimsoll/owner: security
      pod-security.kubernetes.io/audit: restricted
      pod-security.kubernetes.io/audit-version: latest
      pod-security.kubernetes.io/enforce: restricted
      pod-security.kubernetes.io/enforce-version: v1.37
      pod-security.kubernetes.io/warn: restricted
      pod-security.kubernetes.io/warn-version: latest
    name: trust-prod-example-com
---
resource: kubernetes:core/v1:Service it-signer
parent: plimsoll:index:HardenedWorkload it-signer
after:
  - ConfigMapPatch it
inputs:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/waitFor: jsonpath={.spec.clusterIP}
    labels:
      app.kubernetes.io/name: it-signer
      example.com/programme: payments
      example.com/tier: backend
      plimsoll/workload: it-signer
    name: it-signer
    namespace: every-argument
  spec:
    ports:
      - name: metrics
        port: 9464
        protocol: TCP
        targetPort: 9464
    selector:
      plimsoll/workload: it-signer
    type: ClusterIP
---
resource: kubernetes:core/v1:ServiceAccount it-signer
parent: plimsoll:index:HardenedWorkload it-signer
after:
  - ConfigMapPatch it
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-signer
      example.com/programme: payments
      example.com/tier: backend
      plimsoll/workload: it-signer
    name: it-signer
    namespace: every-argument
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-signer
parent: plimsoll:index:HardenedWorkload it-signer
after:
  - ConfigMapPatch it
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-signer
      example.com/programme: payments
      example.com/tier: backend
      plimsoll/workload: it-signer
    name: it-signer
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
    ingress:
      - from:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: monitoring
        ports:
          - port: 9464
            protocol: TCP
    podSelector:
      matchLabels:
        plimsoll/workload: it-signer
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-signer-egress
parent: plimsoll:index:TrustDomain it
after:
  - ConfigMapPatch it
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: it-signer-egress
    namespace: every-argument
  spec:
    egress:
      - ports:
          - port: 443
            protocol: TCP
          - port: 6443
            protocol: TCP
          - port: 8200
            protocol: TCP
    podSelector:
      matchLabels:
        plimsoll/workload: it-signer
    policyTypes:
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicyPatch it
parent: plimsoll:index:TrustDomain it
retainOnDelete: true
after:
  - NamespacePatch it
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/patchFieldManager: plimsoll-trust-domain
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
    name: default-deny
    namespace: trust-prod-example-com
  spec:
    podSelector: {}
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:policy/v1:PodDisruptionBudget it-signer
parent: plimsoll:index:HardenedWorkload it-signer
after:
  - ConfigMapPatch it
inputs:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-signer
      example.com/programme: payments
      example.com/tier: backend
      plimsoll/workload: it-signer
    name: it-signer
    namespace: every-argument
  spec:
    maxUnavailable: 1
    selector:
      matchLabels:
        plimsoll/workload: it-signer
    unhealthyPodEvictionPolicy: AlwaysAllow
---
resource: kubernetes:rbac.authorization.k8s.io/v1:ClusterRole it-signer
parent: plimsoll:index:TrustDomain it
after:
  - ConfigMapPatch it
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:prod.example.com:it-signer
  rules:
    - apiGroups:
        - certificates.k8s.io
      resourceNames:
        - prod.example.com/spiffe
      resources:
        - signers
      verbs:
        - sign
        - attest
    - apiGroups:
        - certificates.k8s.io
      resources:
        - podcertificaterequests
      verbs:
        - list
        - watch
    - apiGroups:
        - certificates.k8s.io
      resources:
        - podcertificaterequests/status
      verbs:
        - update
    - apiGroups:
        - certificates.k8s.io
      resourceNames:
        - prod.example.com:spiffe:company
        - prod.example.com:spiffe:generated
        - prod.example.com:spiffe:vault
      resources:
        - clustertrustbundles
      verbs:
        - create
        - patch
    - apiGroups:
        - certificates.k8s.io
      resources:
        - clustertrustbundles
      verbs:
        - list
        - watch
        - delete
    - apiGroups:
        - ''
      resources:
        - pods
      verbs:
        - list
    - apiGroups:
        - ''
      resources:
        - services
      verbs:
        - list
---
resource: kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding it-signer
parent: plimsoll:index:TrustDomain it
after:
  - ClusterRole it-signer
  - ConfigMapPatch it
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:prod.example.com:it-signer
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: plimsoll:prod.example.com:it-signer
  subjects:
    - kind: ServiceAccount
      name: it-signer
      namespace: every-argument
---
resource: kubernetes:rbac.authorization.k8s.io/v1:Role it-signer
parent: plimsoll:index:TrustDomain it
after:
  - ConfigMapPatch it
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:prod.example.com:it-signer
    namespace: trust-prod-example-com
  rules:
    - apiGroups:
        - ''
      resourceNames:
        - prod.example.com
      resources:
        - configmaps
      verbs:
        - get
        - list
        - watch
        - update
    - apiGroups:
        - ''
      resourceNames:
        - generated.prod.example.com
      resources:
        - secrets
      verbs:
        - get
        - create
        - patch
---
resource: kubernetes:rbac.authorization.k8s.io/v1:Role it-signer-secrets
parent: plimsoll:index:TrustDomain it
after:
  - ConfigMapPatch it
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:prod.example.com:it-signer-secrets
    namespace: every-argument
  rules:
    - apiGroups:
        - ''
      resourceNames:
        - intermediate
      resources:
        - secrets
      verbs:
        - get
---
resource: kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it-signer
parent: plimsoll:index:TrustDomain it
after:
  - ConfigMapPatch it
  - Role it-signer
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:prod.example.com:it-signer
    namespace: trust-prod-example-com
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:prod.example.com:it-signer
  subjects:
    - kind: ServiceAccount
      name: it-signer
      namespace: every-argument
---
resource: kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it-signer-secrets
parent: plimsoll:index:TrustDomain it
after:
  - ConfigMapPatch it
  - Role it-signer-secrets
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:prod.example.com:it-signer-secrets
    namespace: every-argument
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:prod.example.com:it-signer-secrets
  subjects:
    - kind: ServiceAccount
      name: it-signer
      namespace: every-argument
---
resource: plimsoll:index:HardenedWorkload it-signer
parent: plimsoll:index:TrustDomain it
after:
  - kubernetes:networking.k8s.io/v1:NetworkPolicy it-signer-egress
  - kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding it-signer
  - kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it-signer
  - kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it-signer-secrets
