outputs:
  name: it
  migrations:
    secrets: it-secrets-auto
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
      plimsoll/trigger: 2027-01
      pulumi.com/timeoutSeconds: '1800'
      pulumi.com/waitFor: jsonpath={.status.conditions[?(@.type=="Succeeded" || @.type=="Failed")].status}=True
  spec:
    resource:
      group: ''
      resource: secrets
