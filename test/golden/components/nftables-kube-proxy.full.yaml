outputs:
  name: it
---
resource: command:remote:Command it-claim
parent: plimsoll:index:NftablesKubeProxy it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after: []
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: 10.20.0.11
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: -----BEGIN OPENSSH PRIVATE KEY-----
      user: root
  create: bash -s kube-proxy/claim.sh create
  delete: bash -s kube-proxy/claim.sh delete
  logging: stderr
  update: bash -s kube-proxy/claim.sh update
  stdin:
    secret: true
    scripts: cluster/admin.sh kube-proxy/check-pod.sh kube-proxy/claim.sh kube-proxy/converge.sh kube-proxy/copies.sh kube-proxy/node.sh kube-proxy/plan.sh kube-proxy/preflight.sh kube-proxy/record.sh kube-proxy/routing.sh kube-proxy/stock-affinity.sh kube-proxy/stock.sh kube-proxy/survey.sh kube-proxy/sweep.sh kube-proxy/warnings.sh lib.sh
    values:
      checkImage: mirror.example.com/registry.example.com/network-tools:1
      claimant: urn:pulumi:stack::project::plimsoll:index:NftablesKubeProxy::it
      kubeconfig: /root/admin.conf
      maxUnavailable: '2'
      nodePortAddresses: |
        10.20.0.0/16
        fd00:20::/64
      poolLabel: example.com/pool
      pools: |
        general
        gpu
      revision: '1'
      timeoutSeconds: '300'
      version: 1.37.2
---
resource: command:remote:Command it-metadata
parent: plimsoll:index:NftablesKubeProxy it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-claim
  - Command it-move
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: 10.20.0.11
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: -----BEGIN OPENSSH PRIVATE KEY-----
      user: root
  create: bash -s kube-proxy/metadata.sh create
  delete: bash -s kube-proxy/metadata.sh delete
  logging: stderr
  update: bash -s kube-proxy/metadata.sh update
  stdin:
    secret: true
    scripts: cluster/admin.sh kube-proxy/metadata.sh kube-proxy/record.sh kube-proxy/routing.sh kube-proxy/stock-affinity.sh kube-proxy/stock.sh lib.sh
    values:
      annotations.json: '{"example.com/runbook":"https://wiki.example.com/payments"}'
      checkImage: mirror.example.com/registry.example.com/network-tools:1
      claimedAt: ''
      kubeconfig: /root/admin.conf
      labels.json: '{"example.com/programme":"payments"}'
      maxUnavailable: '2'
      nodePortAddresses: |
        10.20.0.0/16
        fd00:20::/64
      poolLabel: example.com/pool
      pools: |
        general
        gpu
      revision: '1'
      timeoutSeconds: '300'
      version: 1.37.2
---
resource: command:remote:Command it-move
parent: plimsoll:index:NftablesKubeProxy it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-claim
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: 10.20.0.11
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: -----BEGIN OPENSSH PRIVATE KEY-----
      user: root
  create: bash -s kube-proxy/move.sh create
  logging: stderr
  update: bash -s kube-proxy/move.sh update
  stdin:
    secret: true
    scripts: cluster/admin.sh kube-proxy/check-pod.sh kube-proxy/converge.sh kube-proxy/copies.sh kube-proxy/move.sh kube-proxy/node.sh kube-proxy/plan.sh kube-proxy/preflight.sh kube-proxy/record.sh kube-proxy/routing.sh kube-proxy/stock-affinity.sh kube-proxy/stock.sh kube-proxy/survey.sh kube-proxy/sweep.sh kube-proxy/warnings.sh lib.sh
    values:
      checkImage: mirror.example.com/registry.example.com/network-tools:1
      claimedAt: ''
      kubeconfig: /root/admin.conf
      maxUnavailable: '2'
      nodePortAddresses: |
        10.20.0.0/16
        fd00:20::/64
      poolLabel: example.com/pool
      pools: |
        general
        gpu
      revision: '1'
      timeoutSeconds: '300'
      version: 1.37.2
