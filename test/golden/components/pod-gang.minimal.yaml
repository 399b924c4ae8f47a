outputs:
  podGroupName: it
  name: it
  podGroup: kubernetes:scheduling.k8s.io/v1beta1:PodGroup it
---
resource: kubernetes:scheduling.k8s.io/v1beta1:PodGroup it
parent: plimsoll:index:PodGang it
after:
  - Workload it
inputs:
  apiVersion: scheduling.k8s.io/v1beta1
  kind: PodGroup
  metadata:
    name: it
    namespace: research
  spec:
    schedulingPolicy:
      gang:
        minCount: 4
    workloadRef:
      templateName: pods
      workloadName: it
---
resource: kubernetes:scheduling.k8s.io/v1beta1:Workload it
parent: plimsoll:index:PodGang it
after: []
inputs:
  apiVersion: scheduling.k8s.io/v1beta1
  kind: Workload
  metadata:
    name: it
    namespace: research
  spec:
    podGroupTemplates:
      - name: pods
        schedulingPolicy:
          gang:
            minCount: 4
