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
---
resource: command:remote:Command it-a-check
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
      host: 10.20.1.1
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      user: root
  create: bash -s control-plane/preflight.sh create
  logging: stderr
  update: bash -s control-plane/preflight.sh update
  stdin:
    secret: true
    scripts: control-plane/change.sh control-plane/documents.sh control-plane/etcd.sh control-plane/kubeadm-config.sh control-plane/manifest.sh control-plane/preflight.sh control-plane/servers.sh control-plane/snapshot-checks.sh control-plane/transaction.sh control-plane/wanted.sh lib.sh
    values:
      flags: ''
      host: a
      hosts: |
        a
      others: ''
      snapshot-folder: /var/backups/etcd
      timeout: '600'
      versions: |
        1.37.2
      volumes: ''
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
  - Command it:a:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: 10.20.1.1
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      user: root
  create: bash -s approver/install.sh create
  delete: bash -s approver/install.sh delete
  logging: stderr
  update: bash -s approver/install.sh update
  stdin:
    secret: true
    scripts: approver/addresses.sh approver/approve.sh approver/entitlement.sh approver/install.sh approver/request.sh approver/timer.sh cluster/admin.sh lib.sh
    values:
      kubeconfig: /etc/kubernetes/admin.conf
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
      host: 10.20.1.1
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      user: root
  create: bash -s cluster/inspect.sh create
  logging: stderr
  update: bash -s cluster/inspect.sh update
  stdin:
    secret: true
    scripts: cluster/admin.sh cluster/inspect.sh lib.sh
    values:
      kubeconfig: /etc/kubernetes/admin.conf
      settings: 8cc1c21d9ebd92bc15ea8314108b407c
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
  - Command it:a:report
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: 10.20.1.1
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      user: root
  create: bash -s cluster/roster.sh create
  delete: bash -s cluster/roster.sh delete
  logging: stderr
  update: bash -s cluster/roster.sh update
  stdin:
    secret: true
    scripts: cluster/admin.sh cluster/node.sh cluster/remove.sh cluster/roster.sh lib.sh
    values:
      drain-timeout: '600'
      keep-removed-nodes: 'true'
      kubeconfig: /etc/kubernetes/admin.conf
      nodes: |
        a
      pool-id: 29045f7cbf532b807dc1f80476b3d674
      roster.json: '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"plimsoll-pool-29045f7cbf532b807dc1f80476b3d674","namespace":"kube-system","labels":{"plimsoll/pool":"it","plimsoll/pool-id":"29045f7cbf532b807dc1f80476b3d674"}},"data":{}}'
      timeout: '600'
---
resource: command:remote:Command it-snapshot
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
      host: 10.20.1.1
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      user: root
  create: bash -s control-plane/snapshot.sh create
  logging: stderr
  update: bash -s control-plane/snapshot.sh update
  stdin:
    secret: true
    scripts: control-plane/change.sh control-plane/documents.sh control-plane/etcd.sh control-plane/kubeadm-config.sh control-plane/manifest.sh control-plane/restore.sh control-plane/servers.sh control-plane/snapshot-checks.sh control-plane/snapshot.sh control-plane/transaction.sh control-plane/wanted.sh lib.sh
    values:
      snapshot-folder: /var/backups/etcd
      timeout: '600'
      version: 1.37.2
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
      host: 10.20.1.1
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      user: root
  create: bash -s cluster/admit.sh create
  logging: stderr
  update: bash -s cluster/admit.sh update
  stdin:
    secret: true
    scripts: approver/addresses.sh approver/approve.sh approver/entitlement.sh approver/request.sh cluster/admin.sh cluster/admit.sh cluster/node.sh cluster/token.sh lib.sh
    values:
      kubeconfig: /etc/kubernetes/admin.conf
      labels: |
        plimsoll/kubelet-version=1.37
        plimsoll/pool=it
        plimsoll/user-namespaces=true
      node: a
      record.json: '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"plimsoll-node-a","namespace":"kube-system","labels":{"plimsoll/pool":"it","plimsoll/pool-id":"29045f7cbf532b807dc1f80476b3d674"}},"data":{"node":"a","host":"a","role":"control-plane","machine":"id-of-a","names":"a\n192.0.2.1\n10.20.1.1","labels":"plimsoll/kubelet-version=1.37\nplimsoll/pool=it\nplimsoll/user-namespaces=true","taints":"","kubelet":"{\"apiVersion\":\"kubelet.config.k8s.io/v1beta1\",\"kind\":\"KubeletConfiguration\",\"authentication\":{\"anonymous\":{\"enabled\":false},\"webhook\":{\"enabled\":true}},\"authorization\":{\"mode\":\"Webhook\"},\"readOnlyPort\":0,\"makeIPTablesUtilChains\":true,\"eventRecordQPS\":50,\"rotateCertificates\":true,\"serverTLSBootstrap\":true,\"tlsMinVersion\":\"VersionTLS12\",\"tlsCipherSuites\":[\"TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256\",\"TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384\",\"TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256\",\"TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256\",\"TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384\",\"TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256\"],\"podPidsLimit\":4096,\"seccompDefault\":true,\"protectKernelDefaults\":true,\"failSwapOn\":true}","version":"1.37.2","baseline":"935e7b152c7500e9a9051119f00e7bd7"}}'
      run: '1'
      taints: ''
      timeout: '600'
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
      dialErrorLimit: 130
      host: 10.20.1.1
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      user: root
  create: bash -s host/finish.sh create
  logging: stderr
  update: bash -s host/finish.sh update
  stdin:
    secret: true
    scripts: host/finish.sh host/follow.sh host/host.sh host/progress.sh lib.sh
    values:
      baseline: 935e7b152c7500e9a9051119f00e7bd7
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
      host: 10.20.1.1
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      user: root
  create: bash -s host/preflight.sh create
  logging: stderr
  update: bash -s host/preflight.sh update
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
      settings: ed72f18e695913b2dc71b5c4649a6928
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
      host: 10.20.1.1
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      user: root
  create: bash -s host/report.sh create
  logging: stderr
  update: bash -s host/report.sh update
  stdin:
    secret: true
    scripts: host/host.sh host/report.sh lib.sh
    values:
      baseline: 935e7b152c7500e9a9051119f00e7bd7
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
      dialErrorLimit: 130
      host: 10.20.1.1
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      user: root
  create: bash -s host/resume.sh create
  logging: stderr
  update: bash -s host/resume.sh update
  stdin:
    secret: true
    scripts: host/follow.sh host/host.sh host/progress.sh host/resume.sh lib.sh
    values:
      baseline: 935e7b152c7500e9a9051119f00e7bd7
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
      dialErrorLimit: 130
      host: 10.20.1.1
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      user: root
  create: bash -s host/start.sh create
  logging: stderr
  update: bash -s host/start.sh update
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
      baseline: 935e7b152c7500e9a9051119f00e7bd7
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
      containerd-url: https://download.docker.com/linux
      containerd-version: '2.3'
      drain-timeout: '600'
      image-repository: registry.k8s.io
      key-fingerprints: |
        DE15B14486CD377B9E876E1A234654DA9A296436
        9DC858229FC7DD38854AE2D88D81803C0EBFCD88
        060A61C51B558A7F742B77AAC52FEB6B621E9F35
      kubelet-unit.conf: |
        # Written by Plimsoll.
        [Service]
        Environment="KUBELET_CONFIG_ARGS=--config=/var/lib/kubelet/config.yaml --config-dir=/etc/kubernetes/kubelet.conf.d"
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
          "failSwapOn": true,
          "kind": "KubeletConfiguration",
          "makeIPTablesUtilChains": true,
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
      kubernetes-url: 'https://pkgs.k8s.io/core:/stable:'
      modules: |
        overlay
        br_netfilter
        nf_tables
      run: '1'
      services: |
        default/kubernetes
      sysctls: |
        kernel.keys.root_maxbytes = 25000000
        kernel.keys.root_maxkeys = 1000000
        kernel.panic = 10
        kernel.panic_on_oops = 1
        net.bridge.bridge-nf-call-ip6tables = 1
        net.bridge.bridge-nf-call-iptables = 1
        net.ipv4.ip_forward = 1
        vm.overcommit_memory = 1
        vm.panic_on_oom = 0
      timeout: '600'
      upgrade.json: '{"apiVersion":"kubeadm.k8s.io/v1beta4","kind":"UpgradeConfiguration","apply":{"ignorePreflightErrors":[],"kubernetesVersion":"v1.37.2"},"node":{"ignorePreflightErrors":[]},"timeouts":{"controlPlaneComponentHealthCheck":"600s","kubeletHealthCheck":"600s","kubernetesAPICall":"600s","etcdAPICall":"600s","tlsBootstrap":"600s","discovery":"600s","upgradeManifests":"600s"}}'
      version: 1.37.2
---
resource: plimsoll:nodes:DeclaredSettings it
parent: plimsoll:index:ControlPlaneBaseline it
after: []
