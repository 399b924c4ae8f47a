outputs:
  name: it-gateway
  host: it-gateway.ai.svc
  podLabels:
    plimsoll/workload: it-gateway
  deployment: kubernetes:apps/v1:Deployment it-gateway
  namespace: ai
  gateway: it-gateway
  vectorStore: it-vectors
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
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy it
parent: plimsoll:index:GpuQuota it
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - ResourceQuota it.h100
  - RoleBinding it-viewers
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/granted-classes: h100
    labels:
      example.com/programme: payments
      plimsoll/gpu-admission: 'true'
    name: ai.gpu-quota.plimsoll
  spec:
    failurePolicy: Fail
    matchConditions:
      - expression: oldObject == null || dyn(object.spec).?template != dyn(oldObject.spec).?template || dyn(object.spec).?jobTemplate != dyn(oldObject.spec).?jobTemplate || dyn(object.spec).?ephemeralContainers != dyn(oldObject.spec).?ephemeralContainers || object.metadata.?annotations.orValue({}).exists(key, key.startsWith('cdi.k8s.io/') && oldObject.metadata.?annotations[?key] != object.metadata.?annotations[?key])
        name: new-or-changed
    matchConstraints:
      resourceRules:
        - apiGroups:
            - resource.k8s.io
          apiVersions:
            - v1
          operations:
            - CREATE
          resources:
            - resourceclaims
            - resourceclaimtemplates
        - apiGroups:
            - ''
          apiVersions:
            - v1
          operations:
            - CREATE
            - UPDATE
          resources:
            - pods
            - pods/ephemeralcontainers
        - apiGroups:
            - apps
          apiVersions:
            - v1
          operations:
            - CREATE
            - UPDATE
          resources:
            - deployments
            - statefulsets
            - daemonsets
        - apiGroups:
            - batch
          apiVersions:
            - v1
          operations:
            - CREATE
            - UPDATE
          resources:
            - jobs
            - cronjobs
    validations:
      - expression: variables.choices.all(each, each.all(r, r.deviceClassName in ["h100"] || !(r.deviceClassName in ["gpu.nvidia.com","mig.nvidia.com","vfio.gpu.nvidia.com","gpu.amd.com","gpu.intel.com","gpu-vfio.intel.com"])))
        message: A vendor's stock class reaches every GPU, and is not granted to this namespace. It may use h100.
        reason: Forbidden
      - expression: variables.choices.all(each, each.all(r, r.deviceClassName in ["h100","gpu.nvidia.com","mig.nvidia.com","vfio.gpu.nvidia.com","gpu.amd.com","gpu.intel.com","gpu-vfio.intel.com"]))
        message: No GpuQuota grants this namespace that device class. It may use h100.
        reason: Forbidden
      - expression: variables.choices.all(each, each.all(r, !r.?adminAccess.orValue(false)))
        message: Admin access reaches devices that other pods hold, and is not allowed in this namespace.
        reason: Forbidden
      - expression: variables.choices.all(each, each.all(r, r.?tolerations.orValue([]).all(t, !(t.?key.orValue('') in ['', 'plimsoll/quarantine']))))
        message: A toleration with no key, or of plimsoll/quarantine, reaches devices in quarantine. Name another key.
        reason: Forbidden
      - expression: variables.resources.all(names, names.all(name, name in [] || !name.matches("^nvidia[.]com/(p?gpu|mig-|[A-Z])|^amd[.]com/(gpu|[a-z]px_nps)|^gpu[.]intel[.]com/|^deviceclass[.]resource[.]kubernetes[.]io/|/.*gpu")))
        message: That extended resource goes around the grants of this namespace. Claim a device class instead. It may use h100.
        reason: Forbidden
      - expression: '!(''resource.kubernetes.io/extended-resource-claim'' in variables.annotations) || variables.choices.all(each, each.all(r, !(r.deviceClassName in ["h100"])))'
        message: That extended resource goes around the grants of this namespace. Claim a device class instead. It may use h100.
        reason: Forbidden
      - expression: variables.containers.all(c, c.?env.orValue([]).all(e, e.name != 'NVIDIA_VISIBLE_DEVICES' || (!has(e.valueFrom) && e.?value.orValue('') in ["","none","void"])))
        message: NVIDIA_VISIBLE_DEVICES can show a container GPUs that it has not claimed. Remove it, or set it to "void".
        reason: Forbidden
      - expression: variables.template.?metadata.?annotations.orValue({}).all(key, !key.startsWith('cdi.k8s.io/'))
        message: An annotation under cdi.k8s.io can give a pod devices that it has not claimed. Remove it.
        reason: Forbidden
      - expression: '!(size(variables.pod.?resourceClaims.orValue([])) > 0 || variables.resources.exists(names, names.exists(name, name in []))) || (variables.pod.?priority.orValue(0) <= 1000 && ["gpu-high."].all(prefix, !variables.pod.?priorityClassName.orValue('''').startsWith(prefix)))'
        message: This namespace is granted the tier standard, so a pod with GPUs may have a priority of at most 1000. Use its GpuQuota's priorityClassName.
        reason: Forbidden
      - expression: variables.containers.all(c, !c.?securityContext.?privileged.orValue(false)) && variables.pod.?volumes.orValue([]).all(v, !has(v.hostPath))
        message: A privileged container or a hostPath volume can reach every GPU of its node, and is not allowed in this namespace.
        reason: Forbidden
    variables:
      - expression: request.kind.kind
        name: kind
      - expression: dyn(object.spec)
        name: spec
      - expression: '(variables.kind == ''ResourceClaim'' ? variables.spec : variables.spec.?spec.orValue({})).?devices.?requests.orValue([])'
        name: requests
      - expression: 'variables.requests.map(r, has(r.exactly) ? [r.exactly] : r.?firstAvailable.orValue([]))'
        name: choices
      - expression: 'variables.kind == ''Pod'' ? dyn(object) : variables.spec.?jobTemplate.spec.orValue(variables.spec).?template.orValue({})'
        name: template
      - expression: variables.template.?spec.orValue({})
        name: pod
      - expression: variables.pod.?containers.orValue([]) + variables.pod.?initContainers.orValue([]) + variables.pod.?ephemeralContainers.orValue([])
        name: containers
      - expression: variables.containers.map(c, c.?resources.?limits.orValue({})).map(amounts, amounts.filter(name, string(amounts[name]) != '0')) + variables.containers.map(c, c.?resources.?requests.orValue({})).map(amounts, amounts.filter(name, string(amounts[name]) != '0'))
        name: resources
      - expression: dyn(object).metadata.?annotations.orValue({})
        name: annotations
---
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding it
parent: plimsoll:index:GpuQuota it
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - ResourceQuota it.h100
  - RoleBinding it-viewers
  - ValidatingAdmissionPolicy it
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
      plimsoll/gpu-admission: 'true'
    name: ai.gpu-quota.plimsoll
  spec:
    matchResources:
      namespaceSelector:
        matchExpressions:
          - key: kubernetes.io/metadata.name
            operator: In
            values:
              - ai
    policyName: ai.gpu-quota.plimsoll
    validationActions:
      - Deny
      - Audit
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
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBindingPatch it-gateway-approvals
parent: plimsoll:index:InferenceGateway it-gateway
retainOnDelete: true
ignoreChanges:
  - metadata.labels
  - metadata.annotations
after:
  - ValidatingAdmissionPolicyPatch it-gateway-approvals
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
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBindingPatch it-vectors-changes
parent: plimsoll:index:QdrantCluster it-vectors
retainOnDelete: true
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
  - ValidatingAdmissionPolicyPatch it-vectors-changes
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
    name: it-vectors.ai.changes.qdrant.plimsoll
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
            - it-vectors
            - it-vectors-ledger
            - it-vectors-history
          resources:
            - '*/*'
    policyName: changes.qdrant.plimsoll
    validationActions:
      - Deny
---
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBindingPatch it-vectors-namespace
parent: plimsoll:index:QdrantCluster it-vectors
retainOnDelete: true
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
  - ValidatingAdmissionPolicyPatch it-vectors-namespace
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
    name: it-vectors.ai.namespace.qdrant.plimsoll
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
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBindingPatch it-vectors-storage-class-must-exist
parent: plimsoll:index:QdrantCluster it-vectors
retainOnDelete: true
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
  - ValidatingAdmissionPolicyPatch it-vectors-storage-class-must-exist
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
    name: it-vectors.ai.storage-class-must-exist.qdrant.plimsoll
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
            - it-vectors
          resources:
            - '*/*'
    paramRef:
      name: encrypted
      parameterNotFoundAction: Deny
    policyName: storage-class-must-exist.qdrant.plimsoll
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
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyPatch it-gateway-approvals
parent: plimsoll:index:InferenceGateway it-gateway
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
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyPatch it-vectors-changes
parent: plimsoll:index:QdrantCluster it-vectors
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
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyPatch it-vectors-namespace
parent: plimsoll:index:QdrantCluster it-vectors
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
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyPatch it-vectors-storage-class-must-exist
parent: plimsoll:index:QdrantCluster it-vectors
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
resource: kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinitionPatch it-gateway-approvals
parent: plimsoll:index:InferenceGateway it-gateway
retainOnDelete: true
ignoreChanges:
  - metadata.labels
  - metadata.annotations
after:
  - ValidatingAdmissionPolicyBindingPatch it-gateway-approvals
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
resource: kubernetes:apps/v1:Deployment it-analyst
parent: plimsoll:index:AgentRuntime it-analyst
after:
  - ConfigMap it-analyst.mutual-tls
  - ConfigMapPatch it-claim-guard
  - Deployment it-gateway
  - Job it-vectors-set-up
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-analyst
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
  - Secret it-analyst-env
  - Service it-analyst
  - ServiceAccount it-analyst
inputs:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/recent-fields: spec.template.spec.initContainers[mutual-tls].restartPolicy, spec.template.spec.containers[app].lifecycle.preStop.sleep, spec.template.spec.volumes[plimsoll-identity].projected.sources[0].podCertificate, spec.template.spec.volumes[plimsoll-identity].projected.sources[1].clusterTrustBundle
    labels:
      app.kubernetes.io/name: it-analyst
      example.com/programme: payments
      plimsoll/workload: it-analyst
      tier: gold
    name: it-analyst
    namespace: ai
  spec:
    replicas: 2
    selector:
      matchLabels:
        plimsoll/workload: it-analyst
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
          app.kubernetes.io/name: it-analyst
          example.com/programme: payments
          plimsoll/workload: it-analyst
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
                      plimsoll/workload: it-analyst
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
                    name: it-analyst-env-auto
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
                value: 14200=it-gateway.ai.svc:8080 6333=it-vectors.ai.svc:6333 6334=it-vectors.ai.svc:6334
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
        serviceAccountName: it-analyst
        terminationGracePeriodSeconds: 30
        tolerations:
          - key: gpu
            operator: Exists
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-analyst
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-analyst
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
              name: it-analyst.mutual-tls-auto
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
resource: kubernetes:apps/v1:Deployment it-chat
parent: plimsoll:index:VllmServer it-chat
after:
  - ConfigMap it-chat.mutual-tls
  - ConfigMapPatch it-claim-guard
  - Job it-chat-download
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-chat
  - NetworkPolicy it-chat-ranks
  - NetworkPolicy it-default-deny
  - PersistentVolumeClaim it-chat-models
  - PodGroup it-chat
  - ResourceClaimTemplate it-chat-gpus
  - ResourceQuota it
  - RoleBinding it-viewers
  - Service it-chat
  - Service it-chat-leader
  - ServiceAccount it-chat
inputs:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/recent-fields: spec.template.spec.initContainers[mutual-tls].restartPolicy, spec.template.spec.containers[app].lifecycle.preStop.sleep, spec.template.spec.resourceClaims[gpus].resourceClaimTemplateName, spec.template.spec.schedulingGroup, spec.template.spec.volumes[plimsoll-identity].projected.sources[0].podCertificate, spec.template.spec.volumes[plimsoll-identity].projected.sources[1].clusterTrustBundle
      pulumi.com/timeoutSeconds: '1800'
    labels:
      app.kubernetes.io/name: it-chat
      example.com/programme: payments
      plimsoll/workload: it-chat
      tier: gold
    name: it-chat
    namespace: ai
  spec:
    progressDeadlineSeconds: 1800
    replicas: 1
    selector:
      matchLabels:
        plimsoll/workload: it-chat
    strategy:
      type: Recreate
    template:
      metadata:
        annotations:
          example.com/runbook: https://wiki.example.com/payments
          plimsoll/host-users-reason: The pod uses devices, whose files belong to users of the host.
          plimsoll/writable-root-reason: FlashInfer
        labels:
          app.kubernetes.io/name: it-chat
          example.com/programme: payments
          plimsoll/workload: it-chat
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
                      plimsoll/workload: it-chat
                  topologyKey: kubernetes.io/hostname
                weight: 100
        automountServiceAccountToken: false
        containers:
          - args:
              - /models/bf16
              - --served-model-name=chat
              - --host=127.0.0.1
              - --port=8000
              - --load-format=safetensors
              - --config-format=hf
              - --disable-fastapi-docs
              - --allowed-origins=[]
              - --disable-access-log-for-endpoints=/health,/metrics
              - --shutdown-timeout=30
              - --tensor-parallel-size=2
              - --max-model-len=8192
              - --kv-cache-dtype=fp8
              - --gpu-memory-utilization=0.9
              - --enable-auto-tool-choice
              - --tool-call-parser=hermes
              - --reasoning-parser=qwen3
              - --max-num-seqs=64
              - --distributed-executor-backend=mp
              - --pipeline-parallel-size=2
              - --nnodes=2
              - --node-rank=0
              - --master-addr=it-chat-leader.ai.svc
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
              - name: VLLM_HOST_IP
                valueFrom:
                  fieldRef:
                    fieldPath: status.podIP
              - name: DO_NOT_TRACK
                value: '1'
              - name: HF_HUB_OFFLINE
                value: '1'
              - name: HOME
                value: /home/vllm
              - name: NCCL_DEBUG
                value: INFO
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
            image: registry.example.com/own:1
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
              - containerPort: 14140
                name: metrics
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
              readOnlyRootFilesystem: false
            startupProbe:
              failureThreshold: 180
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
        resourceClaims:
          - name: gpus
            resourceClaimTemplateName: it-chat-gpus-auto
        schedulingGroup:
          podGroupName: it-chat.6ef7c9b1
        securityContext:
          fsGroup: 0
          fsGroupChangePolicy: OnRootMismatch
          runAsGroup: 0
          runAsNonRoot: true
          runAsUser: 2000
          seccompProfile:
            type: RuntimeDefault
        serviceAccountName: it-chat
        terminationGracePeriodSeconds: 55
        tolerations:
          - key: gpu
            operator: Exists
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-chat
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-chat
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
              name: it-chat.mutual-tls-auto
            name: mutual-tls
          - emptyDir:
              medium: Memory
              sizeLimit: 32Mi
            name: shared-memory
          - emptyDir:
              sizeLimit: 10Gi
            name: tmp
          - name: weights
            persistentVolumeClaim:
              claimName: it-chat-models-auto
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
resource: kubernetes:apps/v1:Deployment it-embed
parent: plimsoll:index:OllamaServer it-embed
after:
  - ConfigMap it-embed.mutual-tls
  - ConfigMap it-embed.program
  - ConfigMapPatch it-claim-guard
  - Job it-embed-download
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - NetworkPolicy it-embed
  - PersistentVolumeClaim it-embed-models
  - ResourceClaimTemplate it-embed-gpus
  - ResourceQuota it
  - RoleBinding it-viewers
  - Service it-embed
  - ServiceAccount it-embed
inputs:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/recent-fields: spec.template.spec.initContainers[mutual-tls].restartPolicy, spec.template.spec.initContainers[adapter].restartPolicy, spec.template.spec.containers[app].lifecycle.preStop.sleep, spec.template.spec.resourceClaims[gpus].resourceClaimTemplateName, spec.template.spec.volumes[plimsoll-identity].projected.sources[0].podCertificate, spec.template.spec.volumes[plimsoll-identity].projected.sources[1].clusterTrustBundle
      pulumi.com/timeoutSeconds: '2400'
    labels:
      app.kubernetes.io/name: it-embed
      example.com/programme: payments
      plimsoll/workload: it-embed
      tier: gold
    name: it-embed
    namespace: ai
  spec:
    progressDeadlineSeconds: 1200
    replicas: 2
    selector:
      matchLabels:
        plimsoll/workload: it-embed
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
          app.kubernetes.io/name: it-embed
          example.com/programme: payments
          plimsoll/workload: it-embed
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
            resourceClaimTemplateName: it-embed-gpus-auto
        securityContext:
          fsGroup: 65532
          fsGroupChangePolicy: OnRootMismatch
          runAsGroup: 65532
          runAsNonRoot: true
          runAsUser: 65532
          seccompProfile:
            type: RuntimeDefault
        serviceAccountName: it-embed
        terminationGracePeriodSeconds: 45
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
          - configMap:
              name: it-embed.program-auto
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
resource: kubernetes:apps/v1:Deployment it-gateway
parent: plimsoll:index:InferenceGateway it-gateway
after:
  - ConfigMap it-gateway-usage
  - ConfigMap it-gateway.mutual-tls
  - ConfigMap it-gateway.settings
  - ConfigMapPatch it-claim-guard
  - CustomResourceDefinitionPatch it-gateway-approvals
  - Job it-gateway-key
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - NetworkPolicy it-gateway
  - NetworkPolicy it-gateway-egress
  - ResourceQuota it
  - RoleBinding it-gateway
  - RoleBinding it-viewers
  - Secret it-gateway.keys
  - Service it-gateway
  - ServiceAccount it-gateway
inputs:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/recent-fields: spec.template.spec.initContainers[mutual-tls].restartPolicy, spec.template.spec.containers[app].lifecycle.preStop.sleep, spec.template.spec.volumes[plimsoll-identity].projected.sources[0].podCertificate, spec.template.spec.volumes[plimsoll-identity].projected.sources[1].clusterTrustBundle
    labels:
      app.kubernetes.io/name: it-gateway
      example.com/programme: payments
      plimsoll/workload: it-gateway
      tier: gold
    name: it-gateway
    namespace: ai
  spec:
    replicas: 3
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
        annotations:
          example.com/runbook: https://wiki.example.com/payments
        labels:
          app.kubernetes.io/name: it-gateway
          example.com/programme: payments
          plimsoll/workload: it-gateway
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
                      plimsoll/workload: it-gateway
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
                    name: it-gateway-key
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
                value: 15000=it-chat.ai.svc:8000 15001=it-embed.ai.svc:11434 15002=tickets.itsm.svc:9000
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
          - name: keys
            secret:
              defaultMode: 288
              secretName: it-gateway.keys-auto
          - configMap:
              name: it-gateway.mutual-tls-auto
            name: mutual-tls
          - configMap:
              name: it-gateway.settings-auto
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
resource: kubernetes:apps/v1:Deployment it-open
parent: plimsoll:index:AgentRuntime it-open
after:
  - ConfigMap it-open.mutual-tls
  - ConfigMapPatch it-claim-guard
  - Deployment it-gateway
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - NetworkPolicy it-open
  - ResourceQuota it
  - RoleBinding it-viewers
  - Service it-open
  - ServiceAccount it-open
inputs:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/recent-fields: spec.template.spec.initContainers[mutual-tls].restartPolicy, spec.template.spec.volumes[plimsoll-identity].projected.sources[0].podCertificate, spec.template.spec.volumes[plimsoll-identity].projected.sources[1].clusterTrustBundle
    labels:
      app.kubernetes.io/name: it-open
      example.com/programme: payments
      plimsoll/workload: it-open
      tier: gold
    name: it-open
    namespace: ai
  spec:
    replicas: 1
    selector:
      matchLabels:
        plimsoll/workload: it-open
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
          app.kubernetes.io/name: it-open
          example.com/programme: payments
          plimsoll/workload: it-open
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
                      plimsoll/workload: it-open
                  topologyKey: kubernetes.io/hostname
                weight: 100
        automountServiceAccountToken: false
        containers:
          - env:
              - name: HOME
                value: /tmp
              - name: LANGCHAIN_TRACING_V2
                value: 'false'
              - name: LANGSMITH_TRACING
                value: 'false'
              - name: MCP_GATEWAY_URL
                value: http://127.0.0.1:14200/mcp
              - name: OPENAI_API_KEY
                value: unused
              - name: OPENAI_BASE_URL
                value: http://127.0.0.1:14200/v1
            image: registry.example.com/own:1
            name: app
            ports:
              - containerPort: 8000
                name: http
                protocol: TCP
            readinessProbe:
              tcpSocket:
                port: 8000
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
                cpu: 250m
                memory: 512Mi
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
                value: 14200=it-gateway.ai.svc:8080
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
        securityContext:
          fsGroup: 65532
          fsGroupChangePolicy: OnRootMismatch
          runAsGroup: 65532
          runAsNonRoot: true
          runAsUser: 65532
          seccompProfile:
            type: RuntimeDefault
        serviceAccountName: it-open
        terminationGracePeriodSeconds: 30
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-open
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-open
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
              name: it-open.mutual-tls-auto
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
resource: kubernetes:apps/v1:StatefulSet it-chat-workers
parent: plimsoll:index:VllmServer it-chat
after:
  - ConfigMapPatch it-claim-guard
  - Job it-chat-download
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-chat-ranks
  - NetworkPolicy it-chat-workers
  - NetworkPolicy it-default-deny
  - PersistentVolumeClaim it-chat-models
  - PodGroup it-chat
  - ResourceClaimTemplate it-chat-workers-gpus
  - ResourceQuota it
  - RoleBinding it-viewers
  - Service it-chat-leader
  - ServiceAccount it-chat-workers
inputs:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/recent-fields: spec.template.spec.resourceClaims[gpus].resourceClaimTemplateName, spec.template.spec.schedulingGroup
      pulumi.com/timeoutSeconds: '900'
    labels:
      app.kubernetes.io/name: it-chat-workers
      example.com/programme: payments
      plimsoll/workload: it-chat-workers
      tier: gold
    name: it-chat-workers
    namespace: ai
  spec:
    ordinals:
      start: 1
    podManagementPolicy: Parallel
    replicas: 1
    selector:
      matchLabels:
        plimsoll/workload: it-chat-workers
    template:
      metadata:
        annotations:
          example.com/runbook: https://wiki.example.com/payments
          plimsoll/host-users-reason: The pod uses devices, whose files belong to users of the host.
          plimsoll/writable-root-reason: FlashInfer
        labels:
          app.kubernetes.io/name: it-chat-workers
          example.com/programme: payments
          plimsoll/workload: it-chat-workers
          tier: gold
      spec:
        affinity:
          podAntiAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      plimsoll/workload: it-chat-workers
                  topologyKey: kubernetes.io/hostname
                weight: 100
        automountServiceAccountToken: false
        containers:
          - args:
              - /models/bf16
              - --served-model-name=chat
              - --host=127.0.0.1
              - --port=8000
              - --load-format=safetensors
              - --config-format=hf
              - --disable-fastapi-docs
              - --allowed-origins=[]
              - --disable-access-log-for-endpoints=/health,/metrics
              - --shutdown-timeout=30
              - --tensor-parallel-size=2
              - --max-model-len=8192
              - --kv-cache-dtype=fp8
              - --gpu-memory-utilization=0.9
              - --enable-auto-tool-choice
              - --tool-call-parser=hermes
              - --reasoning-parser=qwen3
              - --max-num-seqs=64
              - --distributed-executor-backend=mp
              - --pipeline-parallel-size=2
              - --nnodes=2
              - --node-rank=$(RANK)
              - --master-addr=it-chat-leader.ai.svc
              - --headless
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
              - name: RANK
                valueFrom:
                  fieldRef:
                    fieldPath: metadata.labels['apps.kubernetes.io/pod-index']
              - name: VLLM_HOST_IP
                valueFrom:
                  fieldRef:
                    fieldPath: status.podIP
              - name: DO_NOT_TRACK
                value: '1'
              - name: HF_HUB_OFFLINE
                value: '1'
              - name: HOME
                value: /home/vllm
              - name: NCCL_DEBUG
                value: INFO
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
            image: registry.example.com/own:1
            name: app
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
              readOnlyRootFilesystem: false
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
        enableServiceLinks: false
        imagePullSecrets:
          - name: registry
        nodeSelector:
          pool: gpu
        priorityClassName: high
        resourceClaims:
          - name: gpus
            resourceClaimTemplateName: it-chat-workers-gpus-auto
        schedulingGroup:
          podGroupName: it-chat.6ef7c9b1
        securityContext:
          fsGroup: 0
          fsGroupChangePolicy: OnRootMismatch
          runAsGroup: 0
          runAsNonRoot: true
          runAsUser: 2000
          seccompProfile:
            type: RuntimeDefault
        serviceAccountName: it-chat-workers
        terminationGracePeriodSeconds: 55
        tolerations:
          - key: gpu
            operator: Exists
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-chat-workers
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-chat-workers
            maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: ScheduleAnyway
        volumes:
          - emptyDir:
              sizeLimit: 20Gi
            name: home
          - emptyDir:
              medium: Memory
              sizeLimit: 32Mi
            name: shared-memory
          - emptyDir:
              sizeLimit: 10Gi
            name: tmp
          - name: weights
            persistentVolumeClaim:
              claimName: it-chat-models-auto
---
resource: kubernetes:apps/v1:StatefulSet it-vectors
parent: plimsoll:index:QdrantCluster it-vectors
ignoreChanges:
  - spec.volumeClaimTemplates
after:
  - ConfigMap it-vectors.mutual-tls
  - ConfigMap it-vectors.program
  - ConfigMap it-vectors.settings
  - ConfigMapPatch it-claim-guard
  - ConfigMapPatch it-vectors-history
  - Job it-vectors-key
  - Job it-vectors-shrink
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - NetworkPolicy it-vectors
  - ResourceQuota it
  - RoleBinding it-viewers
  - Service it-vectors
  - Service it-vectors-peers
  - ServiceAccount it-vectors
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
      app.kubernetes.io/name: it-vectors
      example.com/programme: payments
      plimsoll/data-classification: confidential
      plimsoll/workload: it-vectors
      tier: gold
    name: it-vectors
    namespace: ai
  spec:
    persistentVolumeClaimRetentionPolicy:
      whenDeleted: Retain
      whenScaled: Retain
    podManagementPolicy: Parallel
    replicas: 3
    selector:
      matchLabels:
        plimsoll/workload: it-vectors
    serviceName: it-vectors-peers
    template:
      metadata:
        annotations:
          example.com/runbook: https://wiki.example.com/payments
        labels:
          app.kubernetes.io/name: it-vectors
          example.com/programme: payments
          plimsoll/data-classification: confidential
          plimsoll/workload: it-vectors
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
                    plimsoll/workload: it-vectors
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
                    name: it-vectors-key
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
                value: 127.0.1.1-6333=it-vectors-0.it-vectors-peers.ai.svc:6333 127.0.1.1-6335=it-vectors-0.it-vectors-peers.ai.svc:6335 127.0.1.2-6333=it-vectors-1.it-vectors-peers.ai.svc:6333 127.0.1.2-6335=it-vectors-1.it-vectors-peers.ai.svc:6335 127.0.1.3-6333=it-vectors-2.it-vectors-peers.ai.svc:6333 127.0.1.3-6335=it-vectors-2.it-vectors-peers.ai.svc:6335 127.0.1.4-6333=it-vectors-3.it-vectors-peers.ai.svc:6333 127.0.1.4-6335=it-vectors-3.it-vectors-peers.ai.svc:6335 127.0.1.5-6333=it-vectors-4.it-vectors-peers.ai.svc:6333 127.0.1.5-6335=it-vectors-4.it-vectors-peers.ai.svc:6335 127.0.1.6-6333=it-vectors-5.it-vectors-peers.ai.svc:6333 127.0.1.6-6335=it-vectors-5.it-vectors-peers.ai.svc:6335 127.0.1.7-6333=it-vectors-6.it-vectors-peers.ai.svc:6333 127.0.1.7-6335=it-vectors-6.it-vectors-peers.ai.svc:6335 127.0.1.8-6333=it-vectors-7.it-vectors-peers.ai.svc:6333 127.0.1.8-6335=it-vectors-7.it-vectors-peers.ai.svc:6335 127.0.1.9-6333=it-vectors-8.it-vectors-peers.ai.svc:6333 127.0.1.9-6335=it-vectors-8.it-vectors-peers.ai.svc:6335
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
                    name: it-vectors-key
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
                    name: it-vectors-key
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
        serviceAccountName: it-vectors
        terminationGracePeriodSeconds: 120
        tolerations:
          - key: gpu
            operator: Exists
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-vectors
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-vectors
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
              name: it-vectors-history
            name: history
          - configMap:
              name: it-vectors.mutual-tls-auto
            name: mutual-tls
          - emptyDir:
              sizeLimit: 1Mi
            name: peer
          - configMap:
              name: it-vectors.program-auto
            name: program
          - configMap:
              name: it-vectors.settings-auto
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
            app.kubernetes.io/name: it-vectors
            plimsoll/data-classification: confidential
            plimsoll/workload: it-vectors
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
resource: kubernetes:batch/v1:CronJob it-vectors-backup
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMap it-vectors-backup.mutual-tls
  - ConfigMap it-vectors-backup.roots
  - ConfigMap it-vectors-backup.settings
  - ConfigMap it-vectors.program
  - ConfigMapPatch it-claim-guard
  - Job it-vectors-set-up
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - NetworkPolicy it-vectors-backup
  - ResourceQuota it
  - RoleBinding it-viewers
  - ServiceAccount it-vectors-backup
inputs:
  apiVersion: batch/v1
  kind: CronJob
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/recent-fields: spec.jobTemplate.spec.template.spec.initContainers[mutual-tls].restartPolicy, spec.jobTemplate.spec.template.spec.volumes[plimsoll-identity].projected.sources[0].podCertificate, spec.jobTemplate.spec.template.spec.volumes[plimsoll-identity].projected.sources[1].clusterTrustBundle
    labels:
      app.kubernetes.io/name: it-vectors-backup
      example.com/programme: payments
      plimsoll/workload: it-vectors-backup
      tier: gold
    name: it-vectors-backup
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
              app.kubernetes.io/name: it-vectors-backup
              example.com/programme: payments
              plimsoll/workload: it-vectors-backup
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
                          plimsoll/workload: it-vectors-backup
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
                    value: 127.0.1.1-6333=it-vectors-0.it-vectors-peers.ai.svc:6333 127.0.1.2-6333=it-vectors-1.it-vectors-peers.ai.svc:6333 127.0.1.3-6333=it-vectors-2.it-vectors-peers.ai.svc:6333 127.0.1.4-6333=it-vectors-3.it-vectors-peers.ai.svc:6333 127.0.1.5-6333=it-vectors-4.it-vectors-peers.ai.svc:6333 127.0.1.6-6333=it-vectors-5.it-vectors-peers.ai.svc:6333 127.0.1.7-6333=it-vectors-6.it-vectors-peers.ai.svc:6333 127.0.1.8-6333=it-vectors-7.it-vectors-peers.ai.svc:6333 127.0.1.9-6333=it-vectors-8.it-vectors-peers.ai.svc:6333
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
            serviceAccountName: it-vectors-backup
            terminationGracePeriodSeconds: 30
            tolerations:
              - key: gpu
                operator: Exists
            topologySpreadConstraints:
              - labelSelector:
                  matchLabels:
                    plimsoll/workload: it-vectors-backup
                maxSkew: 1
                topologyKey: topology.kubernetes.io/zone
                whenUnsatisfiable: ScheduleAnyway
              - labelSelector:
                  matchLabels:
                    plimsoll/workload: it-vectors-backup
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
                  name: it-vectors-history
                name: history
              - configMap:
                  name: it-vectors-backup.mutual-tls-auto
                name: mutual-tls
              - configMap:
                  name: it-vectors.program-auto
                name: program
              - configMap:
                  name: it-vectors-backup.roots-auto
                name: roots
              - configMap:
                  name: it-vectors-backup.settings-auto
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
resource: kubernetes:batch/v1:Job it-chat-download
parent: plimsoll:index:VllmServer it-chat
deleteBeforeReplace: true
replaceOnChanges:
  - spec
after:
  - ConfigMap it-chat-download.roots
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-chat-download
  - NetworkPolicy it-default-deny
  - PersistentVolumeClaim it-chat-models
  - ResourceQuota it
  - RoleBinding it-viewers
  - ServiceAccount it-chat-download
inputs:
  apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/replaceUnready: 'true'
      pulumi.com/timeoutSeconds: '600'
    labels:
      app.kubernetes.io/name: it-chat-download
      example.com/programme: payments
      plimsoll/workload: it-chat-download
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
          app.kubernetes.io/name: it-chat-download
          example.com/programme: payments
          plimsoll/workload: it-chat-download
          tier: gold
      spec:
        affinity:
          podAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      plimsoll/workload: it-chat
                  topologyKey: kubernetes.io/hostname
                weight: 100
        automountServiceAccountToken: false
        containers:
          - args:
              - Qwen/Qwen3-8B
              - --revision
              - aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
              - --local-dir=/models
              - --exclude=*.bin
              - --exclude=*.pt
              - --exclude=*.pth
              - --exclude=*.py
              - --exclude=*.gguf
              - --exclude=*.onnx
              - --exclude=original/*
            command:
              - hf
              - download
            env:
              - name: HF_TOKEN
                valueFrom:
                  secretKeyRef:
                    key: token
                    name: hub
              - name: HF_ENDPOINT
                value: https://models.example.com
              - name: HF_HUB_DISABLE_TELEMETRY
                value: '1'
              - name: HF_HUB_DISABLE_UPDATE_CHECK
                value: '1'
              - name: HF_HUB_DISABLE_XET
                value: '1'
              - name: HOME
                value: /tmp
              - name: HTTPS_PROXY
                value: http://proxy:3128
              - name: SSL_CERT_FILE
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
                cpu: '2'
                memory: 4Gi
              requests:
                cpu: 100m
                memory: 512Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                  - ALL
              readOnlyRootFilesystem: true
            volumeMounts:
              - mountPath: /tmp
                name: tmp-app
              - mountPath: /models
                name: models
              - mountPath: /etc/roots
                name: roots
        enableServiceLinks: false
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
          runAsUser: 2000
          seccompProfile:
            type: RuntimeDefault
        serviceAccountName: it-chat-download
        terminationGracePeriodSeconds: 30
        tolerations:
          - key: gpu
            operator: Exists
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-chat-download
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-chat-download
            maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: ScheduleAnyway
        volumes:
          - emptyDir:
              sizeLimit: 1Gi
            name: tmp-app
          - name: models
            persistentVolumeClaim:
              claimName: it-chat-models-auto
          - configMap:
              name: it-chat-download.roots-auto
            name: roots
---
resource: kubernetes:batch/v1:Job it-embed-download
parent: plimsoll:index:OllamaServer it-embed
deleteBeforeReplace: true
replaceOnChanges:
  - spec
after:
  - ConfigMap it-embed-download.roots
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - NetworkPolicy it-embed-download
  - PersistentVolumeClaim it-embed-models
  - ResourceQuota it
  - RoleBinding it-viewers
  - ServiceAccount it-embed-download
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
      app.kubernetes.io/name: it-embed-download
      example.com/programme: payments
      plimsoll/workload: it-embed-download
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
          app.kubernetes.io/name: it-embed-download
          example.com/programme: payments
          plimsoll/workload: it-embed-download
          tier: gold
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
          - configMap:
              name: it-embed-download.roots-auto
            name: roots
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
  - RoleBinding it-viewers
  - ServiceAccount it-gateway-key
inputs:
  apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/replaceUnready: 'true'
      pulumi.com/timeoutSeconds: '600'
    labels:
      app.kubernetes.io/name: it-gateway-key
      example.com/programme: payments
      plimsoll/workload: it-gateway-key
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
          app.kubernetes.io/name: it-gateway-key
          example.com/programme: payments
          plimsoll/workload: it-gateway-key
          tier: gold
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
              - ai
              - --name
              - it-gateway-key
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
resource: kubernetes:batch/v1:Job it-vectors-key
parent: plimsoll:index:QdrantCluster it-vectors
deleteBeforeReplace: true
replaceOnChanges:
  - spec
after:
  - ConfigMap it-vectors-key.program
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - NetworkPolicy it-vectors-key
  - NetworkPolicy it-vectors-key-egress
  - ResourceQuota it
  - RoleBinding it-vectors-key
  - RoleBinding it-viewers
  - ServiceAccount it-vectors-key
  - ValidatingAdmissionPolicyBindingPatch it-vectors-changes
  - ValidatingAdmissionPolicyBindingPatch it-vectors-namespace
  - ValidatingAdmissionPolicyBindingPatch it-vectors-storage-class-must-exist
inputs:
  apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/replaceUnready: 'true'
      pulumi.com/timeoutSeconds: '600'
    labels:
      app.kubernetes.io/name: it-vectors-key
      example.com/programme: payments
      plimsoll/workload: it-vectors-key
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
          app.kubernetes.io/name: it-vectors-key
          example.com/programme: payments
          plimsoll/workload: it-vectors-key
          tier: gold
      spec:
        affinity:
          podAntiAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
              - podAffinityTerm:
                  labelSelector:
                    matchLabels:
                      plimsoll/workload: it-vectors-key
                  topologyKey: kubernetes.io/hostname
                weight: 100
        automountServiceAccountToken: true
        containers:
          - args:
              - --service-account=/var/run/secrets/kubernetes.io/serviceaccount
              - --namespace
              - ai
              - --name
              - it-vectors-key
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
        serviceAccountName: it-vectors-key
        terminationGracePeriodSeconds: 30
        tolerations:
          - key: gpu
            operator: Exists
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-vectors-key
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-vectors-key
            maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: ScheduleAnyway
        volumes:
          - emptyDir:
              sizeLimit: 1Gi
            name: tmp-app
          - configMap:
              name: it-vectors-key.program-auto
            name: program
---
resource: kubernetes:batch/v1:Job it-vectors-set-up
parent: plimsoll:index:QdrantCluster it-vectors
deleteBeforeReplace: true
replaceOnChanges:
  - spec
after:
  - ConfigMap it-vectors-set-up.mutual-tls
  - ConfigMap it-vectors-set-up.roots
  - ConfigMap it-vectors-set-up.settings
  - ConfigMap it-vectors.program
  - ConfigMapPatch it-claim-guard
  - ConfigMapPatch it-vectors-ledger
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - NetworkPolicy it-vectors-set-up
  - NetworkPolicy it-vectors-set-up-egress
  - ResourceQuota it
  - RoleBinding it-vectors-set-up
  - RoleBinding it-viewers
  - ServiceAccount it-vectors-set-up
  - StatefulSet it-vectors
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
      app.kubernetes.io/name: it-vectors-set-up
      example.com/programme: payments
      plimsoll/workload: it-vectors-set-up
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
          app.kubernetes.io/name: it-vectors-set-up
          example.com/programme: payments
          plimsoll/workload: it-vectors-set-up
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
                      plimsoll/workload: it-vectors-set-up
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
                value: 127.0.1.1-6333=it-vectors-0.it-vectors-peers.ai.svc:6333 127.0.1.2-6333=it-vectors-1.it-vectors-peers.ai.svc:6333 127.0.1.3-6333=it-vectors-2.it-vectors-peers.ai.svc:6333 127.0.1.4-6333=it-vectors-3.it-vectors-peers.ai.svc:6333 127.0.1.5-6333=it-vectors-4.it-vectors-peers.ai.svc:6333 127.0.1.6-6333=it-vectors-5.it-vectors-peers.ai.svc:6333 127.0.1.7-6333=it-vectors-6.it-vectors-peers.ai.svc:6333 127.0.1.8-6333=it-vectors-7.it-vectors-peers.ai.svc:6333 127.0.1.9-6333=it-vectors-8.it-vectors-peers.ai.svc:6333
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
        serviceAccountName: it-vectors-set-up
        terminationGracePeriodSeconds: 30
        tolerations:
          - key: gpu
            operator: Exists
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-vectors-set-up
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-vectors-set-up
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
              name: it-vectors-history
            name: history
          - configMap:
              name: it-vectors-set-up.mutual-tls-auto
            name: mutual-tls
          - configMap:
              name: it-vectors.program-auto
            name: program
          - configMap:
              name: it-vectors-set-up.roots-auto
            name: roots
          - configMap:
              name: it-vectors-set-up.settings-auto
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
resource: kubernetes:batch/v1:Job it-vectors-shrink
parent: plimsoll:index:QdrantCluster it-vectors
deleteBeforeReplace: true
replaceOnChanges:
  - spec
after:
  - ConfigMap it-vectors-shrink.mutual-tls
  - ConfigMap it-vectors-shrink.settings
  - ConfigMap it-vectors.program
  - ConfigMapPatch it-claim-guard
  - ConfigMapPatch it-vectors-history
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - NetworkPolicy it-vectors-shrink
  - ResourceQuota it
  - RoleBinding it-viewers
  - ServiceAccount it-vectors-shrink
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
      app.kubernetes.io/name: it-vectors-shrink
      example.com/programme: payments
      plimsoll/workload: it-vectors-shrink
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
          app.kubernetes.io/name: it-vectors-shrink
          example.com/programme: payments
          plimsoll/workload: it-vectors-shrink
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
                      plimsoll/workload: it-vectors-shrink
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
                value: 127.0.1.1-6333=it-vectors-0.it-vectors-peers.ai.svc:6333 127.0.1.2-6333=it-vectors-1.it-vectors-peers.ai.svc:6333 127.0.1.3-6333=it-vectors-2.it-vectors-peers.ai.svc:6333 127.0.1.4-6333=it-vectors-3.it-vectors-peers.ai.svc:6333 127.0.1.5-6333=it-vectors-4.it-vectors-peers.ai.svc:6333 127.0.1.6-6333=it-vectors-5.it-vectors-peers.ai.svc:6333 127.0.1.7-6333=it-vectors-6.it-vectors-peers.ai.svc:6333 127.0.1.8-6333=it-vectors-7.it-vectors-peers.ai.svc:6333 127.0.1.9-6333=it-vectors-8.it-vectors-peers.ai.svc:6333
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
        serviceAccountName: it-vectors-shrink
        terminationGracePeriodSeconds: 30
        tolerations:
          - key: gpu
            operator: Exists
        topologySpreadConstraints:
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-vectors-shrink
            maxSkew: 1
            topologyKey: topology.kubernetes.io/zone
            whenUnsatisfiable: ScheduleAnyway
          - labelSelector:
              matchLabels:
                plimsoll/workload: it-vectors-shrink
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
              name: it-vectors-history
            name: history
          - configMap:
              name: it-vectors-shrink.mutual-tls-auto
            name: mutual-tls
          - configMap:
              name: it-vectors.program-auto
            name: program
          - configMap:
              name: it-vectors-shrink.settings-auto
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
resource: kubernetes:core/v1:ConfigMap it-analyst.mutual-tls
parent: plimsoll:index:AgentRuntime it-analyst
replaceOnChanges:
  - data
  - stringData
after:
  - ConfigMapPatch it-claim-guard
  - Deployment it-gateway
  - Job it-vectors-set-up
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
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
        set $peer it-gateway.ai.svc:8080;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-gateway.ai.svc;
        grpc_ssl_name it-gateway.ai.svc;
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
        set $peer it-vectors.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors.ai.svc;
        grpc_ssl_name it-vectors.ai.svc;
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
        set $peer it-vectors.ai.svc:6334;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors.ai.svc;
        grpc_ssl_name it-vectors.ai.svc;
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
      app.kubernetes.io/name: it-analyst
      example.com/programme: payments
      plimsoll/workload: it-analyst
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-chat-download.roots
parent: plimsoll:index:VllmServer it-chat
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
  - RoleBinding it-viewers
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
      app.kubernetes.io/name: it-chat-download
      example.com/programme: payments
      plimsoll/workload: it-chat-download
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-chat.mutual-tls
parent: plimsoll:index:VllmServer it-chat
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
  - RoleBinding it-viewers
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
        "~^8000 spiffe://prod\.example\.com/ns/ai/sa/it-gateway (?:POST) /v1/chat/completions\z" allowed;
        "~^8000 spiffe://prod\.example\.com/ns/ai/sa/it-gateway (?:POST) /v1/completions\z" allowed;
        "~^8000 spiffe://prod\.example\.com/ns/ai/sa/it-gateway (?:GET) /v1/models\z" allowed;
        "~^8000 spiffe://prod\.example\.com/ns/ai/sa/it-gateway " refused-route;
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
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-chat
      example.com/programme: payments
      plimsoll/workload: it-chat
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-embed-download.roots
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
  - RoleBinding it-viewers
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
      app.kubernetes.io/name: it-embed-download
      example.com/programme: payments
      plimsoll/workload: it-embed-download
      tier: gold
    namespace: ai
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
  - RoleBinding it-viewers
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
        "~^11434 spiffe://prod\.example\.com/ns/ai/sa/it-gateway (?:POST) /v1/chat/completions\z" allowed;
        "~^11434 spiffe://prod\.example\.com/ns/ai/sa/it-gateway (?:POST) /v1/completions\z" allowed;
        "~^11434 spiffe://prod\.example\.com/ns/ai/sa/it-gateway (?:POST) /v1/embeddings\z" allowed;
        "~^11434 spiffe://prod\.example\.com/ns/ai/sa/it-gateway (?:GET) /v1/models\z" allowed;
        "~^11434 spiffe://prod\.example\.com/ns/ai/sa/it-gateway " refused-route;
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
      app.kubernetes.io/name: it-embed
      example.com/programme: payments
      plimsoll/workload: it-embed
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-embed.program
parent: plimsoll:index:OllamaServer it-embed
replaceOnChanges:
  - data
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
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
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: it-gateway-usage
    namespace: ai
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
  - RoleBinding it-viewers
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
        "~^8080 spiffe://prod\.example\.com/ns/ai/sa/it-analyst " allowed;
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
        set $peer it-chat.ai.svc:8000;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-chat.ai.svc;
        grpc_ssl_name it-chat.ai.svc;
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
        set $peer it-embed.ai.svc:11434;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-embed.ai.svc;
        grpc_ssl_name it-embed.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-15001-grpc;
          }
          proxy_pass https://call-15001;
        }
      }
      upstream call-15002 {
        server unix:../dial-15002.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      upstream call-15002-grpc {
        server unix:../dial-15002.sock max_fails=0;
        keepalive 64;
        keepalive_time 3s;
        keepalive_timeout 2s;
      }
      server {
        listen unix:15002.sock proxy_protocol backlog=4096;
        set $peer tickets.itsm.svc:9000;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name tickets.itsm.svc;
        grpc_ssl_name tickets.itsm.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-15002-grpc;
          }
          proxy_pass https://call-15002;
        }
      }
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-gateway
      example.com/programme: payments
      plimsoll/workload: it-gateway
      tier: gold
    namespace: ai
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
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  data:
    gateway.json: |-
      {
        "name": "it-gateway",
        "namespace": "ai",
        "maxRequestBytes": 65536,
        "approvalSeconds": 600,
        "auditPrompts": true,
        "idleTimeoutSeconds": 900,
        "memoryLimitBytes": 1073741824,
        "models": {
          "chat": {
            "port": 15000,
            "engine": "vllm",
            "servedAs": "chat"
          },
          "embed": {
            "port": 15001,
            "engine": "ollama",
            "servedAs": "all-minilm"
          }
        },
        "toolServers": {
          "tickets": {
            "url": "http://127.0.0.1:15002/tools",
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
            "name": "ai/it-analyst",
            "spiffeId": "spiffe://prod.example.com/ns/ai/sa/it-analyst",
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
      app.kubernetes.io/name: it-gateway
      example.com/programme: payments
      plimsoll/workload: it-gateway
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-open.mutual-tls
parent: plimsoll:index:AgentRuntime it-open
replaceOnChanges:
  - data
  - stringData
after:
  - ConfigMapPatch it-claim-guard
  - Deployment it-gateway
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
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
        set $peer it-gateway.ai.svc:8080;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-gateway.ai.svc;
        grpc_ssl_name it-gateway.ai.svc;
        location / {
          if ($is_grpc) {
            grpc_pass grpcs://call-14200-grpc;
          }
          proxy_pass https://call-14200;
        }
      }
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-open
      example.com/programme: payments
      plimsoll/workload: it-open
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-vectors-backup.mutual-tls
parent: plimsoll:index:QdrantCluster it-vectors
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
  - RoleBinding it-viewers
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
        set $peer it-vectors-0.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-0.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-0.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-1.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-1.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-1.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-2.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-2.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-2.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-3.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-3.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-3.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-4.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-4.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-4.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-5.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-5.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-5.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-6.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-6.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-6.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-7.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-7.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-7.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-8.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-8.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-8.it-vectors-peers.ai.svc;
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
      app.kubernetes.io/name: it-vectors-backup
      example.com/programme: payments
      plimsoll/workload: it-vectors-backup
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-vectors-backup.roots
parent: plimsoll:index:QdrantCluster it-vectors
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
  - RoleBinding it-viewers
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
      app.kubernetes.io/name: it-vectors-backup
      example.com/programme: payments
      plimsoll/workload: it-vectors-backup
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-vectors-backup.settings
parent: plimsoll:index:QdrantCluster it-vectors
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
  - RoleBinding it-viewers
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
      app.kubernetes.io/name: it-vectors-backup
      example.com/programme: payments
      plimsoll/workload: it-vectors-backup
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-vectors-key.program
parent: plimsoll:index:QdrantCluster it-vectors
replaceOnChanges:
  - data
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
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
resource: kubernetes:core/v1:ConfigMap it-vectors-set-up.mutual-tls
parent: plimsoll:index:QdrantCluster it-vectors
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
  - RoleBinding it-viewers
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
        set $peer it-vectors-0.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-0.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-0.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-1.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-1.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-1.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-2.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-2.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-2.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-3.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-3.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-3.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-4.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-4.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-4.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-5.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-5.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-5.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-6.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-6.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-6.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-7.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-7.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-7.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-8.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-8.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-8.it-vectors-peers.ai.svc;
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
      app.kubernetes.io/name: it-vectors-set-up
      example.com/programme: payments
      plimsoll/workload: it-vectors-set-up
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-vectors-set-up.roots
parent: plimsoll:index:QdrantCluster it-vectors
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
  - RoleBinding it-viewers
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
      app.kubernetes.io/name: it-vectors-set-up
      example.com/programme: payments
      plimsoll/workload: it-vectors-set-up
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-vectors-set-up.settings
parent: plimsoll:index:QdrantCluster it-vectors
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
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  data:
    keeper.json: |-
      {
        "peers": 3,
        "history": "/api/v1/namespaces/ai/configmaps/it-vectors-history",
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
      app.kubernetes.io/name: it-vectors-set-up
      example.com/programme: payments
      plimsoll/workload: it-vectors-set-up
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-vectors-shrink.mutual-tls
parent: plimsoll:index:QdrantCluster it-vectors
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
  - RoleBinding it-viewers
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
        set $peer it-vectors-0.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-0.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-0.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-1.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-1.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-1.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-2.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-2.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-2.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-3.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-3.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-3.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-4.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-4.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-4.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-5.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-5.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-5.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-6.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-6.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-6.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-7.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-7.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-7.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-8.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-8.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-8.it-vectors-peers.ai.svc;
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
      app.kubernetes.io/name: it-vectors-shrink
      example.com/programme: payments
      plimsoll/workload: it-vectors-shrink
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-vectors-shrink.settings
parent: plimsoll:index:QdrantCluster it-vectors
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
  - RoleBinding it-viewers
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
      app.kubernetes.io/name: it-vectors-shrink
      example.com/programme: payments
      plimsoll/workload: it-vectors-shrink
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-vectors.mutual-tls
parent: plimsoll:index:QdrantCluster it-vectors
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
  - RoleBinding it-viewers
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
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-vectors " allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-vectors-set-up " allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-vectors-shrink " allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-vectors-backup (?:GET) /\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-vectors-backup (?:GET) /cluster\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-vectors-backup (?:GET) /collections\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-vectors-backup (?:GET) /aliases\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-vectors-backup (?:GET) /collections/[A-Za-z0-9._~:@-]+\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-vectors-backup (?:GET) /collections/[A-Za-z0-9._~:@-]+/cluster\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-vectors-backup (?:GET) /collections/[A-Za-z0-9._~:@-]+/shards/[A-Za-z0-9._~:@-]+/snapshots\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-vectors-backup (?:GET) /collections/[A-Za-z0-9._~:@-]+/shards/[A-Za-z0-9._~:@-]+/snapshots/[A-Za-z0-9._~:@-]+\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-vectors-backup (?:POST) /collections/[A-Za-z0-9._~:@-]+/shards/[A-Za-z0-9._~:@-]+/snapshots\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-vectors-backup (?:DELETE) /collections/[A-Za-z0-9._~:@-]+/shards/[A-Za-z0-9._~:@-]+/snapshots/[A-Za-z0-9._~:@-]+\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:GET) /\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:GET) /collections\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:GET) /aliases\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:GET) /collections/[A-Za-z0-9._~:@-]+\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:GET) /collections/[A-Za-z0-9._~:@-]+/exists\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:GET) /collections/[A-Za-z0-9._~:@-]+/aliases\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:GET) /collections/[A-Za-z0-9._~:@-]+/points/[A-Za-z0-9._~:@-]+\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/facet\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/count\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/scroll\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/query\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/query/batch\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/query/groups\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/search\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/search/batch\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/search/groups\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/search/matrix/pairs\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/search/matrix/offsets\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/recommend\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/recommend/batch\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/recommend/groups\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/discover\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/discover/batch\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/batch\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/delete\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/payload\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/payload/clear\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/payload/delete\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /collections/[A-Za-z0-9._~:@-]+/points/vectors/delete\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:PUT) /collections/[A-Za-z0-9._~:@-]+/index\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:PUT) /collections/[A-Za-z0-9._~:@-]+/points\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:PUT) /collections/[A-Za-z0-9._~:@-]+/points/payload\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:PUT) /collections/[A-Za-z0-9._~:@-]+/points/vectors\z" allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:DELETE) /collections/[A-Za-z0-9._~:@-]+/index/[A-Za-z0-9._~:@-]+\z" allowed;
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
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Qdrant/HealthCheck\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Collections/Get\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Collections/List\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Collections/CollectionExists\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Collections/ListAliases\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Collections/ListCollectionAliases\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/Get\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/Count\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/Scroll\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/Facet\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/Query\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/QueryBatch\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/QueryGroups\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/Search\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/SearchBatch\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/SearchGroups\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/SearchMatrixPairs\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/SearchMatrixOffsets\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/Recommend\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/RecommendBatch\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/RecommendGroups\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/Discover\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/DiscoverBatch\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/Upsert\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/Delete\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/UpdateBatch\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/UpdateVectors\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/DeleteVectors\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/SetPayload\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/OverwritePayload\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/DeletePayload\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/ClearPayload\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/CreateFieldIndex\z" allowed;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst (?:POST) /qdrant\.Points/DeleteFieldIndex\z" allowed;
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
        "~^6335 spiffe://prod\.example\.com/ns/ai/sa/it-vectors " allowed;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-vectors-backup " refused-route;
        "~^6333 spiffe://prod\.example\.com/ns/ai/sa/it-analyst " refused-route;
        "~^6333 spiffe://prod\.example\.com/ns/web/sa/portal " refused-route;
        "~^6334 spiffe://prod\.example\.com/ns/ai/sa/it-analyst " refused-route;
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
        set $peer it-vectors-0.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-0.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-0.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-0.it-vectors-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-vectors-0.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-0.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-1.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-1.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-1.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-1.it-vectors-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-vectors-1.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-1.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-2.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-2.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-2.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-2.it-vectors-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-vectors-2.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-2.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-3.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-3.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-3.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-3.it-vectors-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-vectors-3.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-3.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-4.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-4.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-4.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-4.it-vectors-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-vectors-4.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-4.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-5.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-5.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-5.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-5.it-vectors-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-vectors-5.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-5.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-6.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-6.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-6.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-6.it-vectors-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-vectors-6.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-6.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-7.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-7.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-7.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-7.it-vectors-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-vectors-7.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-7.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-8.it-vectors-peers.ai.svc:6333;
        access_log /dev/stdout outbound;
        include outbound.conf;
        proxy_ssl_name it-vectors-8.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-8.it-vectors-peers.ai.svc;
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
        set $peer it-vectors-8.it-vectors-peers.ai.svc:6335;
        access_log /dev/stdout outbound if=$has_failed;
        include outbound.conf;
        proxy_ssl_name it-vectors-8.it-vectors-peers.ai.svc;
        grpc_ssl_name it-vectors-8.it-vectors-peers.ai.svc;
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
      app.kubernetes.io/name: it-vectors
      example.com/programme: payments
      plimsoll/data-classification: confidential
      plimsoll/workload: it-vectors
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMap it-vectors.program
parent: plimsoll:index:QdrantCluster it-vectors
replaceOnChanges:
  - data
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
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
resource: kubernetes:core/v1:ConfigMap it-vectors.settings
parent: plimsoll:index:QdrantCluster it-vectors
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
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  data:
    keeper.json: |-
      {
        "lifetimeSeconds": 60,
        "grants": {
          "spiffe://prod.example.com/ns/ai/sa/it-vectors": "m",
          "spiffe://prod.example.com/ns/ai/sa/it-vectors-set-up": "m",
          "spiffe://prod.example.com/ns/ai/sa/it-vectors-shrink": "m",
          "spiffe://prod.example.com/ns/ai/sa/it-vectors-backup": "m",
          "spiffe://prod.example.com/ns/ai/sa/it-analyst": [
            {
              "collection": "docs",
              "aliases": [
                "current"
              ],
              "access": "rw"
            }
          ],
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
      app.kubernetes.io/name: it-vectors
      example.com/programme: payments
      plimsoll/data-classification: confidential
      plimsoll/workload: it-vectors
      tier: gold
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMapPatch it-claim-guard
parent: plimsoll:index:RegulatedNamespace it
retainOnDelete: true
after:
  - LimitRange it
  - MutatingAdmissionPolicyBindingPatch it-claim-guard
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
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
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMapPatch it-vectors-history
parent: plimsoll:index:QdrantCluster it-vectors
retainOnDelete: true
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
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
    name: it-vectors-history
    namespace: ai
---
resource: kubernetes:core/v1:ConfigMapPatch it-vectors-ledger
parent: plimsoll:index:QdrantCluster it-vectors
retainOnDelete: true
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
  - StatefulSet it-vectors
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
    name: it-vectors-ledger
    namespace: ai
---
resource: kubernetes:core/v1:LimitRange it
parent: plimsoll:index:RegulatedNamespace it
retainOnDelete: true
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
    namespace: ai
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
retainOnDelete: true
after: []
inputs:
  apiVersion: v1
  kind: Namespace
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
      plimsoll/business-service: research
      plimsoll/criticality: critical
      plimsoll/data-classification: confidential
      plimsoll/guards-volume-claims: 'true'
      plimsoll/owner: ai-platform
      pod-security.kubernetes.io/audit: restricted
      pod-security.kubernetes.io/audit-version: latest
      pod-security.kubernetes.io/enforce: restricted
      pod-security.kubernetes.io/enforce-version: v1.37
      pod-security.kubernetes.io/warn: restricted
      pod-security.kubernetes.io/warn-version: latest
    name: ai
---
resource: kubernetes:core/v1:PersistentVolumeClaim it-chat-models
parent: plimsoll:index:VllmServer it-chat
replaceOnChanges:
  - metadata.annotations["plimsoll/contents"]
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/contents: Qwen/Qwen3-8B@aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa pool=gpu
      pulumi.com/skipAwait: 'true'
    labels:
      example.com/programme: payments
      plimsoll/workload: it-chat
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
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/contents: all-minilm pool=gpu
      pulumi.com/skipAwait: 'true'
    labels:
      example.com/programme: payments
      plimsoll/workload: it-embed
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
resource: kubernetes:core/v1:PersistentVolumeClaimPatch it-vectors-0
parent: plimsoll:index:QdrantCluster it-vectors
retainOnDelete: true
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
  - StatefulSet it-vectors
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
      app.kubernetes.io/name: it-vectors
      example.com/programme: payments
      plimsoll/data-classification: confidential
      plimsoll/workload: it-vectors
      tier: gold
    name: storage-it-vectors-0
    namespace: ai
  spec:
    accessModes:
      - ReadWriteOnce
    resources:
      requests:
        storage: 10Gi
    storageClassName: encrypted
---
resource: kubernetes:core/v1:PersistentVolumeClaimPatch it-vectors-1
parent: plimsoll:index:QdrantCluster it-vectors
retainOnDelete: true
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
  - StatefulSet it-vectors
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
      app.kubernetes.io/name: it-vectors
      example.com/programme: payments
      plimsoll/data-classification: confidential
      plimsoll/workload: it-vectors
      tier: gold
    name: storage-it-vectors-1
    namespace: ai
  spec:
    accessModes:
      - ReadWriteOnce
    resources:
      requests:
        storage: 10Gi
    storageClassName: encrypted
---
resource: kubernetes:core/v1:PersistentVolumeClaimPatch it-vectors-2
parent: plimsoll:index:QdrantCluster it-vectors
retainOnDelete: true
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
  - StatefulSet it-vectors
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
      app.kubernetes.io/name: it-vectors
      example.com/programme: payments
      plimsoll/data-classification: confidential
      plimsoll/workload: it-vectors
      tier: gold
    name: storage-it-vectors-2
    namespace: ai
  spec:
    accessModes:
      - ReadWriteOnce
    resources:
      requests:
        storage: 10Gi
    storageClassName: encrypted
---
resource: kubernetes:core/v1:ResourceQuota it
parent: plimsoll:index:RegulatedNamespace it
retainOnDelete: true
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
    namespace: ai
  spec:
    hard:
      pods: '50'
      requests.cpu: '128'
      requests.memory: 1Ti
      requests.storage: 10Ti
---
resource: kubernetes:core/v1:ResourceQuota it.h100
parent: plimsoll:index:GpuQuota it
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  kind: ResourceQuota
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
      plimsoll/cost-centre: ai-platform
      plimsoll/gpu-tier: standard
    name: gpu-h100
    namespace: ai
  spec:
    hard:
      h100.deviceclass.resource.k8s.io/devices: '6'
---
resource: kubernetes:core/v1:Secret it-analyst-env
parent: plimsoll:index:AgentRuntime it-analyst
replaceOnChanges:
  - data
  - stringData
additionalSecretOutputs:
  - data
  - stringData
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  immutable: true
  kind: Secret
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-analyst
      example.com/programme: payments
      plimsoll/workload: it-analyst
      tier: gold
    namespace: ai
  stringData:
    $secret:
      app.DATABASE_URI: postgres://
---
resource: kubernetes:core/v1:Secret it-gateway.keys
parent: plimsoll:index:InferenceGateway it-gateway
replaceOnChanges:
  - data
  - stringData
additionalSecretOutputs:
  - data
  - stringData
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  immutable: true
  kind: Secret
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-gateway
      example.com/programme: payments
      plimsoll/workload: it-gateway
      tier: gold
    namespace: ai
  stringData:
    $secret:
      hashes.json: '{"b5a8af7a16375760bc42e58518ed0ade8f5174f006d20ff5e24df5d725a2facb":"key:reports"}'
---
resource: kubernetes:core/v1:Service it-analyst
parent: plimsoll:index:AgentRuntime it-analyst
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/waitFor: jsonpath={.spec.clusterIP}
    labels:
      app.kubernetes.io/name: it-analyst
      example.com/programme: payments
      plimsoll/workload: it-analyst
      tier: gold
    name: it-analyst
    namespace: ai
  spec:
    ports:
      - name: http
        port: 8000
        protocol: TCP
        targetPort: 8000
    selector:
      plimsoll/workload: it-analyst
    type: ClusterIP
---
resource: kubernetes:core/v1:Service it-chat
parent: plimsoll:index:VllmServer it-chat
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/waitFor: jsonpath={.spec.clusterIP}
    labels:
      app.kubernetes.io/name: it-chat
      example.com/programme: payments
      plimsoll/workload: it-chat
      tier: gold
    name: it-chat
    namespace: ai
  spec:
    ports:
      - name: http
        port: 8000
        protocol: TCP
        targetPort: 8000
      - name: metrics
        port: 14140
        protocol: TCP
        targetPort: 14140
    selector:
      plimsoll/workload: it-chat
    type: ClusterIP
---
resource: kubernetes:core/v1:Service it-chat-leader
parent: plimsoll:index:VllmServer it-chat
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/waitFor: jsonpath={.spec.clusterIP}
    labels:
      example.com/programme: payments
    name: it-chat-leader
    namespace: ai
  spec:
    clusterIP: None
    publishNotReadyAddresses: true
    selector:
      plimsoll/workload: it-chat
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
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/waitFor: jsonpath={.spec.clusterIP}
    labels:
      app.kubernetes.io/name: it-embed
      example.com/programme: payments
      plimsoll/workload: it-embed
      tier: gold
    name: it-embed
    namespace: ai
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
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/waitFor: jsonpath={.spec.clusterIP}
    labels:
      app.kubernetes.io/name: it-gateway
      example.com/programme: payments
      plimsoll/workload: it-gateway
      tier: gold
    name: it-gateway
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
      plimsoll/workload: it-gateway
    type: ClusterIP
---
resource: kubernetes:core/v1:Service it-open
parent: plimsoll:index:AgentRuntime it-open
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/waitFor: jsonpath={.spec.clusterIP}
    labels:
      app.kubernetes.io/name: it-open
      example.com/programme: payments
      plimsoll/workload: it-open
      tier: gold
    name: it-open
    namespace: ai
  spec:
    ports:
      - name: http
        port: 8000
        protocol: TCP
        targetPort: 8000
    selector:
      plimsoll/workload: it-open
    type: ClusterIP
---
resource: kubernetes:core/v1:Service it-vectors
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/waitFor: jsonpath={.spec.clusterIP}
    labels:
      app.kubernetes.io/name: it-vectors
      example.com/programme: payments
      plimsoll/data-classification: confidential
      plimsoll/workload: it-vectors
      tier: gold
    name: it-vectors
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
      plimsoll/workload: it-vectors
    type: ClusterIP
---
resource: kubernetes:core/v1:Service it-vectors-peers
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      pulumi.com/waitFor: jsonpath={.spec.clusterIP}
    labels:
      example.com/programme: payments
    name: it-vectors-peers
    namespace: ai
  spec:
    clusterIP: None
    publishNotReadyAddresses: true
    selector:
      plimsoll/workload: it-vectors
---
resource: kubernetes:core/v1:ServiceAccount it-analyst
parent: plimsoll:index:AgentRuntime it-analyst
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-analyst
      example.com/programme: payments
      plimsoll/workload: it-analyst
      tier: gold
    name: it-analyst
    namespace: ai
---
resource: kubernetes:core/v1:ServiceAccount it-chat
parent: plimsoll:index:VllmServer it-chat
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-chat
      example.com/programme: payments
      plimsoll/workload: it-chat
      tier: gold
    name: it-chat
    namespace: ai
---
resource: kubernetes:core/v1:ServiceAccount it-chat-download
parent: plimsoll:index:VllmServer it-chat
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-chat-download
      example.com/programme: payments
      plimsoll/workload: it-chat-download
      tier: gold
    name: it-chat-download
    namespace: ai
---
resource: kubernetes:core/v1:ServiceAccount it-chat-workers
parent: plimsoll:index:VllmServer it-chat
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-chat-workers
      example.com/programme: payments
      plimsoll/workload: it-chat-workers
      tier: gold
    name: it-chat-workers
    namespace: ai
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
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-embed
      example.com/programme: payments
      plimsoll/workload: it-embed
      tier: gold
    name: it-embed
    namespace: ai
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
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-embed-download
      example.com/programme: payments
      plimsoll/workload: it-embed-download
      tier: gold
    name: it-embed-download
    namespace: ai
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
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-gateway
      example.com/programme: payments
      plimsoll/workload: it-gateway
      tier: gold
    name: it-gateway
    namespace: ai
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
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-gateway-key
      example.com/programme: payments
      plimsoll/workload: it-gateway-key
      tier: gold
    name: it-gateway-key
    namespace: ai
---
resource: kubernetes:core/v1:ServiceAccount it-open
parent: plimsoll:index:AgentRuntime it-open
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-open
      example.com/programme: payments
      plimsoll/workload: it-open
      tier: gold
    name: it-open
    namespace: ai
---
resource: kubernetes:core/v1:ServiceAccount it-vectors
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-vectors
      example.com/programme: payments
      plimsoll/data-classification: confidential
      plimsoll/workload: it-vectors
      tier: gold
    name: it-vectors
    namespace: ai
---
resource: kubernetes:core/v1:ServiceAccount it-vectors-backup
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-vectors-backup
      example.com/programme: payments
      plimsoll/workload: it-vectors-backup
      tier: gold
    name: it-vectors-backup
    namespace: ai
---
resource: kubernetes:core/v1:ServiceAccount it-vectors-key
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-vectors-key
      example.com/programme: payments
      plimsoll/workload: it-vectors-key
      tier: gold
    name: it-vectors-key
    namespace: ai
---
resource: kubernetes:core/v1:ServiceAccount it-vectors-set-up
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-vectors-set-up
      example.com/programme: payments
      plimsoll/workload: it-vectors-set-up
      tier: gold
    name: it-vectors-set-up
    namespace: ai
---
resource: kubernetes:core/v1:ServiceAccount it-vectors-shrink
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: v1
  automountServiceAccountToken: false
  kind: ServiceAccount
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-vectors-shrink
      example.com/programme: payments
      plimsoll/workload: it-vectors-shrink
      tier: gold
    name: it-vectors-shrink
    namespace: ai
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-allow-dns
parent: plimsoll:index:RegulatedNamespace it
retainOnDelete: true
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
    podSelector: {}
    policyTypes:
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-analyst
parent: plimsoll:index:AgentRuntime it-analyst
after:
  - ConfigMapPatch it-claim-guard
  - Deployment it-gateway
  - Job it-vectors-set-up
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-analyst
      example.com/programme: payments
      plimsoll/workload: it-analyst
      tier: gold
    name: it-analyst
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
                plimsoll/workload: it-gateway
      - ports:
          - port: 6333
            protocol: TCP
        to:
          - podSelector:
              matchLabels:
                plimsoll/workload: it-vectors
      - ports:
          - port: 6334
            protocol: TCP
        to:
          - podSelector:
              matchLabels:
                plimsoll/workload: it-vectors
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
        plimsoll/workload: it-analyst
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-chat
parent: plimsoll:index:VllmServer it-chat
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-chat
      example.com/programme: payments
      plimsoll/workload: it-chat
      tier: gold
    name: it-chat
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
                plimsoll/workload: it-gateway
        ports:
          - port: 8000
            protocol: TCP
    podSelector:
      matchLabels:
        plimsoll/workload: it-chat
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-chat-download
parent: plimsoll:index:VllmServer it-chat
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-chat-download
      example.com/programme: payments
      plimsoll/workload: it-chat-download
      tier: gold
    name: it-chat-download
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
        plimsoll/workload: it-chat-download
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-chat-ranks
parent: plimsoll:index:VllmServer it-chat
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: it-chat-ranks
    namespace: ai
  spec:
    egress:
      - to:
          - podSelector:
              matchExpressions:
                - key: plimsoll/workload
                  operator: In
                  values:
                    - it-chat
                    - it-chat-workers
    ingress:
      - from:
          - podSelector:
              matchExpressions:
                - key: plimsoll/workload
                  operator: In
                  values:
                    - it-chat
                    - it-chat-workers
    podSelector:
      matchExpressions:
        - key: plimsoll/workload
          operator: In
          values:
            - it-chat
            - it-chat-workers
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-chat-workers
parent: plimsoll:index:VllmServer it-chat
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-chat-workers
      example.com/programme: payments
      plimsoll/workload: it-chat-workers
      tier: gold
    name: it-chat-workers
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
        plimsoll/workload: it-chat-workers
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-default-deny
parent: plimsoll:index:RegulatedNamespace it
retainOnDelete: true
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
    namespace: ai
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
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-embed
      example.com/programme: payments
      plimsoll/workload: it-embed
      tier: gold
    name: it-embed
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
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-embed-download
      example.com/programme: payments
      plimsoll/workload: it-embed-download
      tier: gold
    name: it-embed-download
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
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-gateway
      example.com/programme: payments
      plimsoll/workload: it-gateway
      tier: gold
    name: it-gateway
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
          - port: 8000
            protocol: TCP
        to:
          - podSelector:
              matchLabels:
                plimsoll/workload: it-chat
      - ports:
          - port: 11434
            protocol: TCP
        to:
          - podSelector:
              matchLabels:
                plimsoll/workload: it-embed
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
          - podSelector:
              matchLabels:
                plimsoll/workload: it-analyst
        ports:
          - port: 8080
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
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: it-gateway-egress
    namespace: ai
  spec:
    egress:
      - ports:
          - port: 443
            protocol: TCP
          - port: 6443
            protocol: TCP
        to:
          - ipBlock:
              cidr: 10.0.0.0/29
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
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-gateway-key
      example.com/programme: payments
      plimsoll/workload: it-gateway-key
      tier: gold
    name: it-gateway-key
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
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: it-gateway-key-egress
    namespace: ai
  spec:
    egress:
      - ports:
          - port: 443
            protocol: TCP
          - port: 6443
            protocol: TCP
        to:
          - ipBlock:
              cidr: 10.0.0.0/29
    podSelector:
      matchLabels:
        plimsoll/workload: it-gateway-key
    policyTypes:
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-open
parent: plimsoll:index:AgentRuntime it-open
after:
  - ConfigMapPatch it-claim-guard
  - Deployment it-gateway
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-open
      example.com/programme: payments
      plimsoll/workload: it-open
      tier: gold
    name: it-open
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
          - port: 8080
            protocol: TCP
        to:
          - podSelector:
              matchLabels:
                plimsoll/workload: it-gateway
    ingress:
      - from:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: web
        ports:
          - port: 8000
            protocol: TCP
    podSelector:
      matchLabels:
        plimsoll/workload: it-open
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-vectors
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-vectors
      example.com/programme: payments
      plimsoll/data-classification: confidential
      plimsoll/workload: it-vectors
      tier: gold
    name: it-vectors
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
                plimsoll/workload: it-vectors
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
                plimsoll/workload: it-vectors
        ports:
          - port: 6333
            protocol: TCP
          - port: 6335
            protocol: TCP
      - from:
          - podSelector:
              matchLabels:
                plimsoll/workload: it-vectors-set-up
        ports:
          - port: 6333
            protocol: TCP
      - from:
          - podSelector:
              matchLabels:
                plimsoll/workload: it-vectors-shrink
        ports:
          - port: 6333
            protocol: TCP
      - from:
          - podSelector:
              matchLabels:
                plimsoll/workload: it-vectors-backup
        ports:
          - port: 6333
            protocol: TCP
      - from:
          - podSelector:
              matchLabels:
                plimsoll/workload: it-analyst
        ports:
          - port: 6333
            protocol: TCP
      - from:
          - podSelector:
              matchLabels:
                plimsoll/workload: it-analyst
        ports:
          - port: 6334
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
        plimsoll/workload: it-vectors
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-vectors-backup
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-vectors-backup
      example.com/programme: payments
      plimsoll/workload: it-vectors-backup
      tier: gold
    name: it-vectors-backup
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
                plimsoll/workload: it-vectors
      - ports:
          - port: 443
            protocol: TCP
        to:
          - ipBlock:
              cidr: 192.0.2.0/28
    podSelector:
      matchLabels:
        plimsoll/workload: it-vectors-backup
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-vectors-key
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-vectors-key
      example.com/programme: payments
      plimsoll/workload: it-vectors-key
      tier: gold
    name: it-vectors-key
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
        plimsoll/workload: it-vectors-key
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-vectors-key-egress
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: it-vectors-key-egress
    namespace: ai
  spec:
    egress:
      - ports:
          - port: 443
            protocol: TCP
          - port: 6443
            protocol: TCP
        to:
          - ipBlock:
              cidr: 10.0.0.0/29
    podSelector:
      matchLabels:
        plimsoll/workload: it-vectors-key
    policyTypes:
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-vectors-set-up
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-vectors-set-up
      example.com/programme: payments
      plimsoll/workload: it-vectors-set-up
      tier: gold
    name: it-vectors-set-up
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
                plimsoll/workload: it-vectors
      - ports:
          - port: 443
            protocol: TCP
        to:
          - ipBlock:
              cidr: 192.0.2.0/28
    podSelector:
      matchLabels:
        plimsoll/workload: it-vectors-set-up
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-vectors-set-up-egress
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: it-vectors-set-up-egress
    namespace: ai
  spec:
    egress:
      - ports:
          - port: 443
            protocol: TCP
          - port: 6443
            protocol: TCP
        to:
          - ipBlock:
              cidr: 10.0.0.0/29
    podSelector:
      matchLabels:
        plimsoll/workload: it-vectors-set-up
    policyTypes:
      - Egress
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-vectors-shrink
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-vectors-shrink
      example.com/programme: payments
      plimsoll/workload: it-vectors-shrink
      tier: gold
    name: it-vectors-shrink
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
                plimsoll/workload: it-vectors
    podSelector:
      matchLabels:
        plimsoll/workload: it-vectors-shrink
    policyTypes:
      - Ingress
      - Egress
---
resource: kubernetes:policy/v1:PodDisruptionBudget it-analyst
parent: plimsoll:index:AgentRuntime it-analyst
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-analyst
      example.com/programme: payments
      plimsoll/workload: it-analyst
      tier: gold
    name: it-analyst
    namespace: ai
  spec:
    maxUnavailable: 1
    selector:
      matchLabels:
        plimsoll/workload: it-analyst
    unhealthyPodEvictionPolicy: AlwaysAllow
---
resource: kubernetes:policy/v1:PodDisruptionBudget it-chat
parent: plimsoll:index:VllmServer it-chat
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-chat
      example.com/programme: payments
      plimsoll/workload: it-chat
      tier: gold
    name: it-chat
    namespace: ai
  spec:
    maxUnavailable: 1
    selector:
      matchLabels:
        plimsoll/workload: it-chat
    unhealthyPodEvictionPolicy: AlwaysAllow
---
resource: kubernetes:policy/v1:PodDisruptionBudget it-chat-workers
parent: plimsoll:index:VllmServer it-chat
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-chat-workers
      example.com/programme: payments
      plimsoll/workload: it-chat-workers
      tier: gold
    name: it-chat-workers
    namespace: ai
  spec:
    maxUnavailable: 1
    selector:
      matchLabels:
        plimsoll/workload: it-chat-workers
    unhealthyPodEvictionPolicy: AlwaysAllow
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
  - RoleBinding it-viewers
inputs:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-embed
      example.com/programme: payments
      plimsoll/workload: it-embed
      tier: gold
    name: it-embed
    namespace: ai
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
  - RoleBinding it-viewers
inputs:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-gateway
      example.com/programme: payments
      plimsoll/workload: it-gateway
      tier: gold
    name: it-gateway
    namespace: ai
  spec:
    maxUnavailable: 1
    selector:
      matchLabels:
        plimsoll/workload: it-gateway
    unhealthyPodEvictionPolicy: AlwaysAllow
---
resource: kubernetes:policy/v1:PodDisruptionBudget it-open
parent: plimsoll:index:AgentRuntime it-open
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-open
      example.com/programme: payments
      plimsoll/workload: it-open
      tier: gold
    name: it-open
    namespace: ai
  spec:
    maxUnavailable: 1
    selector:
      matchLabels:
        plimsoll/workload: it-open
    unhealthyPodEvictionPolicy: AlwaysAllow
---
resource: kubernetes:policy/v1:PodDisruptionBudget it-vectors
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-vectors
      example.com/programme: payments
      plimsoll/data-classification: confidential
      plimsoll/workload: it-vectors
      tier: gold
    name: it-vectors
    namespace: ai
  spec:
    maxUnavailable: 1
    selector:
      matchLabels:
        plimsoll/workload: it-vectors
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
  - RoleBinding it-viewers
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it-gateway
    namespace: ai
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
resource: kubernetes:rbac.authorization.k8s.io/v1:Role it-gateway-approvers
parent: plimsoll:index:InferenceGateway it-gateway
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it-gateway:approvers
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
resource: kubernetes:rbac.authorization.k8s.io/v1:Role it-gateway-key
parent: plimsoll:index:InferenceGateway it-gateway
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it-gateway-key
    namespace: ai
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
resource: kubernetes:rbac.authorization.k8s.io/v1:Role it-vectors-key
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it-vectors-key
    namespace: ai
  rules:
    - apiGroups:
        - ''
      resourceNames:
        - it-vectors-key
      resources:
        - secrets
      verbs:
        - create
        - patch
    - apiGroups:
        - ''
      resourceNames:
        - it-vectors-key
      resources:
        - serviceaccounts
      verbs:
        - get
---
resource: kubernetes:rbac.authorization.k8s.io/v1:Role it-vectors-set-up
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it-vectors-set-up
    namespace: ai
  rules:
    - apiGroups:
        - ''
      resourceNames:
        - it-vectors-history
      resources:
        - configmaps
      verbs:
        - get
        - update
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
    namespace: ai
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
  - RoleBinding it-viewers
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it-gateway
    namespace: ai
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:it-gateway
  subjects:
    - kind: ServiceAccount
      name: it-gateway
      namespace: ai
---
resource: kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it-gateway-approvers
parent: plimsoll:index:InferenceGateway it-gateway
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - Role it-gateway-approvers
  - RoleBinding it-viewers
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it-gateway:approvers
    namespace: ai
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:it-gateway:approvers
  subjects:
    - apiGroup: rbac.authorization.k8s.io
      kind: Group
      name: risk-officers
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
  - RoleBinding it-viewers
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it-gateway-key
    namespace: ai
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:it-gateway-key
  subjects:
    - kind: ServiceAccount
      name: it-gateway-key
      namespace: ai
---
resource: kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it-vectors-key
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - Role it-vectors-key
  - RoleBinding it-viewers
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it-vectors-key
    namespace: ai
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:it-vectors-key
  subjects:
    - kind: ServiceAccount
      name: it-vectors-key
      namespace: ai
---
resource: kubernetes:rbac.authorization.k8s.io/v1:RoleBinding it-vectors-set-up
parent: plimsoll:index:QdrantCluster it-vectors
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - Role it-vectors-set-up
  - RoleBinding it-viewers
inputs:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: plimsoll:it-vectors-set-up
    namespace: ai
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:it-vectors-set-up
  subjects:
    - kind: ServiceAccount
      name: it-vectors-set-up
      namespace: ai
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
    namespace: ai
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: plimsoll:viewers
  subjects:
    - apiGroup: rbac.authorization.k8s.io
      kind: Group
      name: auditors
---
resource: kubernetes:resource.k8s.io/v1:ResourceClaimTemplate it-chat-gpus
parent: plimsoll:index:VllmServer it-chat
replaceOnChanges:
  - spec
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - ResourceQuota it.h100
  - RoleBinding it-viewers
  - ValidatingAdmissionPolicyBinding it
inputs:
  apiVersion: resource.k8s.io/v1
  kind: ResourceClaimTemplate
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-chat
      example.com/programme: payments
      plimsoll/workload: it-chat
      tier: gold
    namespace: ai
  spec:
    spec:
      devices:
        requests:
          - exactly:
              allocationMode: ExactCount
              count: 2
              deviceClassName: h100
            name: gpus
---
resource: kubernetes:resource.k8s.io/v1:ResourceClaimTemplate it-chat-workers-gpus
parent: plimsoll:index:VllmServer it-chat
replaceOnChanges:
  - spec
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - ResourceQuota it.h100
  - RoleBinding it-viewers
  - ValidatingAdmissionPolicyBinding it
inputs:
  apiVersion: resource.k8s.io/v1
  kind: ResourceClaimTemplate
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-chat-workers
      example.com/programme: payments
      plimsoll/workload: it-chat-workers
      tier: gold
    namespace: ai
  spec:
    spec:
      devices:
        requests:
          - exactly:
              allocationMode: ExactCount
              count: 2
              deviceClassName: h100
            name: gpus
---
resource: kubernetes:resource.k8s.io/v1:ResourceClaimTemplate it-embed-gpus
parent: plimsoll:index:OllamaServer it-embed
replaceOnChanges:
  - spec
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - ResourceQuota it.h100
  - RoleBinding it-viewers
  - ValidatingAdmissionPolicyBinding it
inputs:
  apiVersion: resource.k8s.io/v1
  kind: ResourceClaimTemplate
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-embed
      example.com/programme: payments
      plimsoll/workload: it-embed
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
---
resource: kubernetes:scheduling.k8s.io/v1:PriorityClass it
parent: plimsoll:index:GpuQuota it
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: gpu-standard.ai
  value: 1000
---
resource: kubernetes:scheduling.k8s.io/v1beta1:PodGroup it-chat
parent: plimsoll:index:VllmServer it-chat
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
  - Workload it-chat
inputs:
  apiVersion: scheduling.k8s.io/v1beta1
  kind: PodGroup
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: it-chat.6ef7c9b1
    namespace: ai
  spec:
    priorityClassName: high
    schedulingPolicy:
      gang:
        minCount: 2
    workloadRef:
      templateName: pods
      workloadName: it-chat.6ef7c9b1
---
resource: kubernetes:scheduling.k8s.io/v1beta1:Workload it-chat
parent: plimsoll:index:VllmServer it-chat
after:
  - ConfigMapPatch it-claim-guard
  - LimitRange it
  - Namespace it
  - NetworkPolicy it-allow-dns
  - NetworkPolicy it-default-deny
  - ResourceQuota it
  - RoleBinding it-viewers
inputs:
  apiVersion: scheduling.k8s.io/v1beta1
  kind: Workload
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: it-chat.6ef7c9b1
    namespace: ai
  spec:
    podGroupTemplates:
      - name: pods
        priorityClassName: high
        schedulingPolicy:
          gang:
            minCount: 2
---
resource: plimsoll:index:AgentRuntime it-analyst
parent: plimsoll:index:PrivateAiStack it
after: []
---
resource: plimsoll:index:AgentRuntime it-open
parent: plimsoll:index:PrivateAiStack it
after: []
---
resource: plimsoll:index:GpuQuota it
parent: plimsoll:index:PrivateAiStack it
after: []
---
resource: plimsoll:index:InferenceGateway it-gateway
parent: plimsoll:index:PrivateAiStack it
after: []
---
resource: plimsoll:index:OllamaServer it-embed
parent: plimsoll:index:PrivateAiStack it
after: []
---
resource: plimsoll:index:QdrantCluster it-vectors
parent: plimsoll:index:PrivateAiStack it
after: []
---
resource: plimsoll:index:RegulatedNamespace it
parent: plimsoll:index:PrivateAiStack it
after: []
---
resource: plimsoll:index:VllmServer it-chat
parent: plimsoll:index:PrivateAiStack it
after: []
