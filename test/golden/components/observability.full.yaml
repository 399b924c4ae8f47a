outputs:
  name: it
  prometheusRule: kubernetes:monitoring.coreos.com/v1:PrometheusRule it
  podLabels:
    plimsoll/workload: it-logs
---
resource: kubernetes:admissionregistration.k8s.io/v1:MutatingAdmissionPolicyBindingPatch it-logs-claim-guard
parent: plimsoll:index:Observability it
retainOnDelete: true
ignoreChanges:
  - metadata.labels
  - metadata.annotations
after:
  - MutatingAdmissionPolicyPatch it-logs-claim-guard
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
resource: kubernetes:admissionregistration.k8s.io/v1:MutatingAdmissionPolicyPatch it-logs-claim-guard
parent: plimsoll:index:Observability it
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
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBindingPatch it-logs-claim-guard
parent: plimsoll:index:Observability it
retainOnDelete: true
ignoreChanges:
  - metadata.labels
  - metadata.annotations
after:
  - ValidatingAdmissionPolicyPatch it-logs-claim-guard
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
resource: kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyPatch it-logs-claim-guard
parent: plimsoll:index:Observability it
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
resource: kubernetes:apps/v1:DaemonSet it-logs
parent: plimsoll:index:Observability it
after:
  - ConfigMap it-logs
  - ConfigMapPatch it-logs-claim-guard
  - Namespace it-logs
  - NetworkPolicy it-logs
  - Secret it-logs
inputs:
  apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
      plimsoll/workload: it-logs
    name: it-logs
    namespace: node-logs
  spec:
    selector:
      matchLabels:
        plimsoll/workload: it-logs
    template:
      metadata:
        annotations:
          example.com/runbook: https://wiki.example.com/payments
          plimsoll/host-users-reason: Only the node's root can read its audit logs.
        labels:
          example.com/programme: payments
          plimsoll/workload: it-logs
      spec:
        automountServiceAccountToken: false
        containers:
          - command:
              - /fluent-bit/bin/fluent-bit
              - --config=/etc/shipper/fluent-bit.yaml
            env:
              - name: NODE_NAME
                valueFrom:
                  fieldRef:
                    fieldPath: spec.nodeName
              - name: LOKI_PASSWORD
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: it-logs-auto
            image: registry.example.com/fluent-bit:5.1.1
            name: fluent-bit
            ports:
              - containerPort: 2020
                name: metrics
            readinessProbe:
              httpGet:
                path: /
                port: 2020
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
              - mountPath: /etc/shipper
                name: config
                readOnly: true
              - mountPath: /var/log/journal
                name: journal
                readOnly: true
              - mountPath: /run/log/journal
                name: volatile-journal
                readOnly: true
              - mountPath: /var/log/audit
                name: host-audit
                readOnly: true
              - mountPath: /var/log/kubernetes/audit
                name: api-audit
                readOnly: true
              - mountPath: /var/lib/plimsoll-logs
                name: state
                readOnly: false
        enableServiceLinks: false
        imagePullSecrets:
          - name: registry
        nodeSelector:
          kubernetes.io/os: linux
        priorityClassName: system-cluster-critical
        securityContext:
          runAsUser: 0
          seLinuxOptions:
            type: spc_t
          seccompProfile:
            type: RuntimeDefault
        tolerations:
          - key: gpu
            operator: Exists
        volumes:
          - configMap:
              name: it-logs-auto
            name: config
          - hostPath:
              path: /var/log/journal
              type: DirectoryOrCreate
            name: journal
          - hostPath:
              path: /run/log/journal
              type: DirectoryOrCreate
            name: volatile-journal
          - hostPath:
              path: /var/log/audit
              type: DirectoryOrCreate
            name: host-audit
          - hostPath:
              path: /var/log/kubernetes/audit
              type: DirectoryOrCreate
            name: api-audit
          - hostPath:
              path: /var/lib/plimsoll-logs
              type: DirectoryOrCreate
            name: state
---
resource: kubernetes:core/v1:ConfigMap it-dashboards
parent: plimsoll:index:Observability it
after: []
inputs:
  apiVersion: v1
  data:
    plimsoll-api-server.json: '{"uid":"plimsoll-api-server","title":"Plimsoll / API server","tags":["plimsoll"],"schemaVersion":39,"editable":false,"refresh":"1m","time":{"from":"now-6h","to":"now"},"templating":{"list":[{"name":"source","label":"Prometheus","type":"datasource","query":"prometheus"}]},"panels":[{"id":1,"type":"timeseries","title":"Alerts that fire","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"count by (alertname, owner) (ALERTS{alertstate=\"firing\", source=\"plimsoll\", alertname=~\"ApiServerSlow|ApiServerErrors|ApiServerShedsLoad|WebhookBlocksRequests|EtcdSlow\"})","legendFormat":"{{alertname}} ({{owner}})"}]},{"id":2,"type":"timeseries","title":"Latency, 99th percentile","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"s","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"histogram_quantile(0.99, sum by (le, verb) (rate(apiserver_request_sli_duration_seconds_bucket{verb=~\"GET|POST|PUT|PATCH|APPLY|DELETE\", subresource!~\"log|exec|attach|portforward|proxy\"}[5m])))","legendFormat":"{{verb}}"}]},{"id":3,"type":"timeseries","title":"Requests","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"reqps","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (code) (rate(apiserver_request_total[5m]))","legendFormat":"{{code}}"}]},{"id":4,"type":"timeseries","title":"etcd''s latency, 99th percentile","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"s","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"histogram_quantile(0.99, sum by (le, operation) (rate(etcd_request_duration_seconds_bucket{operation=~\"get|create|update|delete\"}[5m])))","legendFormat":"{{operation}}"}]},{"id":5,"type":"timeseries","title":"Requests in flight","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":16,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (request_kind) (apiserver_current_inflight_requests)","legendFormat":"{{request_kind}}"}]},{"id":6,"type":"timeseries","title":"Requests turned away","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":16,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"reqps","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (priority_level) (rate(apiserver_flowcontrol_rejected_requests_total[5m]))","legendFormat":"{{priority_level}}"}]},{"id":7,"type":"timeseries","title":"Refusals for want of a webhook","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":24,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"reqps","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (name) (rate(apiserver_admission_webhook_rejection_count{error_type=\"calling_webhook_error\"}[5m]))","legendFormat":"{{name}}"}]},{"id":8,"type":"timeseries","title":"Deprecated APIs in use","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":24,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"max by (group, version, resource) (apiserver_requested_deprecated_apis)","legendFormat":"{{resource}} {{group}}/{{version}}"}]}]}'
    plimsoll-autoscalers.json: '{"uid":"plimsoll-autoscalers","title":"Plimsoll / Autoscalers","tags":["plimsoll"],"schemaVersion":39,"editable":false,"refresh":"1m","time":{"from":"now-6h","to":"now"},"templating":{"list":[{"name":"source","label":"Prometheus","type":"datasource","query":"prometheus"}]},"panels":[{"id":1,"type":"timeseries","title":"Alerts that fire","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"count by (alertname, owner) (ALERTS{alertstate=\"firing\", source=\"plimsoll\", alertname=~\"AutoscalerAtItsLimit|AutoscalerCannotScale|NodesCannotBeAdded\"})","legendFormat":"{{alertname}} ({{owner}})"}]},{"id":2,"type":"timeseries","title":"Pods, as a share of the most allowed","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"percentunit","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"topk(10, max by (namespace, horizontalpodautoscaler) (kube_horizontalpodautoscaler_status_current_replicas) / max by (namespace, horizontalpodautoscaler) (kube_horizontalpodautoscaler_spec_max_replicas))","legendFormat":"{{namespace}}/{{horizontalpodautoscaler}}"}]},{"id":3,"type":"timeseries","title":"Decisions","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"reqps","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (action, error) (rate(horizontal_pod_autoscaler_controller_reconciliations_total[5m]))","legendFormat":"{{action}}, error {{error}}"}]},{"id":4,"type":"timeseries","title":"Pods that wait for a new node","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum(cluster_autoscaler_unschedulable_pods_count)","legendFormat":"pods"}]}]}'
    plimsoll-gateway.json: '{"uid":"plimsoll-gateway","title":"Plimsoll / Inference gateway","tags":["plimsoll"],"schemaVersion":39,"editable":false,"refresh":"1m","time":{"from":"now-6h","to":"now"},"templating":{"list":[{"name":"source","label":"Prometheus","type":"datasource","query":"prometheus"}]},"panels":[{"id":1,"type":"timeseries","title":"Alerts that fire","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"count by (alertname, owner) (ALERTS{alertstate=\"firing\", source=\"plimsoll\", alertname=~\"GatewayRequestsFail|GatewayRefusesCaller|GatewayBudgetsNotShared\"})","legendFormat":"{{alertname}} ({{owner}})"}]},{"id":2,"type":"timeseries","title":"Requests","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"reqps","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (decision, failure) (rate(plimsoll_gateway_requests_total[5m]))","legendFormat":"{{decision}} {{failure}}"}]},{"id":3,"type":"timeseries","title":"Tokens a second","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (caller, model) (rate(plimsoll_gateway_tokens_total[5m]))","legendFormat":"{{caller}} on {{model}}"}]},{"id":4,"type":"timeseries","title":"First byte, 99th percentile","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"s","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"histogram_quantile(0.99, sum by (le, namespace, model) (rate(plimsoll_gateway_first_byte_seconds_bucket[5m])))","legendFormat":"{{model}}"}]},{"id":5,"type":"timeseries","title":"Open requests","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":16,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (namespace, plimsoll_workload) (plimsoll_gateway_open_requests)","legendFormat":"{{namespace}}/{{plimsoll_workload}}"}]},{"id":6,"type":"timeseries","title":"Tool calls","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":16,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"reqps","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (caller, server, tool) (rate(plimsoll_gateway_tool_calls_total[5m]))","legendFormat":"{{caller}}: {{server}}/{{tool}}"}]}]}'
    plimsoll-gpus.json: '{"uid":"plimsoll-gpus","title":"Plimsoll / GPUs","tags":["plimsoll"],"schemaVersion":39,"editable":false,"refresh":"1m","time":{"from":"now-6h","to":"now"},"templating":{"list":[{"name":"source","label":"Prometheus","type":"datasource","query":"prometheus"}]},"panels":[{"id":1,"type":"timeseries","title":"Alerts that fire","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"count by (alertname, owner) (ALERTS{alertstate=\"firing\", source=\"plimsoll\", alertname=~\"GpuMemoryFails|GpuTooHot|GpuUseNotMetered\"})","legendFormat":"{{alertname}} ({{owner}})"}]},{"id":2,"type":"timeseries","title":"Devices held","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (class, claim_namespace) (max by (claim_uid, class, claim_namespace) (plimsoll_gpu_claim_devices))","legendFormat":"{{class}} in {{claim_namespace}}"}]},{"id":3,"type":"timeseries","title":"Cost an hour","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (cost_centre, currency) (max by (claim_uid, cost_centre, currency) (plimsoll_gpu_claim_cost_per_hour))","legendFormat":"{{cost_centre}} ({{currency}})"}]},{"id":4,"type":"timeseries","title":"Utilisation","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"percent","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"max by (Hostname, gpu) (DCGM_FI_DEV_GPU_UTIL)","legendFormat":"{{Hostname}} {{gpu}}"}]},{"id":5,"type":"timeseries","title":"Memory in use","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":16,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"bytes","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"max by (Hostname, gpu) (DCGM_FI_DEV_FB_USED) * 2^20","legendFormat":"{{Hostname}} {{gpu}}"}]},{"id":6,"type":"timeseries","title":"Temperature","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":16,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"celsius","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"max by (Hostname, gpu) (DCGM_FI_DEV_GPU_TEMP)","legendFormat":"{{Hostname}} {{gpu}}"}]}]}'
    plimsoll-ingress.json: '{"uid":"plimsoll-ingress","title":"Plimsoll / Ingress","tags":["plimsoll"],"schemaVersion":39,"editable":false,"refresh":"1m","time":{"from":"now-6h","to":"now"},"templating":{"list":[{"name":"source","label":"Prometheus","type":"datasource","query":"prometheus"}]},"panels":[{"id":1,"type":"timeseries","title":"Alerts that fire","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"count by (alertname, owner) (ALERTS{alertstate=\"firing\", source=\"plimsoll\", alertname=~\"IngressErrors\"})","legendFormat":"{{alertname}} ({{owner}})"}]},{"id":2,"type":"timeseries","title":"Server errors","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"percentunit","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"topk(10, route:plimsoll_ingress_errors:rate5m / route:plimsoll_ingress_answers:rate5m)","legendFormat":"{{namespace}} {{route}}"}]},{"id":3,"type":"timeseries","title":"The busiest routes","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"reqps","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"topk(10, route:plimsoll_ingress_answers:rate5m)","legendFormat":"{{namespace}} {{route}}"}]}]}'
    plimsoll-monitoring.json: '{"uid":"plimsoll-monitoring","title":"Plimsoll / Monitoring itself","tags":["plimsoll"],"schemaVersion":39,"editable":false,"refresh":"1m","time":{"from":"now-6h","to":"now"},"templating":{"list":[{"name":"source","label":"Prometheus","type":"datasource","query":"prometheus"}]},"panels":[{"id":1,"type":"timeseries","title":"Alerts that fire","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"count by (alertname, owner) (ALERTS{alertstate=\"firing\", source=\"plimsoll\", alertname=~\"WorkloadNotScraped|ApiServerNotScraped|SchedulerNotScraped|KubeletsNotScraped|WholeNodesNotScraped|KubeStateNotScraped|LogsHeldUp\"})","legendFormat":"{{alertname}} ({{owner}})"}]},{"id":2,"type":"timeseries","title":"Workloads that are scraped","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"min by (namespace, plimsoll_workload) (up{plimsoll_workload!=\"\"})","legendFormat":"{{namespace}}/{{plimsoll_workload}}"}]},{"id":3,"type":"timeseries","title":"Log lines delivered","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"reqps","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (name) (rate(fluentbit_output_proc_records_total{plimsoll_workload!=\"\"}[5m]))","legendFormat":"{{name}}"}]}]}'
    plimsoll-qdrant.json: '{"uid":"plimsoll-qdrant","title":"Plimsoll / Qdrant","tags":["plimsoll"],"schemaVersion":39,"editable":false,"refresh":"1m","time":{"from":"now-6h","to":"now"},"templating":{"list":[{"name":"source","label":"Prometheus","type":"datasource","query":"prometheus"}]},"panels":[{"id":1,"type":"timeseries","title":"Alerts that fire","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"count by (alertname, owner) (ALERTS{alertstate=\"firing\", source=\"plimsoll\", alertname=~\"VectorReplicasDead|VectorConsensusStuck|VectorStoreInRecovery|VectorBackupLate\"})","legendFormat":"{{alertname}} ({{owner}})"}]},{"id":2,"type":"timeseries","title":"Peers","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"min by (namespace, plimsoll_workload) (cluster_peers_total{plimsoll_workload!=\"\"})","legendFormat":"{{namespace}}/{{plimsoll_workload}}"}]},{"id":3,"type":"timeseries","title":"Active replicas of the weakest shard","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"min by (namespace, plimsoll_workload) (collection_active_replicas_min{plimsoll_workload!=\"\"})","legendFormat":"{{namespace}}/{{plimsoll_workload}}"}]},{"id":4,"type":"timeseries","title":"Dead replicas","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"max by (namespace, plimsoll_workload) (collection_dead_replicas{plimsoll_workload!=\"\"})","legendFormat":"{{namespace}}/{{plimsoll_workload}}"}]},{"id":5,"type":"timeseries","title":"Memory of the largest peer","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":16,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"bytes","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"max by (namespace, plimsoll_workload) (memory_resident_bytes{plimsoll_workload!=\"\"})","legendFormat":"{{namespace}}/{{plimsoll_workload}}"}]}]}'
    plimsoll-saturation.json: '{"uid":"plimsoll-saturation","title":"Plimsoll / Saturation","tags":["plimsoll"],"schemaVersion":39,"editable":false,"refresh":"1m","time":{"from":"now-6h","to":"now"},"templating":{"list":[{"name":"source","label":"Prometheus","type":"datasource","query":"prometheus"}]},"panels":[{"id":1,"type":"timeseries","title":"Alerts that fire","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"count by (alertname, owner) (ALERTS{alertstate=\"firing\", source=\"plimsoll\", alertname=~\"ClusterNearlyFull|NodeUnderPressure|QuotaNearlyUsed\"})","legendFormat":"{{alertname}} ({{owner}})"}]},{"id":2,"type":"timeseries","title":"Share of the nodes that is requested","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"percentunit","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (resource) (max by (namespace, pod, container, node, resource) (kube_pod_container_resource_requests{resource=~\"cpu|memory\", node!=\"\"}) * on (namespace, pod) group_left () max by (namespace, pod) (kube_pod_status_phase{phase=~\"Pending|Running\"} == 1)) / sum by (resource) (max by (node, resource) (kube_node_status_allocatable))","legendFormat":"{{resource}}"}]},{"id":3,"type":"timeseries","title":"Nodes under pressure","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (condition) (max by (node, condition) (kube_node_status_condition{condition=~\".+Pressure\", status=\"true\"}))","legendFormat":"{{condition}}"}]},{"id":4,"type":"timeseries","title":"The fullest quotas","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"percentunit","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"topk(10, max by (namespace, resourcequota, resource) (kube_resourcequota{type=\"used\"}) / (max by (namespace, resourcequota, resource) (kube_resourcequota{type=\"hard\"}) > 0))","legendFormat":"{{namespace}} {{resource}}"}]},{"id":5,"type":"timeseries","title":"CPU that nodes use, in cores","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":16,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"topk(10, sum by (instance) (rate(container_cpu_usage_seconds_total{id=\"/\"}[5m])))","legendFormat":"{{instance}}"}]},{"id":6,"type":"timeseries","title":"Memory that nodes use","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":16,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"bytes","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"topk(10, max by (instance) (container_memory_working_set_bytes{id=\"/\"}))","legendFormat":"{{instance}}"}]}]}'
    plimsoll-scheduler.json: '{"uid":"plimsoll-scheduler","title":"Plimsoll / Scheduler","tags":["plimsoll"],"schemaVersion":39,"editable":false,"refresh":"1m","time":{"from":"now-6h","to":"now"},"templating":{"list":[{"name":"source","label":"Prometheus","type":"datasource","query":"prometheus"}]},"panels":[{"id":1,"type":"timeseries","title":"Alerts that fire","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"count by (alertname, owner) (ALERTS{alertstate=\"firing\", source=\"plimsoll\", alertname=~\"PodsCannotBeScheduled|SchedulerFallsBehind\"})","legendFormat":"{{alertname}} ({{owner}})"}]},{"id":2,"type":"timeseries","title":"Pods that wait","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (queue) (scheduler_pending_pods)","legendFormat":"{{queue}}"}]},{"id":3,"type":"timeseries","title":"Attempts","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"reqps","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (result) (rate(scheduler_schedule_attempts_total[5m]))","legendFormat":"{{result}}"}]},{"id":4,"type":"timeseries","title":"An attempt''s time, 99th percentile","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"s","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"histogram_quantile(0.99, sum by (le, result) (rate(scheduler_scheduling_attempt_duration_seconds_bucket[5m])))","legendFormat":"{{result}}"}]}]}'
    plimsoll-signer.json: '{"uid":"plimsoll-signer","title":"Plimsoll / Pod certificates","tags":["plimsoll"],"schemaVersion":39,"editable":false,"refresh":"1m","time":{"from":"now-6h","to":"now"},"templating":{"list":[{"name":"source","label":"Prometheus","type":"datasource","query":"prometheus"}]},"panels":[{"id":1,"type":"timeseries","title":"Alerts that fire","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"count by (alertname, owner) (ALERTS{alertstate=\"firing\", source=\"plimsoll\", alertname=~\"CertificatesWait|CertificatesDenied|AuthorityDown|AuthorityExpires\"})","legendFormat":"{{alertname}} ({{owner}})"}]},{"id":2,"type":"timeseries","title":"Certificates issued","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"reqps","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (authority) (rate(plimsoll_signer_certificates_issued_total[5m]))","legendFormat":"{{authority}}"}]},{"id":3,"type":"timeseries","title":"Requests that wait","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"max by (reason) (plimsoll_signer_requests_pending)","legendFormat":"{{reason}}"}]},{"id":4,"type":"timeseries","title":"Wait for a certificate, 99th percentile","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"s","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"histogram_quantile(0.99, sum by (le) (rate(plimsoll_signer_request_wait_seconds_bucket[5m])))","legendFormat":"wait"}]},{"id":5,"type":"timeseries","title":"Until each authority expires","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":16,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"s","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"min by (namespace, authority) (plimsoll_signer_issuer_expiry_timestamp_seconds) - time()","legendFormat":"{{authority}}"}]}]}'
    plimsoll-storage.json: '{"uid":"plimsoll-storage","title":"Plimsoll / Storage","tags":["plimsoll"],"schemaVersion":39,"editable":false,"refresh":"1m","time":{"from":"now-6h","to":"now"},"templating":{"list":[{"name":"source","label":"Prometheus","type":"datasource","query":"prometheus"}]},"panels":[{"id":1,"type":"timeseries","title":"Alerts that fire","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"count by (alertname, owner) (ALERTS{alertstate=\"firing\", source=\"plimsoll\", alertname=~\"StorageOperationsSlow|StorageOperationsFail|NodeWaitsForDisks|VolumeNearlyFull\"})","legendFormat":"{{alertname}} ({{owner}})"}]},{"id":2,"type":"timeseries","title":"Attaching and mounting, 99th percentile","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"s","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"histogram_quantile(0.99, sum by (le, volume_plugin, operation_name) (rate(storage_operation_duration_seconds_bucket{volume_plugin!~\"kubernetes.io/(configmap|secret|projected|downward-api|empty-dir|host-path)\"}[5m])))","legendFormat":"{{operation_name}} {{volume_plugin}}"}]},{"id":3,"type":"timeseries","title":"Operations that fail","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"reqps","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (volume_plugin, operation_name) (rate(storage_operation_duration_seconds_count{volume_plugin!~\"kubernetes.io/(configmap|secret|projected|downward-api|empty-dir|host-path)\", status!=\"success\"}[5m]))","legendFormat":"{{operation_name}} {{volume_plugin}}"}]},{"id":4,"type":"timeseries","title":"Time in which all work waits for disks","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"percentunit","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"topk(10, max by (instance) (rate(container_pressure_io_stalled_seconds_total{id=\"/\"}[5m])))","legendFormat":"{{instance}}"}]},{"id":5,"type":"timeseries","title":"The fullest volumes","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":16,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"percentunit","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"topk(10, 1 - max by (namespace, persistentvolumeclaim) (kubelet_volume_stats_available_bytes) / max by (namespace, persistentvolumeclaim) (kubelet_volume_stats_capacity_bytes))","legendFormat":"{{namespace}}/{{persistentvolumeclaim}}"}]}]}'
    plimsoll-vllm.json: '{"uid":"plimsoll-vllm","title":"Plimsoll / vLLM","tags":["plimsoll"],"schemaVersion":39,"editable":false,"refresh":"1m","time":{"from":"now-6h","to":"now"},"templating":{"list":[{"name":"source","label":"Prometheus","type":"datasource","query":"prometheus"}]},"panels":[{"id":1,"type":"timeseries","title":"Alerts that fire","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"count by (alertname, owner) (ALERTS{alertstate=\"firing\", source=\"plimsoll\", alertname=~\"ModelHangs|ModelOverloaded|ModelSlow\"})","legendFormat":"{{alertname}} ({{owner}})"}]},{"id":2,"type":"timeseries","title":"Requests that run","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":0,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (namespace, model_name) (vllm:num_requests_running)","legendFormat":"{{model_name}}"}]},{"id":3,"type":"timeseries","title":"Requests that wait","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (namespace, model_name) (vllm:num_requests_waiting)","legendFormat":"{{model_name}}"}]},{"id":4,"type":"timeseries","title":"Cache in use","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":8,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"percentunit","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"max by (namespace, model_name) (vllm:kv_cache_usage_perc)","legendFormat":"{{model_name}}"}]},{"id":5,"type":"timeseries","title":"First token, 99th percentile","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":0,"y":16,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"s","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"histogram_quantile(0.99, sum by (le, namespace, model_name) (rate(vllm:time_to_first_token_seconds_bucket[5m])))","legendFormat":"{{model_name}}"}]},{"id":6,"type":"timeseries","title":"Tokens made a second","datasource":{"type":"prometheus","uid":"${source}"},"gridPos":{"x":12,"y":16,"w":12,"h":8},"fieldConfig":{"defaults":{"unit":"short","min":0},"overrides":[]},"targets":[{"refId":"A","datasource":{"type":"prometheus","uid":"${source}"},"expr":"sum by (namespace, model_name) (rate(vllm:generation_tokens_total[5m]))","legendFormat":"{{model_name}}"}]}]}'
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      dashboards: platform
      example.com/programme: payments
    namespace: monitoring
---
resource: kubernetes:core/v1:ConfigMap it-logs
parent: plimsoll:index:Observability it
replaceOnChanges:
  - data
  - stringData
after:
  - ConfigMapPatch it-logs-claim-guard
  - Namespace it-logs
  - NetworkPolicy it-logs
inputs:
  apiVersion: v1
  data:
    ca.crt: |
      -----BEGIN CERTIFICATE-----
      MIIBAjCBtaADAgECAhQxDtjGhnonPthMN7iXVbrCPJHDKDAFBgMrZXAwFzEVMBMG
      A1UEAwwMUm9vdCB0byAyMDM2MB4XDTI2MTIyNTA4MzgyOVoXDTM2MDYzMDA4Mzgy
      OVowFzEVMBMGA1UEAwwMUm9vdCB0byAyMDM2MCowBQYDK2VwAyEAAfsSP9sbL3Cr
      Mde4YCNVQLNXv7PXjc5RPCV3g5icUo6jEzARMA8GA1UdEwEB/wQFMAMBAf8wBQYD
      K2VwA0EARWPgyvux5TmaeIjERjjnFv0Z1dgnW6uPB6WI2mDdQir8u+wMGAST+P+0
      pjR0FvSOCgYhMUuz/R+zJpJiE9yrCw==
      -----END CERTIFICATE-----
    fluent-bit.yaml: |
      service:
        flush: 1
        log_level: warn
        http_server: true
        http_port: 2020
        storage.path: /var/lib/plimsoll-logs/queue
        storage.max_chunks_up: 32
      parsers:
        - name: api-audit
          format: json
          time_key: stageTimestamp
          time_format: '%Y-%m-%dT%H:%M:%S.%L%z'
          time_keep: true
      pipeline:
        inputs:
          - name: systemd
            tag: journal
            db: /var/lib/plimsoll-logs/journal.db
            storage.type: filesystem
            path: /var/log/journal
          - name: systemd
            tag: journal
            db: /var/lib/plimsoll-logs/volatile-journal.db
            storage.type: filesystem
            path: /run/log/journal
          - name: tail
            tag: host-audit
            db: /var/lib/plimsoll-logs/host-audit.db
            storage.type: filesystem
            path: /var/log/audit/audit.log
            read_from_head: true
            buffer_max_size: 8M
            skip_long_lines: true
            refresh_interval: 5
          - name: tail
            tag: api-audit
            db: /var/lib/plimsoll-logs/api-audit.db
            storage.type: filesystem
            path: /var/log/kubernetes/audit/audit.log
            read_from_head: true
            buffer_max_size: 8M
            skip_long_lines: true
            refresh_interval: 5
            parser: api-audit
        filters:
          - name: modify
            match: '*'
            set:
              - plimsoll_owner platform
              - plimsoll_service container-platform
          - name: modify
            match: api-audit
            condition: Key_value_equals $objectRef['namespace'] payments
            set:
              - plimsoll_owner payments-engineering
              - plimsoll_service card-payments
        outputs:
          - name: loki
            alias: journal
            match: journal
            host: loki.example.com
            port: 443
            uri: /loki/api/v1/push
            tls: true
            tls.verify: true
            tls.verify_hostname: true
            tls.ca_file: /etc/shipper/ca.crt
            tenant_id: bank
            http_user: shipper
            http_passwd: ${LOKI_PASSWORD}
            labels: source=plimsoll,log=journal,node=${NODE_NAME},cluster=prod,owner=$plimsoll_owner,business_service=$plimsoll_service
            remove_keys: plimsoll_owner,plimsoll_service
            drop_single_key: raw
            retry_limit: no_limits
            storage.total_limit_size: 1G
          - name: loki
            alias: host-audit
            match: host-audit
            host: loki.example.com
            port: 443
            uri: /loki/api/v1/push
            tls: true
            tls.verify: true
            tls.verify_hostname: true
            tls.ca_file: /etc/shipper/ca.crt
            tenant_id: bank
            http_user: shipper
            http_passwd: ${LOKI_PASSWORD}
            labels: source=plimsoll,log=host-audit,node=${NODE_NAME},cluster=prod,owner=$plimsoll_owner,business_service=$plimsoll_service
            remove_keys: plimsoll_owner,plimsoll_service
            drop_single_key: raw
            retry_limit: no_limits
            storage.total_limit_size: 1G
          - name: loki
            alias: api-audit
            match: api-audit
            host: loki.example.com
            port: 443
            uri: /loki/api/v1/push
            tls: true
            tls.verify: true
            tls.verify_hostname: true
            tls.ca_file: /etc/shipper/ca.crt
            tenant_id: bank
            http_user: shipper
            http_passwd: ${LOKI_PASSWORD}
            labels: source=plimsoll,log=api-audit,node=${NODE_NAME},cluster=prod,owner=$plimsoll_owner,business_service=$plimsoll_service
            remove_keys: plimsoll_owner,plimsoll_service
            drop_single_key: raw
            retry_limit: no_limits
            storage.total_limit_size: 1G
  immutable: true
  kind: ConfigMap
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
      plimsoll/workload: it-logs
    namespace: node-logs
---
resource: kubernetes:core/v1:ConfigMapPatch it-logs-claim-guard
parent: plimsoll:index:Observability it
after:
  - MutatingAdmissionPolicyBindingPatch it-logs-claim-guard
  - Namespace it-logs
  - NetworkPolicy it-logs
  - ValidatingAdmissionPolicyBindingPatch it-logs-claim-guard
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
    namespace: node-logs
---
resource: kubernetes:core/v1:Namespace it-logs
parent: plimsoll:index:Observability it
after: []
inputs:
  apiVersion: v1
  kind: Namespace
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
      plimsoll/business-service: container-platform
      plimsoll/criticality: important
      plimsoll/data-classification: confidential
      plimsoll/guards-volume-claims: 'true'
      plimsoll/owner: platform
      pod-security.kubernetes.io/enforce: privileged
    name: node-logs
---
resource: kubernetes:core/v1:Secret it-logs
parent: plimsoll:index:Observability it
replaceOnChanges:
  - data
  - stringData
additionalSecretOutputs:
  - data
  - stringData
after:
  - ConfigMapPatch it-logs-claim-guard
  - Namespace it-logs
  - NetworkPolicy it-logs
inputs:
  apiVersion: v1
  immutable: true
  kind: Secret
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
      plimsoll/workload: it-logs
    namespace: node-logs
  stringData:
    $secret:
      password: a-password-for-loki
---
resource: kubernetes:core/v1:Secret it-tickets
parent: plimsoll:index:Observability it
replaceOnChanges:
  - stringData
additionalSecretOutputs:
  - data
  - stringData
after: []
inputs:
  apiVersion: v1
  immutable: true
  kind: Secret
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    namespace: monitoring
  stringData:
    $secret:
      token: a-token-for-tickets
      url: https://tickets.example.com/hook
---
resource: kubernetes:core/v1:Service it-controller-manager
parent: plimsoll:index:Observability it
after: []
inputs:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-controller-manager
      example.com/programme: payments
    name: it-controller-manager
    namespace: kube-system
  spec:
    clusterIP: None
    ports:
      - name: https
        port: 10257
    selector:
      component: kube-controller-manager
---
resource: kubernetes:core/v1:Service it-scheduler
parent: plimsoll:index:Observability it
after: []
inputs:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      app.kubernetes.io/name: it-scheduler
      example.com/programme: payments
    name: it-scheduler
    namespace: kube-system
  spec:
    clusterIP: None
    ports:
      - name: https
        port: 10259
    selector:
      component: kube-scheduler
---
resource: kubernetes:monitoring.coreos.com/v1:PodMonitor it
parent: plimsoll:index:Observability it
after: []
inputs:
  apiVersion: monitoring.coreos.com/v1
  kind: PodMonitor
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
      release: monitoring
    name: it
    namespace: monitoring
  spec:
    jobLabel: plimsoll/workload
    namespaceSelector:
      matchNames:
        - payments
    podMetricsEndpoints:
      - interval: 30s
        path: /metrics
        port: metrics
    podTargetLabels:
      - plimsoll/workload
    scrapeClassicHistograms: true
    scrapeNativeHistograms: true
    scrapeProtocols:
      - PrometheusProto
      - OpenMetricsText1.0.0
      - PrometheusText0.0.4
    selector:
      matchExpressions:
        - key: plimsoll/workload
          operator: Exists
---
resource: kubernetes:monitoring.coreos.com/v1:PodMonitor it-logs
parent: plimsoll:index:Observability it
after: []
inputs:
  apiVersion: monitoring.coreos.com/v1
  kind: PodMonitor
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
      release: monitoring
    name: it-logs
    namespace: monitoring
  spec:
    jobLabel: plimsoll/workload
    namespaceSelector:
      matchNames:
        - node-logs
    podMetricsEndpoints:
      - interval: 30s
        path: /api/v2/metrics/prometheus
        port: metrics
    podTargetLabels:
      - plimsoll/workload
    scrapeClassicHistograms: true
    scrapeNativeHistograms: true
    scrapeProtocols:
      - PrometheusProto
      - OpenMetricsText1.0.0
      - PrometheusText0.0.4
    selector:
      matchExpressions:
        - key: plimsoll/workload
          operator: Exists
---
resource: kubernetes:monitoring.coreos.com/v1:PrometheusRule it
parent: plimsoll:index:Observability it
after: []
inputs:
  apiVersion: monitoring.coreos.com/v1
  kind: PrometheusRule
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
      release: monitoring
    name: it
    namespace: monitoring
  spec:
    groups:
      - name: plimsoll-owners
        rules:
          - expr: vector(1)
            labels:
              business_service: card-payments
              namespace: payments
              owner: payments-engineering
            record: namespace:plimsoll_stated_owner:info
          - expr: |-
              topk by (namespace) (1, group by (namespace, owner, business_service) (namespace:plimsoll_stated_owner:info or on (namespace) label_replace(label_replace(
                kube_namespace_labels{label_plimsoll_owner!=""}, "owner", "$1", "label_plimsoll_owner", "(.+)"
              ), "business_service", "$1", "label_plimsoll_business_service", "(.+)")))
            record: namespace:plimsoll_owner:info
      - name: plimsoll-api-server
        rules:
          - alert: ApiServerSlow
            annotations:
              description: Look at etcd's latency, and at the control plane's CPU and memory.
              summary: The slowest 1% of {{ $labels.verb }} requests take over a second.
            expr: |-
              (histogram_quantile(0.99, sum by (le, verb) (rate(apiserver_request_sli_duration_seconds_bucket{verb=~"GET|POST|PUT|PATCH|APPLY|DELETE", subresource!~"log|exec|attach|portforward|proxy"}[5m]))) > 1) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (histogram_quantile(0.99, sum by (le, verb) (rate(apiserver_request_sli_duration_seconds_bucket{verb=~"GET|POST|PUT|PATCH|APPLY|DELETE", subresource!~"log|exec|attach|portforward|proxy"}[5m]))) > 1)
            for: 10m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: ApiServerErrors
            annotations:
              description: Read its log, and look for an aggregated API or a webhook that is down.
              summary: Over 5% of requests to the API server fail.
            expr: |-
              (sum by () (rate(apiserver_request_total{code=~"5.."}[5m])) / sum by () (rate(apiserver_request_total[5m])) > 0.05) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (sum by () (rate(apiserver_request_total{code=~"5.."}[5m])) / sum by () (rate(apiserver_request_total[5m])) > 0.05)
            for: 5m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: critical
              source: plimsoll
          - alert: ApiServerShedsLoad
            annotations:
              description: Find the busiest client in the audit log.
              summary: The API server turns away requests at the priority level {{ $labels.priority_level }}.
            expr: |-
              (sum by (priority_level) (rate(apiserver_flowcontrol_rejected_requests_total[5m])) > 1) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (sum by (priority_level) (rate(apiserver_flowcontrol_rejected_requests_total[5m])) > 1)
            for: 10m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: WebhookBlocksRequests
            annotations:
              description: Restore its pods. Until then, a drain may not finish.
              summary: The webhook {{ $labels.name }} does not answer, and fails closed.
            expr: |-
              (sum by (name) (rate(apiserver_admission_webhook_rejection_count{error_type="calling_webhook_error"}[5m])) > 0) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (sum by (name) (rate(apiserver_admission_webhook_rejection_count{error_type="calling_webhook_error"}[5m])) > 0)
            for: 10m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: critical
              source: plimsoll
          - alert: EtcdSlow
            annotations:
              description: Look at the latency of etcd's disks, and of the network between its members.
              summary: The slowest 1% of {{ $labels.operation }} calls to etcd take over half a second.
            expr: |-
              (histogram_quantile(0.99, sum by (le, operation) (rate(etcd_request_duration_seconds_bucket{operation=~"get|create|update|delete"}[5m]))) > 0.5) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (histogram_quantile(0.99, sum by (le, operation) (rate(etcd_request_duration_seconds_bucket{operation=~"get|create|update|delete"}[5m]))) > 0.5)
            for: 10m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
      - name: plimsoll-scheduler
        rules:
          - alert: PodsCannotBeScheduled
            annotations:
              description: Their FailedScheduling events say why.
              summary: Pods have found no node for half an hour.
            expr: |-
              (sum(max_over_time(scheduler_pending_pods{queue="unschedulable"}[2m])) > 0) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (sum(max_over_time(scheduler_pending_pods{queue="unschedulable"}[2m])) > 0)
            for: 30m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: SchedulerFallsBehind
            annotations:
              description: Look at its CPU, and for a controller that makes pods in a loop.
              summary: Over 100 pods wait for the scheduler to look at them.
            expr: |-
              (sum(scheduler_pending_pods{queue="active"}) > 100) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (sum(scheduler_pending_pods{queue="active"}) > 100)
            for: 10m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
      - name: plimsoll-saturation
        rules:
          - alert: ClusterNearlyFull
            annotations:
              description: Add nodes. The pods of one that is drained may have nowhere to go.
              summary: Pods request over 90% of the nodes' {{ $labels.resource }}.
            expr: |-
              (sum by (resource) (max by (namespace, pod, container, node, resource) (kube_pod_container_resource_requests{resource=~"cpu|memory", node!=""}) * on (namespace, pod) group_left () max by (namespace, pod) (kube_pod_status_phase{phase=~"Pending|Running"} == 1)) / sum by (resource) (max by (node, resource) (kube_node_status_allocatable)) > 0.9) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (sum by (resource) (max by (namespace, pod, container, node, resource) (kube_pod_container_resource_requests{resource=~"cpu|memory", node!=""}) * on (namespace, pod) group_left () max by (namespace, pod) (kube_pod_status_phase{phase=~"Pending|Running"} == 1)) / sum by (resource) (max by (node, resource) (kube_node_status_allocatable)) > 0.9)
            for: 15m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: NodeUnderPressure
            annotations:
              description: Free what it lacks, or drain it.
              summary: '{{ $labels.node }} has {{ $labels.condition }}, and evicts pods.'
            expr: |-
              (max by (node, condition) (kube_node_status_condition{condition=~".+Pressure", status="true"}) == 1) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (max by (node, condition) (kube_node_status_condition{condition=~".+Pressure", status="true"}) == 1)
            for: 5m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: critical
              source: plimsoll
          - alert: QuotaNearlyUsed
            annotations:
              description: Raise the quota. A rollout may not find room for its spare pod.
              summary: '{{ $labels.namespace }} has used over 90% of its quota of {{ $labels.resource }}.'
            expr: |-
              ((max by (namespace, resourcequota, resource) (kube_resourcequota{type="used"}) / (max by (namespace, resourcequota, resource) (kube_resourcequota{type="hard"}) > 0)) > 0.9 and on (resource) kube_resourcequota{resource=~"pods|(requests|limits)[.](cpu|memory|storage)"}) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) ((max by (namespace, resourcequota, resource) (kube_resourcequota{type="used"}) / (max by (namespace, resourcequota, resource) (kube_resourcequota{type="hard"}) > 0)) > 0.9 and on (resource) kube_resourcequota{resource=~"pods|(requests|limits)[.](cpu|memory|storage)"})
            for: 30m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
      - name: plimsoll-autoscalers
        rules:
          - alert: AutoscalerAtItsLimit
            annotations:
              description: Raise maxReplicas, or find what makes the load.
              summary: '{{ $labels.namespace }}/{{ $labels.horizontalpodautoscaler }} runs as many pods as it may.'
            expr: |-
              (max by (namespace, horizontalpodautoscaler) (kube_horizontalpodautoscaler_status_current_replicas) >= max by (namespace, horizontalpodautoscaler) (kube_horizontalpodautoscaler_spec_max_replicas) > max by (namespace, horizontalpodautoscaler) (kube_horizontalpodautoscaler_spec_min_replicas)) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (max by (namespace, horizontalpodautoscaler) (kube_horizontalpodautoscaler_status_current_replicas) >= max by (namespace, horizontalpodautoscaler) (kube_horizontalpodautoscaler_spec_max_replicas) > max by (namespace, horizontalpodautoscaler) (kube_horizontalpodautoscaler_spec_min_replicas))
            for: 15m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: AutoscalerCannotScale
            annotations:
              description: Its conditions say why. Most often the metrics API is down.
              summary: '{{ $labels.namespace }}/{{ $labels.horizontalpodautoscaler }} cannot scale.'
            expr: |-
              (max by (namespace, horizontalpodautoscaler) (kube_horizontalpodautoscaler_status_condition{condition=~"ScalingActive|AbleToScale", status="false"}) == 1 and max by (namespace, horizontalpodautoscaler) (kube_horizontalpodautoscaler_status_current_replicas) > 0) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (max by (namespace, horizontalpodautoscaler) (kube_horizontalpodautoscaler_status_condition{condition=~"ScalingActive|AbleToScale", status="false"}) == 1 and max by (namespace, horizontalpodautoscaler) (kube_horizontalpodautoscaler_status_current_replicas) > 0)
            for: 15m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: NodesCannotBeAdded
            annotations:
              description: Look at the provider's quota, and at whether new nodes can join.
              summary: 'The cluster autoscaler failed to add a node: {{ $labels.reason }}.'
            expr: |-
              (sum by (reason) (increase(cluster_autoscaler_failed_scale_ups_total[15m]) > 0 or (cluster_autoscaler_failed_scale_ups_total > 0 unless cluster_autoscaler_failed_scale_ups_total offset 15m))) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (sum by (reason) (increase(cluster_autoscaler_failed_scale_ups_total[15m]) > 0 or (cluster_autoscaler_failed_scale_ups_total > 0 unless cluster_autoscaler_failed_scale_ups_total offset 15m)))
            for: 1m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
      - name: plimsoll-ingress
        rules:
          - expr: |-
              sum by (namespace, route) (label_replace(label_replace(rate(nginx_ingress_controller_requests{ingress!=""}[5m]), "route", "$1", "ingress", "(.+)"), "namespace", "$1", "exported_namespace", "(.+)"))
              or sum by (route) (label_replace(rate(traefik_service_requests_total{exported_service!=""}[5m]), "route", "$1", "exported_service", "(.+)"))
              or sum by (route) (label_replace(rate(traefik_service_requests_total{service!="", exported_service=""}[5m]), "route", "$1", "service", "(.+)"))
              or sum by (route) (label_replace(rate(haproxy_backend_http_responses_total{proxy!=""}[5m]), "route", "$1", "proxy", "(.+)"))
              or sum by (route) (label_replace(rate(envoy_cluster_upstream_rq_xx{envoy_cluster_name!=""}[5m]), "route", "$1", "envoy_cluster_name", "(.+)"))
            record: route:plimsoll_ingress_answers:rate5m
          - expr: |-
              sum by (namespace, route) (label_replace(label_replace(rate(nginx_ingress_controller_requests{ingress!="", status=~"5.."}[5m]), "route", "$1", "ingress", "(.+)"), "namespace", "$1", "exported_namespace", "(.+)"))
              or sum by (route) (label_replace(rate(traefik_service_requests_total{exported_service!="", code=~"5.."}[5m]), "route", "$1", "exported_service", "(.+)"))
              or sum by (route) (label_replace(rate(traefik_service_requests_total{service!="", exported_service="", code=~"5.."}[5m]), "route", "$1", "service", "(.+)"))
              or sum by (route) (label_replace(rate(haproxy_backend_http_responses_total{proxy!="", code="5xx"}[5m]), "route", "$1", "proxy", "(.+)"))
              or sum by (route) (label_replace(rate(envoy_cluster_upstream_rq_xx{envoy_cluster_name!="", envoy_response_code_class="5"}[5m]), "route", "$1", "envoy_cluster_name", "(.+)"))
            record: route:plimsoll_ingress_errors:rate5m
          - alert: IngressErrors
            annotations:
              description: See whether its pods are ready, and what last changed.
              summary: Over 5% of the answers for {{ $labels.route }} are server errors.
            expr: |-
              (route:plimsoll_ingress_errors:rate5m / (route:plimsoll_ingress_answers:rate5m > 0.1) > 0.05) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (route:plimsoll_ingress_errors:rate5m / (route:plimsoll_ingress_answers:rate5m > 0.1) > 0.05)
            for: 5m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: critical
              source: plimsoll
      - name: plimsoll-storage
        rules:
          - alert: StorageOperationsSlow
            annotations:
              description: Look at the CSI driver and its storage. Each drain waits for these.
              summary: The slowest 1% of {{ $labels.operation_name }} on {{ $labels.volume_plugin }} take over a minute.
            expr: |-
              (histogram_quantile(0.99, sum by (le, volume_plugin, operation_name) (rate(storage_operation_duration_seconds_bucket{volume_plugin!~"kubernetes.io/(configmap|secret|projected|downward-api|empty-dir|host-path)"}[5m]))) > 60) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (histogram_quantile(0.99, sum by (le, volume_plugin, operation_name) (rate(storage_operation_duration_seconds_bucket{volume_plugin!~"kubernetes.io/(configmap|secret|projected|downward-api|empty-dir|host-path)"}[5m]))) > 60)
            for: 10m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: StorageOperationsFail
            annotations:
              description: The pods' FailedMount and FailedAttachVolume events say why.
              summary: '{{ $labels.operation_name }} keeps failing on {{ $labels.volume_plugin }}.'
            expr: |-
              (sum by (volume_plugin, operation_name) (rate(storage_operation_duration_seconds_count{volume_plugin!~"kubernetes.io/(configmap|secret|projected|downward-api|empty-dir|host-path)", status!="success"}[5m])) > 0) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (sum by (volume_plugin, operation_name) (rate(storage_operation_duration_seconds_count{volume_plugin!~"kubernetes.io/(configmap|secret|projected|downward-api|empty-dir|host-path)", status!="success"}[5m])) > 0)
            for: 15m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: NodeWaitsForDisks
            annotations:
              description: Find the pod that reads or writes most, or give the node faster disks.
              summary: All work on {{ $labels.instance }} waits for disks over 20% of the time.
            expr: |-
              (max by (instance) (rate(container_pressure_io_stalled_seconds_total{id="/"}[5m])) > 0.2) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (max by (instance) (rate(container_pressure_io_stalled_seconds_total{id="/"}[5m])) > 0.2)
            for: 15m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: VolumeNearlyFull
            annotations:
              description: Enlarge the claim, or delete data.
              summary: '{{ $labels.namespace }}/{{ $labels.persistentvolumeclaim }} is over 90% full.'
            expr: |-
              (1 - max by (namespace, persistentvolumeclaim) (kubelet_volume_stats_available_bytes) / max by (namespace, persistentvolumeclaim) (kubelet_volume_stats_capacity_bytes) > 0.9) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (1 - max by (namespace, persistentvolumeclaim) (kubelet_volume_stats_available_bytes) / max by (namespace, persistentvolumeclaim) (kubelet_volume_stats_capacity_bytes) > 0.9)
            for: 10m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: critical
              source: plimsoll
      - name: plimsoll-signer
        rules:
          - alert: CertificatesWait
            annotations:
              description: Read the signer's log. No new pod with an identity starts meanwhile.
              summary: A pod has waited over two minutes for its certificate.
            expr: |-
              (max by (namespace) (plimsoll_signer_oldest_pending_seconds) > 120) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (max by (namespace) (plimsoll_signer_oldest_pending_seconds) > 120)
            for: 2m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: critical
              source: plimsoll
          - alert: CertificatesDenied
            annotations:
              description: The pod's events say what to change. It must then be made again.
              summary: 'The signer denied a pod its certificate: {{ $labels.reason }}.'
            expr: |-
              (sum by (namespace, reason) (increase(plimsoll_signer_requests_denied_total[15m]) > 0 or (plimsoll_signer_requests_denied_total > 0 unless plimsoll_signer_requests_denied_total offset 15m))) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (sum by (namespace, reason) (increase(plimsoll_signer_requests_denied_total[15m]) > 0 or (plimsoll_signer_requests_denied_total > 0 unless plimsoll_signer_requests_denied_total offset 15m)))
            for: 1m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: AuthorityDown
            annotations:
              description: Read its log, and mend the authority before the pods' certificates expire.
              summary: The signer cannot use the authority {{ $labels.authority }}.
            expr: |-
              (min by (namespace, authority) (plimsoll_signer_authority_up) == 0) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (min by (namespace, authority) (plimsoll_signer_authority_up) == 0)
            for: 5m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: critical
              source: plimsoll
          - alert: AuthorityExpires
            annotations:
              description: Add a new authority to the TrustDomain, and rotate to it.
              summary: The authority {{ $labels.authority }} expires within 30 days.
            expr: |-
              (min by (namespace, authority) (plimsoll_signer_issuer_expiry_timestamp_seconds) - time() < 30 * 86400 and max by (namespace, authority) (plimsoll_signer_authority_signing) == 1) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (min by (namespace, authority) (plimsoll_signer_issuer_expiry_timestamp_seconds) - time() < 30 * 86400 and max by (namespace, authority) (plimsoll_signer_authority_signing) == 1)
            for: 10m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
      - name: plimsoll-gateway
        rules:
          - alert: GatewayRequestsFail
            annotations:
              description: Its audit lines name the model or the tool server.
              summary: Over 5% of the requests to {{ $labels.namespace }}/{{ $labels.plimsoll_workload }} were allowed, and then failed.
            expr: |-
              (sum by (namespace, plimsoll_workload) (rate(plimsoll_gateway_requests_total{failure!="", failure!="cancelled"}[5m])) / sum by (namespace, plimsoll_workload) (rate(plimsoll_gateway_requests_total[5m])) > 0.05) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (sum by (namespace, plimsoll_workload) (rate(plimsoll_gateway_requests_total{failure!="", failure!="cancelled"}[5m])) / sum by (namespace, plimsoll_workload) (rate(plimsoll_gateway_requests_total[5m])) > 0.05)
            for: 10m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: critical
              source: plimsoll
          - alert: GatewayRefusesCaller
            annotations:
              description: 'Its audit lines say why: a budget is used up, or the caller asks for what it was not granted.'
              summary: The gateway keeps refusing {{ $labels.caller }}.
            expr: |-
              (sum by (namespace, caller) (rate(plimsoll_gateway_requests_total{decision!="allowed"}[5m])) > 0.5) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (sum by (namespace, caller) (rate(plimsoll_gateway_requests_total{decision!="allowed"}[5m])) > 0.5)
            for: 15m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: GatewayBudgetsNotShared
            annotations:
              description: Check that it reaches the API server.
              summary: A replica of {{ $labels.namespace }}/{{ $labels.plimsoll_workload }} counts budgets alone, so callers can exceed them.
            expr: |-
              (min by (namespace, plimsoll_workload) (plimsoll_gateway_counts_are_shared) == 0) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (min by (namespace, plimsoll_workload) (plimsoll_gateway_counts_are_shared) == 0)
            for: 10m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
      - name: plimsoll-gpus
        rules:
          - alert: GpuMemoryFails
            annotations:
              description: Put it in a GpuQuarantine, and have it replaced.
              summary: GPU {{ $labels.gpu }} of {{ $labels.Hostname }} can no longer repair its memory.
            expr: |-
              (max by (Hostname, gpu) (DCGM_FI_DEV_ROW_REMAP_FAILURE) > 0) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (max by (Hostname, gpu) (DCGM_FI_DEV_ROW_REMAP_FAILURE) > 0)
            for: 1m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: critical
              source: plimsoll
          - alert: GpuUseNotMetered
            annotations:
              description: Read its log, and check that it reaches the API server.
              summary: No GpuMeter knows the current claims, so this time will be missing from the bill.
            expr: |-
              (max by (namespace) (plimsoll_gpu_meter_current) == 0) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (max by (namespace) (plimsoll_gpu_meter_current) == 0)
            for: 10m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
      - name: plimsoll-vllm
        rules:
          - alert: ModelHangs
            annotations:
              description: Delete the pod, and look at its GPUs.
              summary: '{{ $labels.pod }} has requests, but works on none.'
            expr: |-
              (sum by (namespace, model_name, pod) (vllm:num_requests_running) > 0 and sum by (namespace, model_name, pod) (rate(vllm:generation_tokens_total[5m])) + sum by (namespace, model_name, pod) (rate(vllm:prompt_tokens_total[5m])) == 0) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (sum by (namespace, model_name, pod) (vllm:num_requests_running) > 0 and sum by (namespace, model_name, pod) (rate(vllm:generation_tokens_total[5m])) + sum by (namespace, model_name, pod) (rate(vllm:prompt_tokens_total[5m])) == 0)
            for: 5m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: critical
              source: plimsoll
          - alert: ModelOverloaded
            annotations:
              description: Add a replica, or shorten its context.
              summary: Requests for {{ $labels.model_name }} wait for room in its cache.
            expr: |-
              (sum by (namespace, model_name) (vllm:num_requests_waiting) > 0 and max by (namespace, model_name) (vllm:kv_cache_usage_perc) > 0.9) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (sum by (namespace, model_name) (vllm:num_requests_waiting) > 0 and max by (namespace, model_name) (vllm:kv_cache_usage_perc) > 0.9)
            for: 15m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: ModelSlow
            annotations:
              description: Add a replica, or lower the callers' budgets.
              summary: The slowest 1% of the first tokens of {{ $labels.model_name }} take over ten seconds.
            expr: |-
              (histogram_quantile(0.99, sum by (le, namespace, model_name) (rate(vllm:time_to_first_token_seconds_bucket[5m]))) > 10) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (histogram_quantile(0.99, sum by (le, namespace, model_name) (rate(vllm:time_to_first_token_seconds_bucket[5m]))) > 10)
            for: 15m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
      - name: plimsoll-qdrant
        rules:
          - alert: VectorReplicasDead
            annotations:
              description: Bring their peer back. Drain no other node until they have recovered.
              summary: '{{ $labels.namespace }}/{{ $labels.plimsoll_workload }} has dead replicas of shards.'
            expr: |-
              (max by (namespace, plimsoll_workload) (collection_dead_replicas{plimsoll_workload!=""}) > 0) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (max by (namespace, plimsoll_workload) (collection_dead_replicas{plimsoll_workload!=""}) > 0)
            for: 15m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: VectorConsensusStuck
            annotations:
              description: Check that most of them run, and reach each other.
              summary: The peers of {{ $labels.namespace }}/{{ $labels.plimsoll_workload }} cannot agree on a change.
            expr: |-
              (max by (namespace, plimsoll_workload) (cluster_pending_operations_total{plimsoll_workload!=""}) > 0) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (max by (namespace, plimsoll_workload) (cluster_pending_operations_total{plimsoll_workload!=""}) > 0)
            for: 15m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: critical
              source: plimsoll
          - alert: VectorStoreInRecovery
            annotations:
              description: Give it more memory.
              summary: A peer of {{ $labels.namespace }}/{{ $labels.plimsoll_workload }} is in recovery mode, and serves no points.
            expr: |-
              (max by (namespace, plimsoll_workload) (app_status_recovery_mode{plimsoll_workload!=""}) == 1) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (max by (namespace, plimsoll_workload) (app_status_recovery_mode{plimsoll_workload!=""}) == 1)
            for: 1m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: critical
              source: plimsoll
          - alert: VectorBackupLate
            annotations:
              description: Read the log of its last Job.
              summary: '{{ $labels.namespace }}/{{ $labels.cronjob }} has not succeeded for two days.'
            expr: |-
              (time() - max by (namespace, cronjob) (kube_cronjob_status_last_successful_time or kube_cronjob_created) > 2 * 86400 and on (namespace, cronjob) label_replace(max by (namespace, plimsoll_workload) (cluster_peers_total{plimsoll_workload!=""}), "cronjob", "$1-backup", "plimsoll_workload", "(.+)")) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (time() - max by (namespace, cronjob) (kube_cronjob_status_last_successful_time or kube_cronjob_created) > 2 * 86400 and on (namespace, cronjob) label_replace(max by (namespace, plimsoll_workload) (cluster_peers_total{plimsoll_workload!=""}), "cronjob", "$1-backup", "plimsoll_workload", "(.+)"))
            for: 10m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
      - name: plimsoll-monitoring
        rules:
          - alert: WorkloadNotScraped
            annotations:
              description: Check that its pods run, and that its metricsFrom or allowFrom names Prometheus.
              summary: Prometheus cannot scrape {{ $labels.namespace }}/{{ $labels.plimsoll_workload }}.
            expr: |-
              (min by (namespace, plimsoll_workload) (up{plimsoll_workload!=""}) == 0) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (min by (namespace, plimsoll_workload) (up{plimsoll_workload!=""}) == 0)
            for: 15m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: ApiServerNotScraped
            annotations:
              description: Have it scraped, or leave this alert out where it cannot be.
              summary: Prometheus has no metrics of the API server, so their alerts cannot fire.
            expr: |-
              (absent(etcd_request_duration_seconds_count)) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (absent(etcd_request_duration_seconds_count))
            for: 15m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: SchedulerNotScraped
            annotations:
              description: Have it scraped, or leave this alert out where it cannot be.
              summary: Prometheus has no metrics of the scheduler, so their alerts cannot fire.
            expr: |-
              (absent(scheduler_pending_pods)) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (absent(scheduler_pending_pods))
            for: 15m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: KubeletsNotScraped
            annotations:
              description: Have it scraped, or leave this alert out where it cannot be.
              summary: Prometheus has no metrics of the kubelets, so their alerts cannot fire.
            expr: |-
              (absent(kubelet_running_pods)) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (absent(kubelet_running_pods))
            for: 15m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: WholeNodesNotScraped
            annotations:
              description: Keep the kubelets' cAdvisor series with id="/", which kube-prometheus-stack drops by default.
              summary: Prometheus has no metrics of whole nodes' CPU, memory and waiting for disks, so their alerts cannot fire.
            expr: |-
              (absent(container_cpu_usage_seconds_total{id="/"})) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (absent(container_cpu_usage_seconds_total{id="/"}))
            for: 15m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: KubeStateNotScraped
            annotations:
              description: Have it scraped, or leave this alert out where it cannot be.
              summary: Prometheus has no metrics of kube-state-metrics, so their alerts cannot fire.
            expr: |-
              (absent(kube_node_status_allocatable)) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (absent(kube_node_status_allocatable))
            for: 15m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: warning
              source: plimsoll
          - alert: LogsHeldUp
            annotations:
              description: Read its log. It keeps 1 GB of each source, and then drops the oldest.
              summary: '{{ $labels.pod }} cannot deliver its node''s logs to Loki.'
            expr: |-
              (sum by (pod) (rate(fluentbit_output_retries_total{plimsoll_workload!=""}[5m])) > 0 or sum by (pod) (rate(fluentbit_output_dropped_records_total{plimsoll_workload!=""}[5m])) > 0) * on (namespace) group_left (owner, business_service) namespace:plimsoll_owner:info
              or ignoring (owner, business_service) (sum by (pod) (rate(fluentbit_output_retries_total{plimsoll_workload!=""}[5m])) > 0 or sum by (pod) (rate(fluentbit_output_dropped_records_total{plimsoll_workload!=""}[5m])) > 0)
            for: 10m
            labels:
              affected_namespace: '{{ $labels.namespace }}'
              business_service: '{{ or $labels.business_service "container-platform" }}'
              cluster: prod
              namespace: monitoring
              owner: '{{ or $labels.owner "platform" }}'
              severity: critical
              source: plimsoll
---
resource: kubernetes:monitoring.coreos.com/v1:ServiceMonitor it-api-server
parent: plimsoll:index:Observability it
after: []
inputs:
  apiVersion: monitoring.coreos.com/v1
  kind: ServiceMonitor
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
      release: monitoring
    name: it-api-server
    namespace: monitoring
  spec:
    endpoints:
      - bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
        interval: 30s
        port: https
        scheme: https
        tlsConfig:
          caFile: /var/run/secrets/kubernetes.io/serviceaccount/ca.crt
          serverName: kubernetes
    namespaceSelector:
      matchNames:
        - default
    scrapeClassicHistograms: true
    scrapeNativeHistograms: true
    scrapeProtocols:
      - PrometheusProto
      - OpenMetricsText1.0.0
      - PrometheusText0.0.4
    selector:
      matchLabels:
        component: apiserver
        provider: kubernetes
---
resource: kubernetes:monitoring.coreos.com/v1:ServiceMonitor it-controller-manager
parent: plimsoll:index:Observability it
after: []
inputs:
  apiVersion: monitoring.coreos.com/v1
  kind: ServiceMonitor
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
      release: monitoring
    name: it-controller-manager
    namespace: monitoring
  spec:
    endpoints:
      - bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
        honorLabels: true
        interval: 30s
        port: https
        scheme: https
        tlsConfig:
          insecureSkipVerify: true
    namespaceSelector:
      matchNames:
        - kube-system
    scrapeClassicHistograms: true
    scrapeNativeHistograms: true
    scrapeProtocols:
      - PrometheusProto
      - OpenMetricsText1.0.0
      - PrometheusText0.0.4
    selector:
      matchLabels:
        app.kubernetes.io/name: it-controller-manager
---
resource: kubernetes:monitoring.coreos.com/v1:ServiceMonitor it-kubelet
parent: plimsoll:index:Observability it
after: []
inputs:
  apiVersion: monitoring.coreos.com/v1
  kind: ServiceMonitor
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
      release: monitoring
    name: it-kubelet
    namespace: monitoring
  spec:
    endpoints:
      - bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
        honorLabels: true
        interval: 30s
        path: /metrics
        port: https-metrics
        relabelings:
          - sourceLabels:
              - __metrics_path__
            targetLabel: metrics_path
        scheme: https
        tlsConfig:
          caFile: /var/run/secrets/kubernetes.io/serviceaccount/ca.crt
      - bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
        honorLabels: true
        interval: 30s
        path: /metrics/cadvisor
        port: https-metrics
        relabelings:
          - sourceLabels:
              - __metrics_path__
            targetLabel: metrics_path
        scheme: https
        tlsConfig:
          caFile: /var/run/secrets/kubernetes.io/serviceaccount/ca.crt
    namespaceSelector:
      matchNames:
        - kube-system
    scrapeClassicHistograms: true
    scrapeNativeHistograms: true
    scrapeProtocols:
      - PrometheusProto
      - OpenMetricsText1.0.0
      - PrometheusText0.0.4
    selector:
      matchLabels:
        app.kubernetes.io/name: kubelet
---
resource: kubernetes:monitoring.coreos.com/v1:ServiceMonitor it-scheduler
parent: plimsoll:index:Observability it
after: []
inputs:
  apiVersion: monitoring.coreos.com/v1
  kind: ServiceMonitor
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
      release: monitoring
    name: it-scheduler
    namespace: monitoring
  spec:
    endpoints:
      - bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
        honorLabels: true
        interval: 30s
        port: https
        scheme: https
        tlsConfig:
          insecureSkipVerify: true
    namespaceSelector:
      matchNames:
        - kube-system
    scrapeClassicHistograms: true
    scrapeNativeHistograms: true
    scrapeProtocols:
      - PrometheusProto
      - OpenMetricsText1.0.0
      - PrometheusText0.0.4
    selector:
      matchLabels:
        app.kubernetes.io/name: it-scheduler
---
resource: kubernetes:monitoring.coreos.com/v1alpha1:AlertmanagerConfig it
parent: plimsoll:index:Observability it
after:
  - Secret it-tickets
inputs:
  apiVersion: monitoring.coreos.com/v1alpha1
  kind: AlertmanagerConfig
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
      release: monitoring
    name: it
    namespace: monitoring
  spec:
    receivers:
      - name: tickets
        webhookConfigs:
          - httpConfig:
              authorization:
                credentials:
                  key: token
                  name: it-tickets-auto
                type: Bearer
            sendResolved: true
            urlSecret:
              key: url
              name: it-tickets-auto
    route:
      groupBy:
        - cluster
        - alertname
        - owner
        - business_service
      matchers:
        - matchType: '='
          name: source
          value: plimsoll
        - matchType: '='
          name: severity
          value: critical
      receiver: tickets
      repeatInterval: 24h
---
resource: kubernetes:networking.k8s.io/v1:NetworkPolicy it-logs
parent: plimsoll:index:Observability it
after:
  - Namespace it-logs
inputs:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
    labels:
      example.com/programme: payments
    name: it-logs
    namespace: node-logs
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
              cidr: 192.0.2.64/28
    ingress:
      - from:
          - namespaceSelector:
              matchLabels:
                kubernetes.io/metadata.name: monitoring
        ports:
          - port: 2020
            protocol: TCP
    podSelector: {}
    policyTypes:
      - Ingress
      - Egress
