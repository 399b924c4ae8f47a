outputs:
  name: every-argument
  namespaceResource: kubernetes:core/v1:Namespace it
---
resource: kubernetes:admissionregistration.k8s.io/v1:MutatingAdmissionPolicyBindingPatch it-claim-guard
parent: plimsoll:index:RegulatedNamespace it
retainOnDelete: true
ignoreChanges:
  - metadata.labels
  - metadata.annotations
after:
  - MutatingAdmissionPolicyPatch it-claim-guard
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/patchFieldManager: plimsoll-claim-guard
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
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
ignoreChanges:
  - metadata.labels
  - metadata.annotations
after: []
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/patchFieldManager: plimsoll-claim-guard
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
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
ignoreChanges:
  - metadata.labels
  - metadata.annotations
after:
  - ValidatingAdmissionPolicyPatch it-claim-guard
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/patchFieldManager: plimsoll-claim-guard
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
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
      pulumi.com/patchFieldManager: plimsoll-claim-guard
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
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
resource: kubernetes:core/v1:ConfigMapPatch it-claim-guard
parent: plimsoll:index:RegulatedNamespace it
after:
  - LimitRange it
  - MutatingAdmissionPolicyBindingPatch it-claim-guard
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-deployers
  - RoleBinding it-operators
  - RoleBinding it-viewers
  - ValidatingAdmissionPolicyBindingPatch it-claim-guard
inputs:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/patchFieldManager: plimsoll-claim-guard
      pulumi.com/patchForce: 'true'
    labels:
      example.com/programme: payments
      plimsoll/guards-volume-claims: 'true'
    name: plimsoll-claim-guard
    namespace: every-argument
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
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: container-defaults
    namespace: every-argument
  spec:
    limits:
      - default:
          cpu: 200m
          memory: 96Mi
        defaultRequest:
          cpu: 50m
          memory: 32Mi
        type: Container
---
resource: kubernetes:core/v1:Namespace it
parent: plimsoll:index:RegulatedNamespace it
after: []
inputs:
  apiVersion: v1
  kind: Namespace
  metadata:
    annotations:
      example.com/runbook: https://example.com/runbook
    labels:
      example.com/cost-centre: '4711'
      example.com/programme: payments
      plimsoll/business-service: card-payments
      plimsoll/criticality: critical
      plimsoll/data-classification: restricted
      plimsoll/guards-volume-claims: 'true'
      plimsoll/owner: payments-engineering
      pod-security.kubernetes.io/audit: restricted
      pod-security.kubernetes.io/audit-version: latest
      pod-security.kubernetes.io/enforce: restricted
      pod-security.kubernetes.io/enforce-version: v1.36
      pod-security.kubernetes.io/warn: restricted
      pod-security.kubernetes.io/warn-version: latest
    name: every-argument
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
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: quota
    namespace: every-argument
  spec:
    hard:
      limits.cpu: '16'
      limits.memory: 32Gi
      pods: '20'
      requests.cpu: '8'
      requests.memory: 16Gi
      requests.storage: 10Gi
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
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: allow-dns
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
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: default-deny
    namespace: every-argument
  spec:
    podSelector: {}
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:rbac.authorization.k8s.io/v1:Role it-deployers
parent: plimsoll:index:RegulatedNamespace it
after:
  - Namespace it
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:deployers
    namespace: every-argument
  rules:
    - apiGroups:
        - ''
      resources:
        - configmaps
        - persistentvolumeclaims
        - pods
        - serviceaccounts
        - services
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - apps
      resources:
        - deployments
        - replicasets
        - statefulsets
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - autoscaling
      resources:
        - horizontalpodautoscalers
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - batch
      resources:
        - cronjobs
        - jobs
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - networking.k8s.io
      resources:
        - ingresses
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - policy
      resources:
        - poddisruptionbudgets
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - ''
      resources:
        - endpoints
        - events
        - limitranges
        - pods/log
        - resourcequotas
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - apps
      resources:
        - controllerrevisions
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - discovery.k8s.io
      resources:
        - endpointslices
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - events.k8s.io
      resources:
        - events
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - metrics.k8s.io
      resources:
        - pods
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - networking.k8s.io
      resources:
        - networkpolicies
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - ''
      resources:
        - pods
      verbs:
        - delete
    - apiGroups:
        - ''
      resources:
        - pods/eviction
      verbs:
        - create
    - apiGroups:
        - ''
      resources:
        - pods/resize
      verbs:
        - get
        - update
        - patch
    - apiGroups:
        - apps
      resources:
        - deployments/scale
        - statefulsets/scale
      verbs:
        - get
        - update
        - patch
    - apiGroups:
        - ''
      resources:
        - configmaps
        - persistentvolumeclaims
        - pods
        - serviceaccounts
        - services
      verbs:
        - create
        - update
        - patch
        - delete
    - apiGroups:
        - apps
      resources:
        - deployments
        - replicasets
        - statefulsets
      verbs:
        - create
        - update
        - patch
        - delete
    - apiGroups:
        - autoscaling
      resources:
        - horizontalpodautoscalers
      verbs:
        - create
        - update
        - patch
        - delete
    - apiGroups:
        - batch
      resources:
        - cronjobs
        - jobs
      verbs:
        - create
        - update
        - patch
        - delete
    - apiGroups:
        - networking.k8s.io
      resources:
        - ingresses
      verbs:
        - create
        - update
        - patch
        - delete
    - apiGroups:
        - policy
      resources:
        - poddisruptionbudgets
      verbs:
        - create
        - update
        - patch
        - delete
    - apiGroups:
        - ''
      resources:
        - secrets
      verbs:
        - get
        - list
        - watch
        - create
        - update
        - patch
        - delete
    - apiGroups:
        - networking.k8s.io
      resources:
        - networkpolicies
      verbs:
        - create
    - apiGroups:
        - networking.k8s.io
      resourceNames:
        - api
      resources:
        - networkpolicies
      verbs:
        - update
        - patch
        - delete
    - apiGroups:
        - resource.k8s.io
      resources:
        - resourceclaims
        - resourceclaimtemplates
      verbs:
        - get
        - list
        - watch
        - create
        - update
        - patch
        - delete
    - apiGroups:
        - scheduling.k8s.io
      resources:
        - podgroups
        - workloads
      verbs:
        - get
        - list
        - watch
        - create
        - update
        - patch
        - delete
---
resource: kubernetes:rbac.authorization.k8s.io/v1:Role it-operators
parent: plimsoll:index:RegulatedNamespace it
after:
  - Namespace it
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:operators
    namespace: every-argument
  rules:
    - apiGroups:
        - ''
      resources:
        - configmaps
        - persistentvolumeclaims
        - pods
        - serviceaccounts
        - services
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - apps
      resources:
        - deployments
        - replicasets
        - statefulsets
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - autoscaling
      resources:
        - horizontalpodautoscalers
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - batch
      resources:
        - cronjobs
        - jobs
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - networking.k8s.io
      resources:
        - ingresses
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - policy
      resources:
        - poddisruptionbudgets
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - ''
      resources:
        - endpoints
        - events
        - limitranges
        - pods/log
        - resourcequotas
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - apps
      resources:
        - controllerrevisions
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - discovery.k8s.io
      resources:
        - endpointslices
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - events.k8s.io
      resources:
        - events
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - metrics.k8s.io
      resources:
        - pods
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - networking.k8s.io
      resources:
        - networkpolicies
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - ''
      resources:
        - pods
      verbs:
        - delete
    - apiGroups:
        - ''
      resources:
        - pods/eviction
      verbs:
        - create
    - apiGroups:
        - ''
      resources:
        - pods/resize
      verbs:
        - get
        - update
        - patch
    - apiGroups:
        - apps
      resources:
        - deployments/scale
        - statefulsets/scale
      verbs:
        - get
        - update
        - patch
    - apiGroups:
        - resource.k8s.io
      resources:
        - resourceclaims
        - resourceclaimtemplates
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - scheduling.k8s.io
      resources:
        - podgroups
        - workloads
      verbs:
        - get
        - list
        - watch
---
resource: kubernetes:rbac.authorization.k8s.io/v1:Role it-viewers
parent: plimsoll:index:RegulatedNamespace it
after:
  - Namespace it
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:viewers
    namespace: every-argument
  rules:
    - apiGroups:
        - ''
      resources:
        - configmaps
        - persistentvolumeclaims
        - pods
        - serviceaccounts
        - services
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - apps
      resources:
        - deployments
        - replicasets
        - statefulsets
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - autoscaling
      resources:
        - horizontalpodautoscalers
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - batch
      resources:
        - cronjobs
        - jobs
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - networking.k8s.io
      resources:
        - ingresses
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - policy
      resources:
        - poddisruptionbudgets
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - ''
      resources:
        - endpoints
        - events
        - limitranges
        - pods/log
        - resourcequotas
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - apps
      resources:
        - controllerrevisions
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - discovery.k8s.io
      resources:
        - endpointslices
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - events.k8s.io
      resources:
        - events
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - metrics.k8s.io
      resources:
        - pods
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - networking.k8s.io
      resources:
        - networkpolicies
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - resource.k8s.io
      resources:
        - resourceclaims
        - resourceclaimtemplates
      verbs:
        - get
        - list
        - watch
    - apiGroups:
        - scheduling.k8s.io
      resources:
        - podgroups
        - workloads
      verbs:
        - get
        - list
        - watch
---
resource: kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it-deployers
parent: plimsoll:index:RegulatedNamespace it
after:
  - LimitRange it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - Role it-deployers
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:deployers
    namespace: every-argument
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:deployers
  subjects:
    - apiGroup: rbac.authorization.k8s.io
      kind: Group
      name: pipeline
---
resource: kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it-operators
parent: plimsoll:index:RegulatedNamespace it
after:
  - LimitRange it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - Role it-operators
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:operators
    namespace: every-argument
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:operators
  subjects:
    - apiGroup: rbac.authorization.k8s.io
      kind: Group
      name: on-call
---
resource: kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it-viewers
parent: plimsoll:index:RegulatedNamespace it
after:
  - LimitRange it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - Role it-viewers
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:viewers
    namespace: every-argument
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:viewers
  subjects:
    - apiGroup: rbac.authorization.k8s.io
      kind: Group
      name: auditors
