outputs:
  name: it.gpu-fence.plimsoll
  validatingAdmissionPolicy: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy it
---
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy it
parent: plimsoll:index:GpuFence it
after: []
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata:
    annotations:
      plimsoll/granted-classes: ''
    labels:
      plimsoll/gpu-admission: 'true'
    name: it.gpu-fence.plimsoll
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
      - expression: variables.choices.all(each, each.all(r, r.deviceClassName in [] || !(r.deviceClassName in ["gpu.nvidia.com","mig.nvidia.com","vfio.gpu.nvidia.com","gpu.amd.com","gpu.intel.com","gpu-vfio.intel.com"])))
        message: A vendor's stock class reaches every GPU, and is not granted to this namespace. It may use none.
        reason: Forbidden
      - expression: variables.choices.all(each, each.all(r, r.deviceClassName in ["gpu.nvidia.com","mig.nvidia.com","vfio.gpu.nvidia.com","gpu.amd.com","gpu.intel.com","gpu-vfio.intel.com"]))
        message: No GpuQuota grants this namespace that device class. It may use none.
        reason: Forbidden
      - expression: variables.choices.all(each, each.all(r, !r.?adminAccess.orValue(false)))
        message: Admin access reaches devices that other pods hold, and is not allowed in this namespace.
        reason: Forbidden
      - expression: variables.choices.all(each, each.all(r, r.?tolerations.orValue([]).all(t, !(t.?key.orValue('') in ['', 'plimsoll/quarantine']))))
        message: A toleration with no key, or of plimsoll/quarantine, reaches devices in quarantine. Name another key.
        reason: Forbidden
      - expression: variables.resources.all(names, names.all(name, name in [] || !name.matches("^nvidia[.]com/(p?gpu|mig-|[A-Z])|^amd[.]com/(gpu|[a-z]px_nps)|^gpu[.]intel[.]com/|^deviceclass[.]resource[.]kubernetes[.]io/|/.*gpu")))
        message: That extended resource goes around the grants of this namespace. Claim a device class instead. It may use none.
        reason: Forbidden
      - expression: '!(''resource.kubernetes.io/extended-resource-claim'' in variables.annotations) || variables.choices.all(each, each.all(r, !(r.deviceClassName in [])))'
        message: That extended resource goes around the grants of this namespace. Claim a device class instead. It may use none.
        reason: Forbidden
      - expression: variables.containers.all(c, c.?env.orValue([]).all(e, e.name != 'NVIDIA_VISIBLE_DEVICES' || (!has(e.valueFrom) && e.?value.orValue('') in ["","none","void"])))
        message: NVIDIA_VISIBLE_DEVICES can show a container GPUs that it has not claimed. Remove it, or set it to "void".
        reason: Forbidden
      - expression: variables.template.?metadata.?annotations.orValue({}).all(key, !key.startsWith('cdi.k8s.io/'))
        message: An annotation under cdi.k8s.io can give a pod devices that it has not claimed. Remove it.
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
parent: plimsoll:index:GpuFence it
after:
  - ValidatingAdmissionPolicy it
inputs:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata:
    labels:
      plimsoll/gpu-admission: 'true'
    name: it.gpu-fence.plimsoll
  spec:
    matchResources:
      namespaceSelector:
        matchExpressions:
          - key: kubernetes.io/metadata.name
            operator: NotIn
            values:
              - kube-system
              - research
    policyName: it.gpu-fence.plimsoll
    validationActions:
      - Deny
      - Audit
