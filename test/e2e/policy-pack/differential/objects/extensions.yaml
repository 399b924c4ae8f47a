apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: images }
webhooks:
  - name: images.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    timeoutSeconds: 5
    clientConfig: { service: { name: images, namespace: policy, path: /validate, port: 8443 } }
    namespaceSelector: { matchExpressions: [{ key: team, operator: NotIn, values: [platform] }] }
    rules: [{ apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods], scope: Namespaced }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: { name: sidecars }
webhooks:
  - name: sidecars.example.com
    admissionReviewVersions: [v1, v1beta1]
    sideEffects: NoneOnDryRun
    reinvocationPolicy: IfNeeded
    matchPolicy: Equivalent
    clientConfig: { url: "https://sidecars.example.com/inject" }
    matchConditions: [{ name: not-nodes, expression: "!('system:nodes' in request.userInfo.groups)" }]
    rules: [{ apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: [pods, pods/*] }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: replicas }
spec:
  failurePolicy: Fail
  paramKind: { apiVersion: v1, kind: ConfigMap }
  matchConstraints:
    resourceRules: [{ apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments] }]
  variables: [{ name: replicas, expression: object.spec.replicas }]
  validations: [{ expression: variables.replicas <= 5, message: Too many replicas., reason: Invalid }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: replicas }
spec:
  policyName: replicas
  validationActions: [Deny, Audit]
  paramRef: { name: limits, namespace: policy, parameterNotFoundAction: Deny }
  matchResources: { namespaceSelector: { matchLabels: { team: shop } } }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: sites.example.com }
spec:
  group: example.com
  scope: Namespaced
  names: { plural: sites, singular: site, kind: Site, shortNames: [st], categories: [all] }
  conversion:
    strategy: Webhook
    webhook: { conversionReviewVersions: [v1], clientConfig: { service: { name: sites, namespace: sites } } }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {}, scale: { specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas } }
      additionalPrinterColumns: [{ name: Replicas, type: integer, jsonPath: .spec.replicas }]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [replicas]
              properties:
                replicas: { type: integer, minimum: 0 }
                hosts: { type: array, x-kubernetes-list-type: set, items: { type: string } }
            status: { type: object, x-kubernetes-preserve-unknown-fields: true }
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: gpu.example.com }
spec:
  selectors: [{ cel: { expression: device.driver == "gpu.example.com" } }]
  config: [{ opaque: { driver: gpu.example.com, parameters: { sharing: none } } }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: { name: pair }
spec:
  devices:
    requests:
      - { name: gpus, exactly: { deviceClassName: gpu.example.com, allocationMode: ExactCount, count: 2 } }
      - { name: link, exactly: { deviceClassName: nic.example.com, allocationMode: All } }
    constraints: [{ requests: [gpus, link], matchAttribute: example.com/numa }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: { name: any-gpu }
spec:
  metadata: { labels: { app: train } }
  spec:
    devices:
      requests:
        - name: gpu
          firstAvailable:
            - { name: large, deviceClassName: large.example.com }
            - { name: small, deviceClassName: small.example.com, count: 2 }
      config: [{ requests: [gpu/small], opaque: { driver: gpu.example.com, parameters: { sharing: time } } }]
---
# A pod with fields that came after 1.30.
apiVersion: v1
kind: PodTemplate
metadata: { name: recent }
template:
  spec:
    hostUsers: false
    resources: { requests: { cpu: "1" }, limits: { cpu: "2", memory: 1Gi } }
    resourceClaims: [{ name: gpu, resourceClaimTemplateName: any-gpu }]
    containers:
      - name: train
        image: registry.example.com/train:1
        resources: { requests: { cpu: 500m }, claims: [{ name: gpu }] }
        securityContext: { procMount: Unmasked }
        restartPolicy: Never
        restartPolicyRules: [{ action: Restart, exitCodes: { operator: In, values: [42] } }]
        volumeMounts: [{ name: model, mountPath: /model, readOnly: true, recursiveReadOnly: IfPossible }]
    volumes: [{ name: model, image: { reference: "registry.example.com/model:1", pullPolicy: IfNotPresent } }]
