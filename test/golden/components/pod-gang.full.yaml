outputs:
  podGroupName: it.c2fb788c
  name: it.c2fb788c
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
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: it.c2fb788c
    namespace: every-argument
  spec:
    priorityClassName: training
    schedulingPolicy:
      gang:
        minCount: 4
    workloadRef:
      templateName: pods
      workloadName: it.c2fb788c
---
resource: kubernetes:scheduling.k8s.io/v1beta1:Workload it
parent: plimsoll:index:PodGang it
after: []
inputs:
  apiVersion: scheduling.k8s.io/v1beta1
  kind: Workload
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: it.c2fb788c
    namespace: every-argument
  spec:
    podGroupTemplates:
      - name: pods
        priorityClassName: training
        schedulingPolicy:
          gang:
            minCount: 4
