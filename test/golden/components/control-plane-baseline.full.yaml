outputs:
  name: it
  version: 1.37.2
  nodes:
    a:
      name: a
      facts:
        kernel: 6.12.0
        cgroupVersion: 2
        kubeletVersion: 1.37.2
      cis:
        - id: 4.1.1
          title: The mode of the kubelet's unit and its drop-ins allows no more than 600
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.2
          title: Root owns the kubelet's unit and its drop-ins
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.3
          title: The mode of kube-proxy's kubeconfig allows no more than 600
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.4
          title: Root owns kube-proxy's kubeconfig
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.5
          title: The mode of the kubelet's kubeconfig allows no more than 600
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.6
          title: Root owns the kubelet's kubeconfig
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.7
          title: The mode of the kubelet's client CA file allows no more than 644
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.8
          title: Root owns the kubelet's client CA file
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.9
          title: The mode of the kubelet's configuration files allows no more than 600
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.10
          title: Root owns the kubelet's configuration files
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.2.1
          title: The kubelet refuses anonymous requests
          status: undetermined
          evidence: /configz has no authentication.anonymous.enabled
        - id: 4.2.2
          title: The kubelet asks the API server what each caller may do
          status: undetermined
          evidence: /configz has no authorization.mode
        - id: 4.2.3
          title: The kubelet checks client certificates against a CA
          status: fail
          evidence: authentication.x509.clientCAFile is ""
        - id: 4.2.4
          title: The kubelet's read-only port is closed
          status: pass
          evidence: readOnlyPort is 0
        - id: 4.2.5
          title: The timeout for idle streams is not turned off
          status: undetermined
          evidence: /configz has no streamingConnectionIdleTimeout
        - id: 4.2.6
          title: The kubelet keeps its own packet rules in place
          status: undetermined
          evidence: /configz has no makeIPTablesUtilChains
        - id: 4.2.7
          title: The kubelet goes by its host's own name
          status: undetermined
          evidence: The running kubelet's flags were not inspected
        - id: 4.2.8
          title: The kubelet may report enough events
          status: undetermined
          evidence: /configz has no eventRecordQPS
        - id: 4.2.9
          title: The kubelet is given a serving certificate and key
          status: fail
          evidence: tlsCertFile is "" and tlsPrivateKeyFile is ""
        - id: 4.2.10
          title: The kubelet renews its client certificate
          status: fail
          evidence: rotateCertificates is false
        - id: 4.2.11
          title: The kubelet renews its serving certificate
          status: fail
          evidence: serverTLSBootstrap is false
        - id: 4.2.12
          title: The kubelet takes only strong cipher suites
          status: fail
          evidence: tlsCipherSuites is empty, and Go's own list holds CBC suites
        - id: 4.2.13
          title: A pod's number of processes is limited
          status: undetermined
          evidence: /configz has no podPidsLimit
        - id: 4.2.14
          title: Pods get the runtime's seccomp profile by default
          status: undetermined
          evidence: seccompDefault is false. The running kubelet's flags were not inspected
        - id: 4.3.1
          title: kube-proxy serves its metrics on loopback only
          status: undetermined
          evidence: No configuration of kube-proxy was read
    new:
      name: new
      facts:
        kernel: 6.12.0
        cgroupVersion: 2
        kubeletVersion: 1.37.2
      cis:
        - id: 4.1.1
          title: The mode of the kubelet's unit and its drop-ins allows no more than 600
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.2
          title: Root owns the kubelet's unit and its drop-ins
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.3
          title: The mode of kube-proxy's kubeconfig allows no more than 600
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.4
          title: Root owns kube-proxy's kubeconfig
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.5
          title: The mode of the kubelet's kubeconfig allows no more than 600
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.6
          title: Root owns the kubelet's kubeconfig
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.7
          title: The mode of the kubelet's client CA file allows no more than 644
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.8
          title: Root owns the kubelet's client CA file
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.9
          title: The mode of the kubelet's configuration files allows no more than 600
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.1.10
          title: Root owns the kubelet's configuration files
          status: undetermined
          evidence: The host's files were not inspected
        - id: 4.2.1
          title: The kubelet refuses anonymous requests
          status: undetermined
          evidence: /configz has no authentication.anonymous.enabled
        - id: 4.2.2
          title: The kubelet asks the API server what each caller may do
          status: undetermined
          evidence: /configz has no authorization.mode
        - id: 4.2.3
          title: The kubelet checks client certificates against a CA
          status: fail
          evidence: authentication.x509.clientCAFile is ""
        - id: 4.2.4
          title: The kubelet's read-only port is closed
          status: pass
          evidence: readOnlyPort is 0
        - id: 4.2.5
          title: The timeout for idle streams is not turned off
          status: undetermined
          evidence: /configz has no streamingConnectionIdleTimeout
        - id: 4.2.6
          title: The kubelet keeps its own packet rules in place
          status: undetermined
          evidence: /configz has no makeIPTablesUtilChains
        - id: 4.2.7
          title: The kubelet goes by its host's own name
          status: undetermined
          evidence: The running kubelet's flags were not inspected
        - id: 4.2.8
          title: The kubelet may report enough events
          status: undetermined
          evidence: /configz has no eventRecordQPS
        - id: 4.2.9
          title: The kubelet is given a serving certificate and key
          status: fail
          evidence: tlsCertFile is "" and tlsPrivateKeyFile is ""
        - id: 4.2.10
          title: The kubelet renews its client certificate
          status: fail
          evidence: rotateCertificates is false
        - id: 4.2.11
          title: The kubelet renews its serving certificate
          status: fail
          evidence: serverTLSBootstrap is false
        - id: 4.2.12
          title: The kubelet takes only strong cipher suites
          status: fail
          evidence: tlsCipherSuites is empty, and Go's own list holds CBC suites
        - id: 4.2.13
          title: A pod's number of processes is limited
          status: undetermined
          evidence: /configz has no podPidsLimit
        - id: 4.2.14
          title: Pods get the runtime's seccomp profile by default
          status: undetermined
          evidence: seccompDefault is false. The running kubelet's flags were not inspected
        - id: 4.3.1
          title: kube-proxy serves its metrics on loopback only
          status: undetermined
          evidence: No configuration of kube-proxy was read
---
resource: command:remote:Command it-a-check
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-new-check
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s control-plane/preflight.sh create
  logging: stderr
  update: sudo -n bash -s control-plane/preflight.sh update
  stdin:
    secret: true
    scripts: control-plane/change.sh control-plane/documents.sh control-plane/etcd.sh control-plane/kubeadm-config.sh control-plane/manifest.sh control-plane/preflight.sh control-plane/servers.sh control-plane/snapshot-checks.sh control-plane/transaction.sh control-plane/wanted.sh lib.sh
    values:
      flags: |
        audit-policy-file=/etc/kubernetes/plimsoll-apiserver/audit-policy.yaml
        audit-log-path=/var/log/audit-of-kubernetes/api.log
        audit-log-maxage=90
        audit-log-maxbackup=20
        audit-log-maxsize=200
        encryption-provider-config=/etc/kubernetes/plimsoll-apiserver/encryption.yaml
      host: a
      hosts: |
        a
        new
      others: |
        new 
      revision: '1'
      snapshot-folder: /srv/snapshots
      timeout: '900'
      versions: |
        1.36.3
        1.37.2
      volumes: |
        plimsoll-settings true /etc/kubernetes/plimsoll-apiserver
        plimsoll-audit-log false /var/log/audit-of-kubernetes
---
resource: command:remote:Command it-a-configure
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-approver
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s control-plane/configure.sh create
  logging: stderr
  update: sudo -n bash -s control-plane/configure.sh update
  stdin:
    secret: true
    scripts: control-plane/add-keys.sh control-plane/change.sh control-plane/configure.sh control-plane/documents.sh control-plane/keyring.sh control-plane/manifest.sh control-plane/rotation.sh control-plane/servers.sh control-plane/transaction.sh control-plane/wanted.sh lib.sh
    values:
      audit-policy: |
        apiVersion: audit.k8s.io/v1
        kind: Policy
        rules:
          - level: Metadata
      flags: |
        audit-policy-file=/etc/kubernetes/plimsoll-apiserver/audit-policy.yaml
        audit-log-path=/var/log/audit-of-kubernetes/api.log
        audit-log-maxage=90
        audit-log-maxbackup=20
        audit-log-maxsize=200
        encryption-provider-config=/etc/kubernetes/plimsoll-apiserver/encryption.yaml
      hosts: |
        a
        new
      keys: |
        aescbc 2027-01 ZXZlcnktYXJndW1lbnQsIGluIDMyIGNoYXJhY3RlcnM=
        - key1 -
      read-unencrypted: 'true'
      resources: |
        configmaps
        secrets
      revision: '1'
      timeout: '900'
      volumes: |
        plimsoll-settings true /etc/kubernetes/plimsoll-apiserver
        plimsoll-audit-log false /var/log/audit-of-kubernetes
---
resource: command:remote:Command it-a-drop-keys
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-approver
  - Command it-migrate
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s control-plane/drop-keys.sh create
  logging: stderr
  update: sudo -n bash -s control-plane/drop-keys.sh update
  stdin:
    secret: true
    scripts: control-plane/change.sh control-plane/documents.sh control-plane/drop-keys.sh control-plane/keyring.sh control-plane/manifest.sh control-plane/migration.sh control-plane/rotation.sh control-plane/servers.sh control-plane/transaction.sh control-plane/wanted.sh lib.sh
    values:
      hosts: |
        a
        new
      keys: |
        aescbc 2027-01 ZXZlcnktYXJndW1lbnQsIGluIDMyIGNoYXJhY3RlcnM=
        - key1 -
      read-unencrypted: 'true'
      resources: |
        configmaps
        secrets
      revision: '1'
      timeout: '900'
---
resource: command:remote:Command it-a-promote-key
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-approver
  - Command it-kubeadm-config
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s control-plane/promote-key.sh create
  logging: stderr
  update: sudo -n bash -s control-plane/promote-key.sh update
  stdin:
    secret: true
    scripts: control-plane/change.sh control-plane/documents.sh control-plane/keyring.sh control-plane/manifest.sh control-plane/promote-key.sh control-plane/rotation.sh control-plane/servers.sh control-plane/transaction.sh control-plane/wanted.sh lib.sh
    values:
      hosts: |
        a
        new
      keys: |
        aescbc 2027-01 ZXZlcnktYXJndW1lbnQsIGluIDMyIGNoYXJhY3RlcnM=
        - key1 -
      read-unencrypted: 'true'
      resources: |
        configmaps
        secrets
      revision: '1'
      timeout: '900'
---
resource: command:remote:Command it-approver
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-a-check
  - Command it-cluster
  - Command it-new-check
  - Command it:a:preflight
  - Command it:new:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s approver/install.sh create
  delete: sudo -n bash -s approver/install.sh delete
  logging: stderr
  update: sudo -n bash -s approver/install.sh update
  stdin:
    secret: true
    scripts: approver/addresses.sh approver/approve.sh approver/entitlement.sh approver/install.sh approver/request.sh approver/timer.sh cluster/admin.sh lib.sh
    values:
      kubeconfig: /etc/kubernetes/admin.conf
      revision: '1'
---
resource: command:remote:Command it-cluster
parent: plimsoll:index:ControlPlaneBaseline it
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
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s cluster/inspect.sh create
  logging: stderr
  update: sudo -n bash -s cluster/inspect.sh update
  stdin:
    secret: true
    scripts: cluster/admin.sh cluster/inspect.sh lib.sh
    values:
      kubeconfig: /etc/kubernetes/admin.conf
      settings: 8391524da63ae4e70a826ee768345e99
---
resource: command:remote:Command it-kubeadm-config
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-approver
  - Command it-new-configure
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s control-plane/record.sh create
  logging: stderr
  update: sudo -n bash -s control-plane/record.sh update
  stdin:
    secret: true
    scripts: control-plane/change.sh control-plane/documents.sh control-plane/kubeadm-config.sh control-plane/manifest.sh control-plane/record.sh control-plane/servers.sh control-plane/transaction.sh control-plane/wanted.sh lib.sh
    values:
      flags: |
        audit-policy-file=/etc/kubernetes/plimsoll-apiserver/audit-policy.yaml
        audit-log-path=/var/log/audit-of-kubernetes/api.log
        audit-log-maxage=90
        audit-log-maxbackup=20
        audit-log-maxsize=200
        encryption-provider-config=/etc/kubernetes/plimsoll-apiserver/encryption.yaml
      hosts: |
        a
        new
      revision: '1'
      timeout: '900'
      volumes: |
        plimsoll-settings true /etc/kubernetes/plimsoll-apiserver
        plimsoll-audit-log false /var/log/audit-of-kubernetes
---
resource: command:remote:Command it-migrate
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-approver
  - Command it-new-promote-key
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s control-plane/migrate.sh create
  logging: stderr
  update: sudo -n bash -s control-plane/migrate.sh update
  stdin:
    secret: true
    scripts: control-plane/change.sh control-plane/documents.sh control-plane/keyring.sh control-plane/manifest.sh control-plane/migrate.sh control-plane/migration.sh control-plane/rotation.sh control-plane/servers.sh control-plane/transaction.sh control-plane/wanted.sh lib.sh
    values:
      hosts: |
        a
        new
      keys: |
        aescbc 2027-01 ZXZlcnktYXJndW1lbnQsIGluIDMyIGNoYXJhY3RlcnM=
        - key1 -
      read-unencrypted: 'true'
      resources: |
        configmaps
        secrets
      revision: '1'
      timeout: '900'
---
resource: command:remote:Command it-new-check
parent: plimsoll:index:ControlPlaneBaseline it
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
      host: 10.20.1.2
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s control-plane/preflight.sh create
  logging: stderr
  update: sudo -n bash -s control-plane/preflight.sh update
  stdin:
    secret: true
    scripts: control-plane/change.sh control-plane/documents.sh control-plane/etcd.sh control-plane/kubeadm-config.sh control-plane/manifest.sh control-plane/preflight.sh control-plane/servers.sh control-plane/snapshot-checks.sh control-plane/transaction.sh control-plane/wanted.sh lib.sh
    values:
      flags: |
        audit-policy-file=/etc/kubernetes/plimsoll-apiserver/audit-policy.yaml
        audit-log-path=/var/log/audit-of-kubernetes/api.log
        audit-log-maxage=90
        audit-log-maxbackup=20
        audit-log-maxsize=200
        encryption-provider-config=/etc/kubernetes/plimsoll-apiserver/encryption.yaml
      host: new
      hosts: |
        a
        new
      revision: '1'
      timeout: '900'
      versions: |
        1.36.3
        1.37.2
      volumes: |
        plimsoll-settings true /etc/kubernetes/plimsoll-apiserver
        plimsoll-audit-log false /var/log/audit-of-kubernetes
---
resource: command:remote:Command it-new-configure
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-a-configure
  - Command it-approver
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: 10.20.1.2
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s control-plane/configure.sh create
  logging: stderr
  update: sudo -n bash -s control-plane/configure.sh update
  stdin:
    secret: true
    scripts: control-plane/add-keys.sh control-plane/change.sh control-plane/configure.sh control-plane/documents.sh control-plane/keyring.sh control-plane/manifest.sh control-plane/rotation.sh control-plane/servers.sh control-plane/transaction.sh control-plane/wanted.sh lib.sh
    values:
      audit-policy: |
        apiVersion: audit.k8s.io/v1
        kind: Policy
        rules:
          - level: Metadata
      flags: |
        audit-policy-file=/etc/kubernetes/plimsoll-apiserver/audit-policy.yaml
        audit-log-path=/var/log/audit-of-kubernetes/api.log
        audit-log-maxage=90
        audit-log-maxbackup=20
        audit-log-maxsize=200
        encryption-provider-config=/etc/kubernetes/plimsoll-apiserver/encryption.yaml
      hosts: |
        a
        new
      keys: |
        aescbc 2027-01 ZXZlcnktYXJndW1lbnQsIGluIDMyIGNoYXJhY3RlcnM=
        - key1 -
      read-unencrypted: 'true'
      resources: |
        configmaps
        secrets
      revision: '1'
      timeout: '900'
      volumes: |
        plimsoll-settings true /etc/kubernetes/plimsoll-apiserver
        plimsoll-audit-log false /var/log/audit-of-kubernetes
---
resource: command:remote:Command it-new-drop-keys
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-a-drop-keys
  - Command it-approver
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: 10.20.1.2
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s control-plane/drop-keys.sh create
  logging: stderr
  update: sudo -n bash -s control-plane/drop-keys.sh update
  stdin:
    secret: true
    scripts: control-plane/change.sh control-plane/documents.sh control-plane/drop-keys.sh control-plane/keyring.sh control-plane/manifest.sh control-plane/migration.sh control-plane/rotation.sh control-plane/servers.sh control-plane/transaction.sh control-plane/wanted.sh lib.sh
    values:
      hosts: |
        a
        new
      keys: |
        aescbc 2027-01 ZXZlcnktYXJndW1lbnQsIGluIDMyIGNoYXJhY3RlcnM=
        - key1 -
      read-unencrypted: 'true'
      resources: |
        configmaps
        secrets
      revision: '1'
      timeout: '900'
---
resource: command:remote:Command it-new-promote-key
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-a-promote-key
  - Command it-approver
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: 10.20.1.2
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s control-plane/promote-key.sh create
  logging: stderr
  update: sudo -n bash -s control-plane/promote-key.sh update
  stdin:
    secret: true
    scripts: control-plane/change.sh control-plane/documents.sh control-plane/keyring.sh control-plane/manifest.sh control-plane/promote-key.sh control-plane/rotation.sh control-plane/servers.sh control-plane/transaction.sh control-plane/wanted.sh lib.sh
    values:
      hosts: |
        a
        new
      keys: |
        aescbc 2027-01 ZXZlcnktYXJndW1lbnQsIGluIDMyIGNoYXJhY3RlcnM=
        - key1 -
      read-unencrypted: 'true'
      resources: |
        configmaps
        secrets
      revision: '1'
      timeout: '900'
---
resource: command:remote:Command it-roster
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it:a:preflight
  - Command it:new:preflight
  - Command it:new:report
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s cluster/roster.sh create
  delete: sudo -n bash -s cluster/roster.sh delete
  logging: stderr
  update: sudo -n bash -s cluster/roster.sh update
  stdin:
    secret: true
    scripts: cluster/admin.sh cluster/node.sh cluster/remove.sh cluster/roster.sh lib.sh
    values:
      drain-timeout: '300'
      evict-bare-pods: 'true'
      keep-removed-nodes: 'true'
      kubeconfig: /etc/kubernetes/admin.conf
      nodes: |
        a
        new
      pool-id: 29045f7cbf532b807dc1f80476b3d674
      revision: '1'
      roster.json: '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"plimsoll-pool-29045f7cbf532b807dc1f80476b3d674","namespace":"kube-system","labels":{"example.com/programme":"payments","plimsoll/pool":"it","plimsoll/pool-id":"29045f7cbf532b807dc1f80476b3d674"},"annotations":{"example.com/runbook":"https://wiki.example.com/payments"}},"data":{}}'
      timeout: '900'
---
resource: command:remote:Command it-snapshot
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it:new:1.36:finish
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s control-plane/snapshot.sh create
  logging: stderr
  update: sudo -n bash -s control-plane/snapshot.sh update
  stdin:
    secret: true
    scripts: control-plane/change.sh control-plane/documents.sh control-plane/etcd.sh control-plane/kubeadm-config.sh control-plane/manifest.sh control-plane/restore.sh control-plane/servers.sh control-plane/snapshot-checks.sh control-plane/snapshot.sh control-plane/transaction.sh control-plane/wanted.sh lib.sh
    values:
      revision: '1'
      snapshot-folder: /srv/snapshots
      timeout: '900'
      version: 1.37.2
---
resource: command:remote:Command it-snapshot-1.36
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-new-drop-keys
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s control-plane/snapshot.sh create
  logging: stderr
  update: sudo -n bash -s control-plane/snapshot.sh update
  stdin:
    secret: true
    scripts: control-plane/change.sh control-plane/documents.sh control-plane/etcd.sh control-plane/kubeadm-config.sh control-plane/manifest.sh control-plane/restore.sh control-plane/servers.sh control-plane/snapshot-checks.sh control-plane/snapshot.sh control-plane/transaction.sh control-plane/wanted.sh lib.sh
    values:
      revision: '1'
      snapshot-folder: /srv/snapshots
      timeout: '900'
      version: 1.36.3
---
resource: command:remote:Command it:a:1.36:finish
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it:a:1.36:resume
  - Command it:a:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 190
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s host/finish.sh create
  logging: stderr
  update: sudo -n bash -s host/finish.sh update
  stdin:
    secret: true
    scripts: host/finish.sh host/follow.sh host/host.sh host/progress.sh lib.sh
    values:
      baseline: 00e7f6aa534f84766a926bc3fdd8f6b3
      on-the-way: 'true'
      run: '1'
---
resource: command:remote:Command it:a:1.36:resume
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it:a:1.36:start
  - Command it:a:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 190
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s host/resume.sh create
  logging: stderr
  update: sudo -n bash -s host/resume.sh update
  stdin:
    secret: true
    scripts: host/follow.sh host/host.sh host/progress.sh host/resume.sh lib.sh
    values:
      baseline: 00e7f6aa534f84766a926bc3fdd8f6b3
      on-the-way: 'true'
      run: '1'
---
resource: command:remote:Command it:a:1.36:start
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it-snapshot-1.36
  - Command it:a:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 190
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s host/start.sh create
  logging: stderr
  update: sudo -n bash -s host/start.sh update
  stdin:
    secret: true
    scripts: host/back.sh host/change.sh host/drain.sh host/facts.sh host/files/containerd-drop-in.toml host/files/containerd.toml host/files/grub.sh host/files/plimsoll-change.service host/files/plimsoll-firewall.service host/files/plimsoll-leave.service host/files/plimsoll-logs.service host/files/plimsoll-node.sh host/follow.sh host/forward.sh host/host.sh host/join.sh host/packages/apt.sh host/packages/dnf.sh host/packages/packages.sh host/parts.sh host/parts/audit.sh host/parts/boot.sh host/parts/certificates.sh host/parts/containerd.sh host/parts/firewall.sh host/parts/kernel.sh host/parts/kubelet.sh host/parts/logs.sh host/parts/permissions.sh host/parts/program.sh host/parts/swap.sh host/parts/tools.sh host/parts/zabbix.sh host/program.sh host/progress.sh host/reboot.sh host/reset.sh host/stage.sh host/start.sh host/undo.sh host/units.sh host/verify.sh lib.sh
    values:
      api-server: https://10.20.0.1:6443
      audit.rules: |
        -w /etc/kubernetes -p wa -k plimsoll
        -w /etc/containerd -p wa -k plimsoll
        -w /etc/systemd/system -p wa -k plimsoll
        -w /var/lib/kubelet/config.yaml -p wa -k plimsoll
        -w /usr/bin/kubelet -p wa -k plimsoll
        -w /usr/bin/kubeadm -p wa -k plimsoll
        -w /usr/bin/containerd -p wa -k plimsoll
        -w /usr/bin/runc -p wa -k plimsoll
        -w /etc/ssh -p wa
      baseline: 00e7f6aa534f84766a926bc3fdd8f6b3
      ca-certificates: |
        -----BEGIN CERTIFICATE-----
        MIIBAjCBtaADAgECAhQxDtjGhnonPthMN7iXVbrCPJHDKDAFBgMrZXAwFzEVMBMG
        A1UEAwwMUm9vdCB0byAyMDM2MB4XDTI2MTIyNTA4MzgyOVoXDTM2MDYzMDA4Mzgy
        OVowFzEVMBMGA1UEAwwMUm9vdCB0byAyMDM2MCowBQYDK2VwAyEAAfsSP9sbL3Cr
        Mde4YCNVQLNXv7PXjc5RPCV3g5icUo6jEzARMA8GA1UdEwEB/wQFMAMBAf8wBQYD
        K2VwA0EARWPgyvux5TmaeIjERjjnFv0Z1dgnW6uPB6WI2mDdQir8u+wMGAST+P+0
        pjR0FvSOCgYhMUuz/R+zJpJiE9yrCw==
        -----END CERTIFICATE-----
      cluster-ca: |
        -----BEGIN CERTIFICATE-----
        MIIDMjCCAhqgAwIBAgIUUDYmads/IAHEydGZZVhZrXrsvqYwDQYJKoZIhvcNAQEL
        BQAwFTETMBEGA1UEAwwKa3ViZXJuZXRlczAeFw0yNjEyMjUxMjIyMzBaFw0zNjEy
        MjIxMjIyMzBaMBUxEzARBgNVBAMMCmt1YmVybmV0ZXMwggEiMA0GCSqGSIb3DQEB
        AQUAA4IBDwAwggEKAoIBAQD5+9blsg8iZi5YH5S8OncdnOJDe6rBxX+Q5NtC218f
        LDKwpmVYQ5fAaWadjP+mMbs3+uzsW5OJw+z1/aA7/bkx4ZMYvhK5bAfzuSYyj0aX
        9CQvyavcxIzwuLSxGjbo/go+wc83QUU40qMPvz69VTCCfD7ogfwP4ZD247ZdSeCf
        jU8qOegqxDlogruBd490qqU/v3NIm12LWmTUa93jluXtskkSbuT7lJ1+gZs3ZEP4
        G5o2/9mIR7uSLNXF2bb5rqh9i9brNMoBzb/pC6EKD7xZeidtZTU/+Snrn++4dtkp
        J6ho1IBKq/WNJtypiRVta9NQWPWOWBnZxv6CWwo2oDRfAgMBAAGjejB4MB0GA1Ud
        DgQWBBQ3JSW2/x9ml35GOnENgXEPrQK6yjAfBgNVHSMEGDAWgBQ3JSW2/x9ml35G
        OnENgXEPrQK6yjAPBgNVHRMBAf8EBTADAQH/MBUGA1UdEQQOMAyCCmt1YmVybmV0
        ZXMwDgYDVR0PAQH/BAQDAgKkMA0GCSqGSIb3DQEBCwUAA4IBAQCuie+mVFrh7I4p
        N3iv2dP8W9Gg8+qB1Lbo63e1BzMwhMAnyKvzzchmTut8tFTRL+cW6ZXGNmbAZlTx
        m5yqrtVKTFZfcgwPO4lqHghw9+xFpAImGKPrSrivhnZmEzLBuLvw6RKleCw33MGK
        pOyfdQZXBrzzqfYS9bnOipjgVb9o0LSCSQZfPlsS7R+BvX1xUriabQEQW6ieqxUi
        po6+R5wmCtL7eGQCcJr5hrCB8X+Eq4rgQQrSinyhA1zJQ5us0lixt8agS4rcgEFD
        68Yqvktvy5aapeqXMJ86EycTLpsH1W/1U8KqCsjHmHJzan5AZZ5DivFlsaMJcvtQ
        F5N6sVqx
        -----END CERTIFICATE-----
      containerd-url: https://mirror.example.com/docker
      containerd-version: 2.3.7
      drain-timeout: '300'
      evict-bare-pods: 'true'
      firewall.nft: |
        # Written by Plimsoll. The first two lines make loading it replace the table in one step.
        table inet plimsoll
        delete table inet plimsoll
        table inet plimsoll {
          chain input {
            type filter hook input priority filter; policy drop;
            ct state established,related accept
            iifname "lo" accept
            meta l4proto icmp accept
            meta l4proto ipv6-icmp accept
            udp sport 67 udp dport 68 accept
            udp sport 547 udp dport 546 accept
            ip saddr 10.9.0.0/24 tcp dport 2222 accept
            ip saddr 10.20.0.0/16 accept
            ip6 saddr fd00:20::/64 accept
            ip saddr 10.30.0.0/16 udp dport 53 accept
          }
        }
      image-repository: mirror.example.com/cache/registry.k8s.io
      keep-swap: 'true'
      key-fingerprints: |
        DE15B14486CD377B9E876E1A234654DA9A296436
        9DC858229FC7DD38854AE2D88D81803C0EBFCD88
        060A61C51B558A7F742B77AAC52FEB6B621E9F35
        0123456789ABCDEF0123456789ABCDEF01234567
      kubelet-unit.conf: |
        # Written by Plimsoll.
        [Service]
        Environment="KUBELET_CONFIG_ARGS=--cloud-provider=external --config=/var/lib/kubelet/config.yaml --config-dir=/etc/kubernetes/kubelet.conf.d --node-ip=10.20.1.1,fd00:20::1"
      kubelet.json: |-
        {
          "apiVersion": "kubelet.config.k8s.io/v1beta1",
          "authentication": {
            "anonymous": {
              "enabled": false
            },
            "webhook": {
              "enabled": true
            }
          },
          "authorization": {
            "mode": "Webhook"
          },
          "eventRecordQPS": 50,
          "failSwapOn": false,
          "kind": "KubeletConfiguration",
          "makeIPTablesUtilChains": true,
          "maxPods": 200,
          "podPidsLimit": 4096,
          "protectKernelDefaults": true,
          "readOnlyPort": 0,
          "rotateCertificates": true,
          "seccompDefault": true,
          "serverTLSBootstrap": true,
          "tlsCipherSuites": [
            "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",
            "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384",
            "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",
            "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",
            "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384",
            "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256"
          ],
          "tlsMinVersion": "VersionTLS12"
        }
      kubernetes-url: https://mirror.example.com/kubernetes
      modules: |
        overlay
        br_netfilter
        nf_tables
        wireguard
      node-name: every-argument
      on-the-way: 'true'
      pause-image: mirror.example.com/cache/registry.k8s.io/pause:3.10
      rsyslog.conf: |
        # Written by Plimsoll.
        global(workDirectory="/var/spool/rsyslog/plimsoll" defaultNetstreamDriverCAFile="/var/spool/rsyslog/plimsoll/trusted.crt" maxMessageSize="256k")
        module(load="imjournal" stateFile="journal" ratelimit.interval="0")
        module(load="imfile")
        input(type="imfile" file="/var/log/pods/*/*/*.log" tag="pod" addMetadata="on" reopenOnTruncate="on")
        input(type="imfile" file="/var/log/audit/audit.log" tag="audit" addMetadata="on" reopenOnTruncate="on")
        input(type="imfile" file="/var/log/kubernetes/audit/audit.log" tag="kube-audit" addMetadata="on" reopenOnTruncate="on")

        # RFC 5424. A line from a file starts with the file's name, which tells the namespace, the pod and the container.
        template(name="line" type="string"
          string="<%pri%>1 %timestamp:::date-rfc3339% %hostname% %app-name% %procid% - - %$!metadata!filename% %msg%")

        # While the collector is away, up to a gigabyte waits on disk.
        action(type="omfwd" protocol="tcp" tcp_framing="octet-counted" template="line" action.resumeRetryCount="-1"
          queue.type="LinkedList" queue.filename="outbox" queue.maxDiskSpace="1g" queue.saveOnShutdown="on"
          target="logs.example.com" port="6515" streamDriver="gtls" streamDriverMode="1" streamDriverAuthMode="x509/name" streamDriverPermittedPeers="logs.example.com")
      run: '1'
      services: |
        default/kubernetes
        kube-system/kube-dns
      sysctls: |
        fs.inotify.max_user_watches = 524288
        kernel.keys.root_maxbytes = 25000000
        kernel.keys.root_maxkeys = 1000000
        kernel.panic = 10
        kernel.panic_on_oops = 1
        net.bridge.bridge-nf-call-ip6tables = 1
        net.bridge.bridge-nf-call-iptables = 1
        net.ipv4.ip_forward = 1
        vm.overcommit_memory = 1
        vm.panic_on_oom = 0
      timeout: '900'
      upgrade.json: '{"apiVersion":"kubeadm.k8s.io/v1beta4","kind":"UpgradeConfiguration","apply":{"ignorePreflightErrors":["NumCPU"],"patches":{"directory":"/etc/kubernetes/patches"},"kubernetesVersion":"v1.36.3"},"node":{"ignorePreflightErrors":["NumCPU"],"patches":{"directory":"/etc/kubernetes/patches"}},"timeouts":{"controlPlaneComponentHealthCheck":"900s","kubeletHealthCheck":"900s","kubernetesAPICall":"900s","etcdAPICall":"900s","tlsBootstrap":"900s","discovery":"900s","upgradeManifests":"900s"}}'
      version: 1.36.3
      zabbix.conf: |
        # Written by Plimsoll.
        Server=zabbix.example.com
        ServerActive=zabbix.example.com
        PidFile=/run/zabbix/zabbix_agentd.pid
        LogType=system
        TLSConnect=psk
        TLSAccept=psk
        TLSPSKFile=/etc/plimsoll/zabbix.psk
        TLSPSKIdentity=nodes
      zabbix.psk: 5ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2e7
---
resource: command:remote:Command it:a:admit
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-approver
  - Command it-cluster
  - Command it:a:finish
  - Command it:a:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s cluster/admit.sh create
  logging: stderr
  update: sudo -n bash -s cluster/admit.sh update
  stdin:
    secret: true
    scripts: approver/addresses.sh approver/approve.sh approver/entitlement.sh approver/request.sh cluster/admin.sh cluster/admit.sh cluster/node.sh cluster/token.sh lib.sh
    values:
      kubeconfig: /etc/kubernetes/admin.conf
      labels: |
        example.com/rack=r1
        example.com/tier=gold
        node-role.kubernetes.io/worker=
        plimsoll/kubelet-version=1.37
        plimsoll/pool=it
        plimsoll/user-namespaces=true
      node: a
      record.json: '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"plimsoll-node-a","namespace":"kube-system","labels":{"example.com/programme":"payments","plimsoll/pool":"it","plimsoll/pool-id":"29045f7cbf532b807dc1f80476b3d674"},"annotations":{"example.com/runbook":"https://wiki.example.com/payments"}},"data":{"node":"a","host":"a","role":"control-plane","machine":"id-of-a","names":"a\n192.0.2.1\na.example.com\na.internal","labels":"example.com/rack=r1\nexample.com/tier=gold\nnode-role.kubernetes.io/worker=\nplimsoll/kubelet-version=1.37\nplimsoll/pool=it\nplimsoll/user-namespaces=true","taints":"example.com/dedicated=risk:NoExecute","kubelet":"{\"apiVersion\":\"kubelet.config.k8s.io/v1beta1\",\"kind\":\"KubeletConfiguration\",\"authentication\":{\"anonymous\":{\"enabled\":false},\"webhook\":{\"enabled\":true}},\"authorization\":{\"mode\":\"Webhook\"},\"readOnlyPort\":0,\"makeIPTablesUtilChains\":true,\"eventRecordQPS\":50,\"rotateCertificates\":true,\"serverTLSBootstrap\":true,\"tlsMinVersion\":\"VersionTLS12\",\"tlsCipherSuites\":[\"TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256\",\"TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384\",\"TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256\",\"TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256\",\"TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384\",\"TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256\"],\"podPidsLimit\":4096,\"seccompDefault\":true,\"protectKernelDefaults\":true,\"failSwapOn\":false,\"maxPods\":200}","version":"1.37.2","baseline":"dfe4e4a2f5e94ee935b8eb611d9cdd81"}}'
      run: '1'
      taints: |
        example.com/dedicated=risk:NoExecute
      timeout: '900'
      token: ''
---
resource: command:remote:Command it:a:finish
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it:a:preflight
  - Command it:a:resume
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 190
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s host/finish.sh create
  logging: stderr
  update: sudo -n bash -s host/finish.sh update
  stdin:
    secret: true
    scripts: host/finish.sh host/follow.sh host/host.sh host/progress.sh lib.sh
    values:
      baseline: dfe4e4a2f5e94ee935b8eb611d9cdd81
      run: '1'
---
resource: command:remote:Command it:a:preflight
parent: plimsoll:index:ControlPlaneBaseline it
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
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s host/preflight.sh create
  logging: stderr
  update: sudo -n bash -s host/preflight.sh update
  stdin:
    secret: true
    scripts: host/api-references.awk host/host.sh host/preflight.sh lib.sh
    values:
      control-plane: 'true'
      host: a
      modules: |
        overlay
        br_netfilter
        nf_tables
        wireguard
      node-name: every-argument
      settings: 12133f00c69c732c5fa391065d13231c
      version: 1.37.2
---
resource: command:remote:Command it:a:report
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it:a:admit
  - Command it:a:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s host/report.sh create
  logging: stderr
  update: sudo -n bash -s host/report.sh update
  stdin:
    secret: true
    scripts: host/host.sh host/report.sh lib.sh
    values:
      baseline: dfe4e4a2f5e94ee935b8eb611d9cdd81
      run: '1'
---
resource: command:remote:Command it:a:resume
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it:a:preflight
  - Command it:a:start
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 190
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s host/resume.sh create
  logging: stderr
  update: sudo -n bash -s host/resume.sh update
  stdin:
    secret: true
    scripts: host/follow.sh host/host.sh host/progress.sh host/resume.sh lib.sh
    values:
      baseline: dfe4e4a2f5e94ee935b8eb611d9cdd81
      run: '1'
---
resource: command:remote:Command it:a:start
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it-snapshot
  - Command it:a:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 190
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s host/start.sh create
  logging: stderr
  update: sudo -n bash -s host/start.sh update
  stdin:
    secret: true
    scripts: host/back.sh host/change.sh host/drain.sh host/facts.sh host/files/containerd-drop-in.toml host/files/containerd.toml host/files/grub.sh host/files/plimsoll-change.service host/files/plimsoll-firewall.service host/files/plimsoll-leave.service host/files/plimsoll-logs.service host/files/plimsoll-node.sh host/follow.sh host/forward.sh host/host.sh host/join.sh host/packages/apt.sh host/packages/dnf.sh host/packages/packages.sh host/parts.sh host/parts/audit.sh host/parts/boot.sh host/parts/certificates.sh host/parts/containerd.sh host/parts/firewall.sh host/parts/kernel.sh host/parts/kubelet.sh host/parts/logs.sh host/parts/permissions.sh host/parts/program.sh host/parts/swap.sh host/parts/tools.sh host/parts/zabbix.sh host/program.sh host/progress.sh host/reboot.sh host/reset.sh host/stage.sh host/start.sh host/undo.sh host/units.sh host/verify.sh lib.sh
    values:
      api-server: https://10.20.0.1:6443
      audit.rules: |
        -w /etc/kubernetes -p wa -k plimsoll
        -w /etc/containerd -p wa -k plimsoll
        -w /etc/systemd/system -p wa -k plimsoll
        -w /var/lib/kubelet/config.yaml -p wa -k plimsoll
        -w /usr/bin/kubelet -p wa -k plimsoll
        -w /usr/bin/kubeadm -p wa -k plimsoll
        -w /usr/bin/containerd -p wa -k plimsoll
        -w /usr/bin/runc -p wa -k plimsoll
        -w /etc/ssh -p wa
      baseline: dfe4e4a2f5e94ee935b8eb611d9cdd81
      ca-certificates: |
        -----BEGIN CERTIFICATE-----
        MIIBAjCBtaADAgECAhQxDtjGhnonPthMN7iXVbrCPJHDKDAFBgMrZXAwFzEVMBMG
        A1UEAwwMUm9vdCB0byAyMDM2MB4XDTI2MTIyNTA4MzgyOVoXDTM2MDYzMDA4Mzgy
        OVowFzEVMBMGA1UEAwwMUm9vdCB0byAyMDM2MCowBQYDK2VwAyEAAfsSP9sbL3Cr
        Mde4YCNVQLNXv7PXjc5RPCV3g5icUo6jEzARMA8GA1UdEwEB/wQFMAMBAf8wBQYD
        K2VwA0EARWPgyvux5TmaeIjERjjnFv0Z1dgnW6uPB6WI2mDdQir8u+wMGAST+P+0
        pjR0FvSOCgYhMUuz/R+zJpJiE9yrCw==
        -----END CERTIFICATE-----
      cluster-ca: |
        -----BEGIN CERTIFICATE-----
        MIIDMjCCAhqgAwIBAgIUUDYmads/IAHEydGZZVhZrXrsvqYwDQYJKoZIhvcNAQEL
        BQAwFTETMBEGA1UEAwwKa3ViZXJuZXRlczAeFw0yNjEyMjUxMjIyMzBaFw0zNjEy
        MjIxMjIyMzBaMBUxEzARBgNVBAMMCmt1YmVybmV0ZXMwggEiMA0GCSqGSIb3DQEB
        AQUAA4IBDwAwggEKAoIBAQD5+9blsg8iZi5YH5S8OncdnOJDe6rBxX+Q5NtC218f
        LDKwpmVYQ5fAaWadjP+mMbs3+uzsW5OJw+z1/aA7/bkx4ZMYvhK5bAfzuSYyj0aX
        9CQvyavcxIzwuLSxGjbo/go+wc83QUU40qMPvz69VTCCfD7ogfwP4ZD247ZdSeCf
        jU8qOegqxDlogruBd490qqU/v3NIm12LWmTUa93jluXtskkSbuT7lJ1+gZs3ZEP4
        G5o2/9mIR7uSLNXF2bb5rqh9i9brNMoBzb/pC6EKD7xZeidtZTU/+Snrn++4dtkp
        J6ho1IBKq/WNJtypiRVta9NQWPWOWBnZxv6CWwo2oDRfAgMBAAGjejB4MB0GA1Ud
        DgQWBBQ3JSW2/x9ml35GOnENgXEPrQK6yjAfBgNVHSMEGDAWgBQ3JSW2/x9ml35G
        OnENgXEPrQK6yjAPBgNVHRMBAf8EBTADAQH/MBUGA1UdEQQOMAyCCmt1YmVybmV0
        ZXMwDgYDVR0PAQH/BAQDAgKkMA0GCSqGSIb3DQEBCwUAA4IBAQCuie+mVFrh7I4p
        N3iv2dP8W9Gg8+qB1Lbo63e1BzMwhMAnyKvzzchmTut8tFTRL+cW6ZXGNmbAZlTx
        m5yqrtVKTFZfcgwPO4lqHghw9+xFpAImGKPrSrivhnZmEzLBuLvw6RKleCw33MGK
        pOyfdQZXBrzzqfYS9bnOipjgVb9o0LSCSQZfPlsS7R+BvX1xUriabQEQW6ieqxUi
        po6+R5wmCtL7eGQCcJr5hrCB8X+Eq4rgQQrSinyhA1zJQ5us0lixt8agS4rcgEFD
        68Yqvktvy5aapeqXMJ86EycTLpsH1W/1U8KqCsjHmHJzan5AZZ5DivFlsaMJcvtQ
        F5N6sVqx
        -----END CERTIFICATE-----
      containerd-url: https://mirror.example.com/docker
      containerd-version: 2.3.7
      drain-timeout: '300'
      evict-bare-pods: 'true'
      firewall.nft: |
        # Written by Plimsoll. The first two lines make loading it replace the table in one step.
        table inet plimsoll
        delete table inet plimsoll
        table inet plimsoll {
          chain input {
            type filter hook input priority filter; policy drop;
            ct state established,related accept
            iifname "lo" accept
            meta l4proto icmp accept
            meta l4proto ipv6-icmp accept
            udp sport 67 udp dport 68 accept
            udp sport 547 udp dport 546 accept
            ip saddr 10.9.0.0/24 tcp dport 2222 accept
            ip saddr 10.20.0.0/16 accept
            ip6 saddr fd00:20::/64 accept
            ip saddr 10.30.0.0/16 udp dport 53 accept
          }
        }
      image-repository: mirror.example.com/cache/registry.k8s.io
      keep-swap: 'true'
      key-fingerprints: |
        DE15B14486CD377B9E876E1A234654DA9A296436
        9DC858229FC7DD38854AE2D88D81803C0EBFCD88
        060A61C51B558A7F742B77AAC52FEB6B621E9F35
        0123456789ABCDEF0123456789ABCDEF01234567
      kubelet-unit.conf: |
        # Written by Plimsoll.
        [Service]
        Environment="KUBELET_CONFIG_ARGS=--cloud-provider=external --config=/var/lib/kubelet/config.yaml --config-dir=/etc/kubernetes/kubelet.conf.d --node-ip=10.20.1.1,fd00:20::1"
      kubelet.json: |-
        {
          "apiVersion": "kubelet.config.k8s.io/v1beta1",
          "authentication": {
            "anonymous": {
              "enabled": false
            },
            "webhook": {
              "enabled": true
            }
          },
          "authorization": {
            "mode": "Webhook"
          },
          "eventRecordQPS": 50,
          "failSwapOn": false,
          "kind": "KubeletConfiguration",
          "makeIPTablesUtilChains": true,
          "maxPods": 200,
          "podPidsLimit": 4096,
          "protectKernelDefaults": true,
          "readOnlyPort": 0,
          "rotateCertificates": true,
          "seccompDefault": true,
          "serverTLSBootstrap": true,
          "tlsCipherSuites": [
            "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",
            "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384",
            "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",
            "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",
            "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384",
            "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256"
          ],
          "tlsMinVersion": "VersionTLS12"
        }
      kubernetes-url: https://mirror.example.com/kubernetes
      modules: |
        overlay
        br_netfilter
        nf_tables
        wireguard
      node-name: every-argument
      pause-image: mirror.example.com/cache/registry.k8s.io/pause:3.10
      rsyslog.conf: |
        # Written by Plimsoll.
        global(workDirectory="/var/spool/rsyslog/plimsoll" defaultNetstreamDriverCAFile="/var/spool/rsyslog/plimsoll/trusted.crt" maxMessageSize="256k")
        module(load="imjournal" stateFile="journal" ratelimit.interval="0")
        module(load="imfile")
        input(type="imfile" file="/var/log/pods/*/*/*.log" tag="pod" addMetadata="on" reopenOnTruncate="on")
        input(type="imfile" file="/var/log/audit/audit.log" tag="audit" addMetadata="on" reopenOnTruncate="on")
        input(type="imfile" file="/var/log/kubernetes/audit/audit.log" tag="kube-audit" addMetadata="on" reopenOnTruncate="on")

        # RFC 5424. A line from a file starts with the file's name, which tells the namespace, the pod and the container.
        template(name="line" type="string"
          string="<%pri%>1 %timestamp:::date-rfc3339% %hostname% %app-name% %procid% - - %$!metadata!filename% %msg%")

        # While the collector is away, up to a gigabyte waits on disk.
        action(type="omfwd" protocol="tcp" tcp_framing="octet-counted" template="line" action.resumeRetryCount="-1"
          queue.type="LinkedList" queue.filename="outbox" queue.maxDiskSpace="1g" queue.saveOnShutdown="on"
          target="logs.example.com" port="6515" streamDriver="gtls" streamDriverMode="1" streamDriverAuthMode="x509/name" streamDriverPermittedPeers="logs.example.com")
      run: '1'
      services: |
        default/kubernetes
        kube-system/kube-dns
      sysctls: |
        fs.inotify.max_user_watches = 524288
        kernel.keys.root_maxbytes = 25000000
        kernel.keys.root_maxkeys = 1000000
        kernel.panic = 10
        kernel.panic_on_oops = 1
        net.bridge.bridge-nf-call-ip6tables = 1
        net.bridge.bridge-nf-call-iptables = 1
        net.ipv4.ip_forward = 1
        vm.overcommit_memory = 1
        vm.panic_on_oom = 0
      timeout: '900'
      upgrade.json: '{"apiVersion":"kubeadm.k8s.io/v1beta4","kind":"UpgradeConfiguration","apply":{"ignorePreflightErrors":["NumCPU"],"patches":{"directory":"/etc/kubernetes/patches"},"kubernetesVersion":"v1.37.2"},"node":{"ignorePreflightErrors":["NumCPU"],"patches":{"directory":"/etc/kubernetes/patches"}},"timeouts":{"controlPlaneComponentHealthCheck":"900s","kubeletHealthCheck":"900s","kubernetesAPICall":"900s","etcdAPICall":"900s","tlsBootstrap":"900s","discovery":"900s","upgradeManifests":"900s"}}'
      version: 1.37.2
      zabbix.conf: |
        # Written by Plimsoll.
        Server=zabbix.example.com
        ServerActive=zabbix.example.com
        PidFile=/run/zabbix/zabbix_agentd.pid
        LogType=system
        TLSConnect=psk
        TLSAccept=psk
        TLSPSKFile=/etc/plimsoll/zabbix.psk
        TLSPSKIdentity=nodes
      zabbix.psk: 5ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2e7
---
resource: command:remote:Command it:new:1.36:finish
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it:new:1.36:resume
  - Command it:new:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 190
      host: 10.20.1.2
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s host/finish.sh create
  logging: stderr
  update: sudo -n bash -s host/finish.sh update
  stdin:
    secret: true
    scripts: host/finish.sh host/follow.sh host/host.sh host/progress.sh lib.sh
    values:
      baseline: ea4a1feba0b7b7f579f55156bfa7ec40
      on-the-way: 'true'
      run: '1'
---
resource: command:remote:Command it:new:1.36:resume
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it:new:1.36:start
  - Command it:new:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 190
      host: 10.20.1.2
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s host/resume.sh create
  logging: stderr
  update: sudo -n bash -s host/resume.sh update
  stdin:
    secret: true
    scripts: host/follow.sh host/host.sh host/progress.sh host/resume.sh lib.sh
    values:
      baseline: ea4a1feba0b7b7f579f55156bfa7ec40
      on-the-way: 'true'
      run: '1'
---
resource: command:remote:Command it:new:1.36:start
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it:a:1.36:finish
  - Command it:new:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 190
      host: 10.20.1.2
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s host/start.sh create
  logging: stderr
  update: sudo -n bash -s host/start.sh update
  stdin:
    secret: true
    scripts: host/back.sh host/change.sh host/drain.sh host/facts.sh host/files/containerd-drop-in.toml host/files/containerd.toml host/files/grub.sh host/files/plimsoll-change.service host/files/plimsoll-firewall.service host/files/plimsoll-leave.service host/files/plimsoll-logs.service host/files/plimsoll-node.sh host/follow.sh host/forward.sh host/host.sh host/join.sh host/packages/apt.sh host/packages/dnf.sh host/packages/packages.sh host/parts.sh host/parts/audit.sh host/parts/boot.sh host/parts/certificates.sh host/parts/containerd.sh host/parts/firewall.sh host/parts/kernel.sh host/parts/kubelet.sh host/parts/logs.sh host/parts/permissions.sh host/parts/program.sh host/parts/swap.sh host/parts/tools.sh host/parts/zabbix.sh host/program.sh host/progress.sh host/reboot.sh host/reset.sh host/stage.sh host/start.sh host/undo.sh host/units.sh host/verify.sh lib.sh
    values:
      api-server: https://10.20.0.1:6443
      audit.rules: |
        -w /etc/kubernetes -p wa -k plimsoll
        -w /etc/containerd -p wa -k plimsoll
        -w /etc/systemd/system -p wa -k plimsoll
        -w /var/lib/kubelet/config.yaml -p wa -k plimsoll
        -w /usr/bin/kubelet -p wa -k plimsoll
        -w /usr/bin/kubeadm -p wa -k plimsoll
        -w /usr/bin/containerd -p wa -k plimsoll
        -w /usr/bin/runc -p wa -k plimsoll
        -w /etc/ssh -p wa
      baseline: ea4a1feba0b7b7f579f55156bfa7ec40
      ca-certificates: |
        -----BEGIN CERTIFICATE-----
        MIIBAjCBtaADAgECAhQxDtjGhnonPthMN7iXVbrCPJHDKDAFBgMrZXAwFzEVMBMG
        A1UEAwwMUm9vdCB0byAyMDM2MB4XDTI2MTIyNTA4MzgyOVoXDTM2MDYzMDA4Mzgy
        OVowFzEVMBMGA1UEAwwMUm9vdCB0byAyMDM2MCowBQYDK2VwAyEAAfsSP9sbL3Cr
        Mde4YCNVQLNXv7PXjc5RPCV3g5icUo6jEzARMA8GA1UdEwEB/wQFMAMBAf8wBQYD
        K2VwA0EARWPgyvux5TmaeIjERjjnFv0Z1dgnW6uPB6WI2mDdQir8u+wMGAST+P+0
        pjR0FvSOCgYhMUuz/R+zJpJiE9yrCw==
        -----END CERTIFICATE-----
      cluster-ca: |
        -----BEGIN CERTIFICATE-----
        MIIDMjCCAhqgAwIBAgIUUDYmads/IAHEydGZZVhZrXrsvqYwDQYJKoZIhvcNAQEL
        BQAwFTETMBEGA1UEAwwKa3ViZXJuZXRlczAeFw0yNjEyMjUxMjIyMzBaFw0zNjEy
        MjIxMjIyMzBaMBUxEzARBgNVBAMMCmt1YmVybmV0ZXMwggEiMA0GCSqGSIb3DQEB
        AQUAA4IBDwAwggEKAoIBAQD5+9blsg8iZi5YH5S8OncdnOJDe6rBxX+Q5NtC218f
        LDKwpmVYQ5fAaWadjP+mMbs3+uzsW5OJw+z1/aA7/bkx4ZMYvhK5bAfzuSYyj0aX
        9CQvyavcxIzwuLSxGjbo/go+wc83QUU40qMPvz69VTCCfD7ogfwP4ZD247ZdSeCf
        jU8qOegqxDlogruBd490qqU/v3NIm12LWmTUa93jluXtskkSbuT7lJ1+gZs3ZEP4
        G5o2/9mIR7uSLNXF2bb5rqh9i9brNMoBzb/pC6EKD7xZeidtZTU/+Snrn++4dtkp
        J6ho1IBKq/WNJtypiRVta9NQWPWOWBnZxv6CWwo2oDRfAgMBAAGjejB4MB0GA1Ud
        DgQWBBQ3JSW2/x9ml35GOnENgXEPrQK6yjAfBgNVHSMEGDAWgBQ3JSW2/x9ml35G
        OnENgXEPrQK6yjAPBgNVHRMBAf8EBTADAQH/MBUGA1UdEQQOMAyCCmt1YmVybmV0
        ZXMwDgYDVR0PAQH/BAQDAgKkMA0GCSqGSIb3DQEBCwUAA4IBAQCuie+mVFrh7I4p
        N3iv2dP8W9Gg8+qB1Lbo63e1BzMwhMAnyKvzzchmTut8tFTRL+cW6ZXGNmbAZlTx
        m5yqrtVKTFZfcgwPO4lqHghw9+xFpAImGKPrSrivhnZmEzLBuLvw6RKleCw33MGK
        pOyfdQZXBrzzqfYS9bnOipjgVb9o0LSCSQZfPlsS7R+BvX1xUriabQEQW6ieqxUi
        po6+R5wmCtL7eGQCcJr5hrCB8X+Eq4rgQQrSinyhA1zJQ5us0lixt8agS4rcgEFD
        68Yqvktvy5aapeqXMJ86EycTLpsH1W/1U8KqCsjHmHJzan5AZZ5DivFlsaMJcvtQ
        F5N6sVqx
        -----END CERTIFICATE-----
      containerd-url: https://mirror.example.com/docker
      containerd-version: 2.3.7
      drain-timeout: '300'
      evict-bare-pods: 'true'
      firewall.nft: |
        # Written by Plimsoll. The first two lines make loading it replace the table in one step.
        table inet plimsoll
        delete table inet plimsoll
        table inet plimsoll {
          chain input {
            type filter hook input priority filter; policy drop;
            ct state established,related accept
            iifname "lo" accept
            meta l4proto icmp accept
            meta l4proto ipv6-icmp accept
            udp sport 67 udp dport 68 accept
            udp sport 547 udp dport 546 accept
            ip saddr 10.9.0.0/24 tcp dport 22 accept
            ip saddr 10.20.0.0/16 accept
            ip6 saddr fd00:20::/64 accept
            ip saddr 10.30.0.0/16 udp dport 53 accept
          }
        }
      image-repository: mirror.example.com/cache/registry.k8s.io
      keep-swap: 'true'
      key-fingerprints: |
        DE15B14486CD377B9E876E1A234654DA9A296436
        9DC858229FC7DD38854AE2D88D81803C0EBFCD88
        060A61C51B558A7F742B77AAC52FEB6B621E9F35
        0123456789ABCDEF0123456789ABCDEF01234567
      kubelet-unit.conf: |
        # Written by Plimsoll.
        [Service]
        Environment="KUBELET_CONFIG_ARGS=--cloud-provider=external --config=/var/lib/kubelet/config.yaml --config-dir=/etc/kubernetes/kubelet.conf.d"
      kubelet.json: |-
        {
          "apiVersion": "kubelet.config.k8s.io/v1beta1",
          "authentication": {
            "anonymous": {
              "enabled": false
            },
            "webhook": {
              "enabled": true
            }
          },
          "authorization": {
            "mode": "Webhook"
          },
          "eventRecordQPS": 50,
          "failSwapOn": false,
          "kind": "KubeletConfiguration",
          "makeIPTablesUtilChains": true,
          "maxPods": 200,
          "podPidsLimit": 4096,
          "protectKernelDefaults": true,
          "readOnlyPort": 0,
          "rotateCertificates": true,
          "seccompDefault": true,
          "serverTLSBootstrap": true,
          "tlsCipherSuites": [
            "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",
            "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384",
            "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",
            "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",
            "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384",
            "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256"
          ],
          "tlsMinVersion": "VersionTLS12"
        }
      kubernetes-url: https://mirror.example.com/kubernetes
      modules: |
        overlay
        br_netfilter
        nf_tables
        wireguard
      on-the-way: 'true'
      pause-image: mirror.example.com/cache/registry.k8s.io/pause:3.10
      rsyslog.conf: |
        # Written by Plimsoll.
        global(workDirectory="/var/spool/rsyslog/plimsoll" defaultNetstreamDriverCAFile="/var/spool/rsyslog/plimsoll/trusted.crt" maxMessageSize="256k")
        module(load="imjournal" stateFile="journal" ratelimit.interval="0")
        module(load="imfile")
        input(type="imfile" file="/var/log/pods/*/*/*.log" tag="pod" addMetadata="on" reopenOnTruncate="on")
        input(type="imfile" file="/var/log/audit/audit.log" tag="audit" addMetadata="on" reopenOnTruncate="on")
        input(type="imfile" file="/var/log/kubernetes/audit/audit.log" tag="kube-audit" addMetadata="on" reopenOnTruncate="on")

        # RFC 5424. A line from a file starts with the file's name, which tells the namespace, the pod and the container.
        template(name="line" type="string"
          string="<%pri%>1 %timestamp:::date-rfc3339% %hostname% %app-name% %procid% - - %$!metadata!filename% %msg%")

        # While the collector is away, up to a gigabyte waits on disk.
        action(type="omfwd" protocol="tcp" tcp_framing="octet-counted" template="line" action.resumeRetryCount="-1"
          queue.type="LinkedList" queue.filename="outbox" queue.maxDiskSpace="1g" queue.saveOnShutdown="on"
          target="logs.example.com" port="6515" streamDriver="gtls" streamDriverMode="1" streamDriverAuthMode="x509/name" streamDriverPermittedPeers="logs.example.com")
      run: '1'
      services: |
        default/kubernetes
        kube-system/kube-dns
      sysctls: |
        fs.inotify.max_user_watches = 524288
        kernel.keys.root_maxbytes = 25000000
        kernel.keys.root_maxkeys = 1000000
        kernel.panic = 10
        kernel.panic_on_oops = 1
        net.bridge.bridge-nf-call-ip6tables = 1
        net.bridge.bridge-nf-call-iptables = 1
        net.ipv4.ip_forward = 1
        vm.overcommit_memory = 1
        vm.panic_on_oom = 0
      timeout: '900'
      upgrade.json: '{"apiVersion":"kubeadm.k8s.io/v1beta4","kind":"UpgradeConfiguration","apply":{"ignorePreflightErrors":["NumCPU"],"patches":{"directory":"/etc/kubernetes/patches"},"kubernetesVersion":"v1.36.3"},"node":{"ignorePreflightErrors":["NumCPU"],"patches":{"directory":"/etc/kubernetes/patches"}},"timeouts":{"controlPlaneComponentHealthCheck":"900s","kubeletHealthCheck":"900s","kubernetesAPICall":"900s","etcdAPICall":"900s","tlsBootstrap":"900s","discovery":"900s","upgradeManifests":"900s"}}'
      version: 1.36.3
      zabbix.conf: |
        # Written by Plimsoll.
        Server=zabbix.example.com
        ServerActive=zabbix.example.com
        PidFile=/run/zabbix/zabbix_agentd.pid
        LogType=system
        TLSConnect=psk
        TLSAccept=psk
        TLSPSKFile=/etc/plimsoll/zabbix.psk
        TLSPSKIdentity=nodes
      zabbix.psk: 5ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2e7
---
resource: command:remote:Command it:new:admit
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-approver
  - Command it-cluster
  - Command it:new:finish
  - Command it:new:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: a.example.com
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2222
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s cluster/admit.sh create
  logging: stderr
  update: sudo -n bash -s cluster/admit.sh update
  stdin:
    secret: true
    scripts: approver/addresses.sh approver/approve.sh approver/entitlement.sh approver/request.sh cluster/admin.sh cluster/admit.sh cluster/node.sh cluster/token.sh lib.sh
    values:
      kubeconfig: /etc/kubernetes/admin.conf
      labels: |
        example.com/tier=gold
        node-role.kubernetes.io/worker=
        plimsoll/kubelet-version=1.37
        plimsoll/pool=it
        plimsoll/user-namespaces=true
      node: new
      record.json: '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"plimsoll-node-new","namespace":"kube-system","labels":{"example.com/programme":"payments","plimsoll/pool":"it","plimsoll/pool-id":"29045f7cbf532b807dc1f80476b3d674"},"annotations":{"example.com/runbook":"https://wiki.example.com/payments"}},"data":{"node":"new","host":"new","role":"control-plane","machine":"id-of-new","names":"new\n192.0.2.1\n10.20.1.2","labels":"example.com/tier=gold\nnode-role.kubernetes.io/worker=\nplimsoll/kubelet-version=1.37\nplimsoll/pool=it\nplimsoll/user-namespaces=true","taints":"example.com/dedicated=risk:NoExecute","kubelet":"{\"apiVersion\":\"kubelet.config.k8s.io/v1beta1\",\"kind\":\"KubeletConfiguration\",\"authentication\":{\"anonymous\":{\"enabled\":false},\"webhook\":{\"enabled\":true}},\"authorization\":{\"mode\":\"Webhook\"},\"readOnlyPort\":0,\"makeIPTablesUtilChains\":true,\"eventRecordQPS\":50,\"rotateCertificates\":true,\"serverTLSBootstrap\":true,\"tlsMinVersion\":\"VersionTLS12\",\"tlsCipherSuites\":[\"TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256\",\"TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384\",\"TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256\",\"TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256\",\"TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384\",\"TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256\"],\"podPidsLimit\":4096,\"seccompDefault\":true,\"protectKernelDefaults\":true,\"failSwapOn\":false,\"maxPods\":200}","version":"1.37.2","baseline":"d0348502ee7ac1317245224181f88267"}}'
      run: '1'
      taints: |
        example.com/dedicated=risk:NoExecute
      timeout: '900'
      token: ''
---
resource: command:remote:Command it:new:finish
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it:new:preflight
  - Command it:new:resume
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 190
      host: 10.20.1.2
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s host/finish.sh create
  logging: stderr
  update: sudo -n bash -s host/finish.sh update
  stdin:
    secret: true
    scripts: host/finish.sh host/follow.sh host/host.sh host/progress.sh lib.sh
    values:
      baseline: d0348502ee7ac1317245224181f88267
      run: '1'
---
resource: command:remote:Command it:new:preflight
parent: plimsoll:index:ControlPlaneBaseline it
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
      host: 10.20.1.2
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s host/preflight.sh create
  logging: stderr
  update: sudo -n bash -s host/preflight.sh update
  stdin:
    secret: true
    scripts: host/api-references.awk host/host.sh host/preflight.sh lib.sh
    values:
      control-plane: 'true'
      host: new
      modules: |
        overlay
        br_netfilter
        nf_tables
        wireguard
      settings: f6d134ebb77eb8abb985a2b166156452
      version: 1.37.2
---
resource: command:remote:Command it:new:report
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it:new:admit
  - Command it:new:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: 10.20.1.2
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s host/report.sh create
  logging: stderr
  update: sudo -n bash -s host/report.sh update
  stdin:
    secret: true
    scripts: host/host.sh host/report.sh lib.sh
    values:
      baseline: d0348502ee7ac1317245224181f88267
      run: '1'
---
resource: command:remote:Command it:new:resume
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it:new:preflight
  - Command it:new:start
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 190
      host: 10.20.1.2
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s host/resume.sh create
  logging: stderr
  update: sudo -n bash -s host/resume.sh update
  stdin:
    secret: true
    scripts: host/follow.sh host/host.sh host/progress.sh host/resume.sh lib.sh
    values:
      baseline: d0348502ee7ac1317245224181f88267
      run: '1'
---
resource: command:remote:Command it:new:start
parent: plimsoll:index:ControlPlaneBaseline it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it:a:report
  - Command it:new:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 190
      host: 10.20.1.2
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-hosts
        -----END OPENSSH PRIVATE KEY-----
      proxy:
        dialErrorLimit: 10
        host: bastion.example.com
        hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
        perDialTimeout: 15
        port: 22
        privateKey: |
          -----BEGIN OPENSSH PRIVATE KEY-----
          key-of-the-bastion
          -----END OPENSSH PRIVATE KEY-----
        user: jump
      user: ops
  create: sudo -n bash -s host/start.sh create
  logging: stderr
  update: sudo -n bash -s host/start.sh update
  stdin:
    secret: true
    scripts: host/back.sh host/change.sh host/drain.sh host/facts.sh host/files/containerd-drop-in.toml host/files/containerd.toml host/files/grub.sh host/files/plimsoll-change.service host/files/plimsoll-firewall.service host/files/plimsoll-leave.service host/files/plimsoll-logs.service host/files/plimsoll-node.sh host/follow.sh host/forward.sh host/host.sh host/join.sh host/packages/apt.sh host/packages/dnf.sh host/packages/packages.sh host/parts.sh host/parts/audit.sh host/parts/boot.sh host/parts/certificates.sh host/parts/containerd.sh host/parts/firewall.sh host/parts/kernel.sh host/parts/kubelet.sh host/parts/logs.sh host/parts/permissions.sh host/parts/program.sh host/parts/swap.sh host/parts/tools.sh host/parts/zabbix.sh host/program.sh host/progress.sh host/reboot.sh host/reset.sh host/stage.sh host/start.sh host/undo.sh host/units.sh host/verify.sh lib.sh
    values:
      api-server: https://10.20.0.1:6443
      audit.rules: |
        -w /etc/kubernetes -p wa -k plimsoll
        -w /etc/containerd -p wa -k plimsoll
        -w /etc/systemd/system -p wa -k plimsoll
        -w /var/lib/kubelet/config.yaml -p wa -k plimsoll
        -w /usr/bin/kubelet -p wa -k plimsoll
        -w /usr/bin/kubeadm -p wa -k plimsoll
        -w /usr/bin/containerd -p wa -k plimsoll
        -w /usr/bin/runc -p wa -k plimsoll
        -w /etc/ssh -p wa
      baseline: d0348502ee7ac1317245224181f88267
      ca-certificates: |
        -----BEGIN CERTIFICATE-----
        MIIBAjCBtaADAgECAhQxDtjGhnonPthMN7iXVbrCPJHDKDAFBgMrZXAwFzEVMBMG
        A1UEAwwMUm9vdCB0byAyMDM2MB4XDTI2MTIyNTA4MzgyOVoXDTM2MDYzMDA4Mzgy
        OVowFzEVMBMGA1UEAwwMUm9vdCB0byAyMDM2MCowBQYDK2VwAyEAAfsSP9sbL3Cr
        Mde4YCNVQLNXv7PXjc5RPCV3g5icUo6jEzARMA8GA1UdEwEB/wQFMAMBAf8wBQYD
        K2VwA0EARWPgyvux5TmaeIjERjjnFv0Z1dgnW6uPB6WI2mDdQir8u+wMGAST+P+0
        pjR0FvSOCgYhMUuz/R+zJpJiE9yrCw==
        -----END CERTIFICATE-----
      cluster-ca: |
        -----BEGIN CERTIFICATE-----
        MIIDMjCCAhqgAwIBAgIUUDYmads/IAHEydGZZVhZrXrsvqYwDQYJKoZIhvcNAQEL
        BQAwFTETMBEGA1UEAwwKa3ViZXJuZXRlczAeFw0yNjEyMjUxMjIyMzBaFw0zNjEy
        MjIxMjIyMzBaMBUxEzARBgNVBAMMCmt1YmVybmV0ZXMwggEiMA0GCSqGSIb3DQEB
        AQUAA4IBDwAwggEKAoIBAQD5+9blsg8iZi5YH5S8OncdnOJDe6rBxX+Q5NtC218f
        LDKwpmVYQ5fAaWadjP+mMbs3+uzsW5OJw+z1/aA7/bkx4ZMYvhK5bAfzuSYyj0aX
        9CQvyavcxIzwuLSxGjbo/go+wc83QUU40qMPvz69VTCCfD7ogfwP4ZD247ZdSeCf
        jU8qOegqxDlogruBd490qqU/v3NIm12LWmTUa93jluXtskkSbuT7lJ1+gZs3ZEP4
        G5o2/9mIR7uSLNXF2bb5rqh9i9brNMoBzb/pC6EKD7xZeidtZTU/+Snrn++4dtkp
        J6ho1IBKq/WNJtypiRVta9NQWPWOWBnZxv6CWwo2oDRfAgMBAAGjejB4MB0GA1Ud
        DgQWBBQ3JSW2/x9ml35GOnENgXEPrQK6yjAfBgNVHSMEGDAWgBQ3JSW2/x9ml35G
        OnENgXEPrQK6yjAPBgNVHRMBAf8EBTADAQH/MBUGA1UdEQQOMAyCCmt1YmVybmV0
        ZXMwDgYDVR0PAQH/BAQDAgKkMA0GCSqGSIb3DQEBCwUAA4IBAQCuie+mVFrh7I4p
        N3iv2dP8W9Gg8+qB1Lbo63e1BzMwhMAnyKvzzchmTut8tFTRL+cW6ZXGNmbAZlTx
        m5yqrtVKTFZfcgwPO4lqHghw9+xFpAImGKPrSrivhnZmEzLBuLvw6RKleCw33MGK
        pOyfdQZXBrzzqfYS9bnOipjgVb9o0LSCSQZfPlsS7R+BvX1xUriabQEQW6ieqxUi
        po6+R5wmCtL7eGQCcJr5hrCB8X+Eq4rgQQrSinyhA1zJQ5us0lixt8agS4rcgEFD
        68Yqvktvy5aapeqXMJ86EycTLpsH1W/1U8KqCsjHmHJzan5AZZ5DivFlsaMJcvtQ
        F5N6sVqx
        -----END CERTIFICATE-----
      containerd-url: https://mirror.example.com/docker
      containerd-version: 2.3.7
      drain-timeout: '300'
      evict-bare-pods: 'true'
      firewall.nft: |
        # Written by Plimsoll. The first two lines make loading it replace the table in one step.
        table inet plimsoll
        delete table inet plimsoll
        table inet plimsoll {
          chain input {
            type filter hook input priority filter; policy drop;
            ct state established,related accept
            iifname "lo" accept
            meta l4proto icmp accept
            meta l4proto ipv6-icmp accept
            udp sport 67 udp dport 68 accept
            udp sport 547 udp dport 546 accept
            ip saddr 10.9.0.0/24 tcp dport 22 accept
            ip saddr 10.20.0.0/16 accept
            ip6 saddr fd00:20::/64 accept
            ip saddr 10.30.0.0/16 udp dport 53 accept
          }
        }
      image-repository: mirror.example.com/cache/registry.k8s.io
      keep-swap: 'true'
      key-fingerprints: |
        DE15B14486CD377B9E876E1A234654DA9A296436
        9DC858229FC7DD38854AE2D88D81803C0EBFCD88
        060A61C51B558A7F742B77AAC52FEB6B621E9F35
        0123456789ABCDEF0123456789ABCDEF01234567
      kubelet-unit.conf: |
        # Written by Plimsoll.
        [Service]
        Environment="KUBELET_CONFIG_ARGS=--cloud-provider=external --config=/var/lib/kubelet/config.yaml --config-dir=/etc/kubernetes/kubelet.conf.d"
      kubelet.json: |-
        {
          "apiVersion": "kubelet.config.k8s.io/v1beta1",
          "authentication": {
            "anonymous": {
              "enabled": false
            },
            "webhook": {
              "enabled": true
            }
          },
          "authorization": {
            "mode": "Webhook"
          },
          "eventRecordQPS": 50,
          "failSwapOn": false,
          "kind": "KubeletConfiguration",
          "makeIPTablesUtilChains": true,
          "maxPods": 200,
          "podPidsLimit": 4096,
          "protectKernelDefaults": true,
          "readOnlyPort": 0,
          "rotateCertificates": true,
          "seccompDefault": true,
          "serverTLSBootstrap": true,
          "tlsCipherSuites": [
            "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",
            "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384",
            "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",
            "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",
            "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384",
            "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256"
          ],
          "tlsMinVersion": "VersionTLS12"
        }
      kubernetes-url: https://mirror.example.com/kubernetes
      modules: |
        overlay
        br_netfilter
        nf_tables
        wireguard
      pause-image: mirror.example.com/cache/registry.k8s.io/pause:3.10
      rsyslog.conf: |
        # Written by Plimsoll.
        global(workDirectory="/var/spool/rsyslog/plimsoll" defaultNetstreamDriverCAFile="/var/spool/rsyslog/plimsoll/trusted.crt" maxMessageSize="256k")
        module(load="imjournal" stateFile="journal" ratelimit.interval="0")
        module(load="imfile")
        input(type="imfile" file="/var/log/pods/*/*/*.log" tag="pod" addMetadata="on" reopenOnTruncate="on")
        input(type="imfile" file="/var/log/audit/audit.log" tag="audit" addMetadata="on" reopenOnTruncate="on")
        input(type="imfile" file="/var/log/kubernetes/audit/audit.log" tag="kube-audit" addMetadata="on" reopenOnTruncate="on")

        # RFC 5424. A line from a file starts with the file's name, which tells the namespace, the pod and the container.
        template(name="line" type="string"
          string="<%pri%>1 %timestamp:::date-rfc3339% %hostname% %app-name% %procid% - - %$!metadata!filename% %msg%")

        # While the collector is away, up to a gigabyte waits on disk.
        action(type="omfwd" protocol="tcp" tcp_framing="octet-counted" template="line" action.resumeRetryCount="-1"
          queue.type="LinkedList" queue.filename="outbox" queue.maxDiskSpace="1g" queue.saveOnShutdown="on"
          target="logs.example.com" port="6515" streamDriver="gtls" streamDriverMode="1" streamDriverAuthMode="x509/name" streamDriverPermittedPeers="logs.example.com")
      run: '1'
      services: |
        default/kubernetes
        kube-system/kube-dns
      sysctls: |
        fs.inotify.max_user_watches = 524288
        kernel.keys.root_maxbytes = 25000000
        kernel.keys.root_maxkeys = 1000000
        kernel.panic = 10
        kernel.panic_on_oops = 1
        net.bridge.bridge-nf-call-ip6tables = 1
        net.bridge.bridge-nf-call-iptables = 1
        net.ipv4.ip_forward = 1
        vm.overcommit_memory = 1
        vm.panic_on_oom = 0
      timeout: '900'
      upgrade.json: '{"apiVersion":"kubeadm.k8s.io/v1beta4","kind":"UpgradeConfiguration","apply":{"ignorePreflightErrors":["NumCPU"],"patches":{"directory":"/etc/kubernetes/patches"},"kubernetesVersion":"v1.37.2"},"node":{"ignorePreflightErrors":["NumCPU"],"patches":{"directory":"/etc/kubernetes/patches"}},"timeouts":{"controlPlaneComponentHealthCheck":"900s","kubeletHealthCheck":"900s","kubernetesAPICall":"900s","etcdAPICall":"900s","tlsBootstrap":"900s","discovery":"900s","upgradeManifests":"900s"}}'
      version: 1.37.2
      zabbix.conf: |
        # Written by Plimsoll.
        Server=zabbix.example.com
        ServerActive=zabbix.example.com
        PidFile=/run/zabbix/zabbix_agentd.pid
        LogType=system
        TLSConnect=psk
        TLSAccept=psk
        TLSPSKFile=/etc/plimsoll/zabbix.psk
        TLSPSKIdentity=nodes
      zabbix.psk: 5ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2e75ec2e7
---
resource: plimsoll:nodes:DeclaredSettings it
parent: plimsoll:index:ControlPlaneBaseline it
after: []
