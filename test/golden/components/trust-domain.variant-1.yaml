outputs:
  domain: prod.example.com
  signerName: prod.example.com/spiffe
  namespace: trust-prod-example-com
  serviceAccountName: it-signer
  name: it-signer
  host: it-signer.trust-prod-example-com.svc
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
    name: bundles.it.prod.example.com
  spec:
    failurePolicy: Fail
    matchConditions:
      - expression: request.userInfo.username == 'system:serviceaccount:trust-prod-example-com:it-signer'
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
    name: rotation.it.prod.example.com
  spec:
    policyName: rotation.it.prod.example.com
    validationActions:
      - Deny
---
resource: kubernetes:apps/v1:Deployment it-signer
parent: plimsoll:index:HardenedWorkload it-signer
after:
  - ConfigMap it-signer.settings
  - ConfigMapPatch it
  - NetworkPolicy it-signer
  - ServiceAccount it-signer
inputs:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    labels:
      app.kubernetes.io/name: it-signer
      plimsoll/workload: it-signer
    name: it-signer
    namespace: trust-prod-example-com
  spec:
    replicas: 2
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
        labels:
          app.kubernetes.io/name: it-signer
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
            image: registry.example.com/plimsoll-signer:1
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
                memory: 256Mi
              requests:
                cpu: 100m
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
                port: 9464
                scheme: HTTP
              periodSeconds: 2
              timeoutSeconds: 5
            volumeMounts:
              - mountPath: /tmp
                name: tmp-app
              - mountPath: /etc/plimsoll
                name: settings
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
        serviceAccountName: it-signer
        terminationGracePeriodSeconds: 30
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
              name: it-signer.settings-auto
            name: settings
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
        "clusterDomain": "cluster.local",
        "certificateLifetimeSeconds": 86400,
        "namespace": "trust-prod-example-com",
        "authorities": {
          "initial": {}
        }
      }
  immutable: true
  kind: ConfigMap
  metadata:
    labels:
      app.kubernetes.io/name: it-signer
      plimsoll/workload: it-signer
    namespace: trust-prod-example-com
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
      plimsoll/authorities: initial
      plimsoll/generated: initial
      plimsoll/propagation-seconds: '900'
      plimsoll/sign-with: initial
      pulumi.com/patchFieldManager: plimsoll-trust-domain
      pulumi.com/patchForce: 'true'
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
      pulumi.com/patchFieldManager: plimsoll-trust-domain
      pulumi.com/patchForce: 'true'
    labels:
      plimsoll/business-service: workload-identity
      plimsoll/criticality: critical
      plimsoll/data-classification: restricted
      plimsoll/owner: platform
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
      pulumi.com/waitFor: jsonpath={.spec.clusterIP}
    labels:
      app.kubernetes.io/name: it-signer
      plimsoll/workload: it-signer
    name: it-signer
    namespace: trust-prod-example-com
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
    labels:
      app.kubernetes.io/name: it-signer
      plimsoll/workload: it-signer
    name: it-signer
    namespace: trust-prod-example-com
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-signer
parent: plimsoll:index:HardenedWorkload it-signer
after:
  - ConfigMapPatch it
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    labels:
      app.kubernetes.io/name: it-signer
      plimsoll/workload: it-signer
    name: it-signer
    namespace: trust-prod-example-com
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
          - port: 6443
            protocol: TCP
        to:
          - ipBlock:
              cidr: 192.0.2.1/32
    podSelector:
      matchLabels:
        plimsoll/workload: it-signer
    policyTypes:
      - Ingress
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
      pulumi.com/patchFieldManager: plimsoll-trust-domain
      pulumi.com/patchForce: 'true'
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
    labels:
      app.kubernetes.io/name: it-signer
      plimsoll/workload: it-signer
    name: it-signer
    namespace: trust-prod-example-com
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
        - prod.example.com:spiffe:initial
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
    name: plimsoll:prod.example.com:it-signer
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: ClusterRole
    name: plimsoll:prod.example.com:it-signer
  subjects:
    - kind: ServiceAccount
      name: it-signer
      namespace: trust-prod-example-com
---
resource: kubernetes:rbac.authorization.k8s.io/v1:Role it-signer
parent: plimsoll:index:TrustDomain it
after:
  - ConfigMapPatch it
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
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
        - initial.prod.example.com
      resources:
        - secrets
      verbs:
        - get
        - create
        - patch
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
    name: plimsoll:prod.example.com:it-signer
    namespace: trust-prod-example-com
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:prod.example.com:it-signer
  subjects:
    - kind: ServiceAccount
      name: it-signer
      namespace: trust-prod-example-com
---
resource: plimsoll:index:HardenedWorkload it-signer
parent: plimsoll:index:TrustDomain it
after:
  - kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding it-signer
  - kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it-signer
