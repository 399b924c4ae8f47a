outputs:
  name: it
  migrations:
    secrets: it-secrets-auto
    certificates.cert-manager.io: it-certificates.cert-manager.io-auto
---
resource: kubernetes:storagemigration.k8s.io/v1:StorageVersionMigration it-certificates.cert-manager.io
parent: plimsoll:index:StorageMigration it
replaceOnChanges:
  - metadata.annotations["plimsoll/trigger"]
after: []
inputs:
  apiVersion: storagemigration.k8s.io/v1
  kind: StorageVersionMigration
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/trigger: 2027-01
      pulumi.com/timeoutSeconds: '600'
      pulumi.com/waitFor: jsonpath={.status.conditions[?(@.type=="Succeeded" || @.type=="Failed")].status}=True
    labels:
      example.com/programme: payments
  spec:
    resource:
      group: cert-manager.io
      resource: certificates
---
resource: kubernetes:storagemigration.k8s.io/v1:StorageVersionMigration it-secrets
parent: plimsoll:index:StorageMigration it
replaceOnChanges:
  - metadata.annotations["plimsoll/trigger"]
after: []
inputs:
  apiVersion: storagemigration.k8s.io/v1
  kind: StorageVersionMigration
  metadata:
    annotations:
      example.com/runbook: https://wiki.example.com/payments
      plimsoll/trigger: 2027-01
      pulumi.com/timeoutSeconds: '600'
      pulumi.com/waitFor: jsonpath={.status.conditions[?(@.type=="Succeeded" || @.type=="Failed")].status}=True
    labels:
      example.com/programme: payments
  spec:
    resource:
      group: ''
      resource: secrets
