outputs:
  name: it
  namespaceResource: kubernetes:core/v1:Namespace it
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
      plimsoll/business-service: card-payments
      plimsoll/criticality: critical
      plimsoll/data-classification: restricted
      plimsoll/guards-volume-claims: 'true'
      plimsoll/owner: payments-engineering
      pod-security.kubernetes.io/audit: restricted
      pod-security.kubernetes.io/audit-version: latest
      pod-security.kubernetes.io/enforce: restricted
      pod-security.kubernetes.io/enforce-version: v1.37
      pod-security.kubernetes.io/warn: restricted
      pod-security.kubernetes.io/warn-version: latest
    name: it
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
      requests.cpu: '16'
      requests.memory: 64Gi
      requests.storage: 500Gi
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
