outputs:
  name: it
  poolName: it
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
  userData: |
    #cloud-config
    write_files:
      - path: /run/plimsoll-first-boot
        permissions: '0600'
        content: |
          #!/usr/bin/env bash
          # Usage: bash -s SCRIPT ARGUMENT... < this file, then a line "PATH CONTENT" for each file, then "end"
          # Unpacks the files into memory and runs one of them. Backslashes and line breaks in CONTENT are escaped.
          receive() {
            set -euo pipefail
            export LC_ALL=C
            umask 077
            local line path
            folder=$(mktemp --directory /dev/shm/plimsoll.XXXXXX)
            trap 'rm -rf "$folder"' EXIT
            cd "$folder"

            cat >payload
            while IFS= read -r line && [[ $line != end ]]; do
              path=${line%% *}
              [[ -d ${path%/*} ]] || mkdir -p "${path%/*}"
              printf '%b' "${line:${#path}+1}" >"$path"
            done <payload
            rm payload
            if [[ $line != end ]]; then
              echo "The connection was cut before the script had arrived, so nothing was run." >&2
              exit 1
            fi
            bash "scripts/$1" "${@:2}" </dev/null
            exit
          }
          receive "$@"
          <scripts/host/api-references.awk>
          <scripts/host/back.sh>
          <scripts/host/change.sh>
          <scripts/host/drain.sh>
          <scripts/host/facts.sh>
          <scripts/host/files/containerd-drop-in.toml>
          <scripts/host/files/containerd.toml>
          <scripts/host/files/grub.sh>
          <scripts/host/files/plimsoll-change.service>
          <scripts/host/files/plimsoll-firewall.service>
          <scripts/host/files/plimsoll-leave.service>
          <scripts/host/files/plimsoll-logs.service>
          <scripts/host/files/plimsoll-node.sh>
          <scripts/host/first-boot.sh>
          <scripts/host/forward.sh>
          <scripts/host/host.sh>
          <scripts/host/join.sh>
          <scripts/host/packages/apt.sh>
          <scripts/host/packages/dnf.sh>
          <scripts/host/packages/packages.sh>
          <scripts/host/parts.sh>
          <scripts/host/parts/audit.sh>
          <scripts/host/parts/boot.sh>
          <scripts/host/parts/certificates.sh>
          <scripts/host/parts/containerd.sh>
          <scripts/host/parts/firewall.sh>
          <scripts/host/parts/kernel.sh>
          <scripts/host/parts/kubelet.sh>
          <scripts/host/parts/logs.sh>
          <scripts/host/parts/permissions.sh>
          <scripts/host/parts/program.sh>
          <scripts/host/parts/swap.sh>
          <scripts/host/parts/tools.sh>
          <scripts/host/parts/zabbix.sh>
          <scripts/host/preflight.sh>
          <scripts/host/program.sh>
          <scripts/host/progress.sh>
          <scripts/host/reboot.sh>
          <scripts/host/reset.sh>
          <scripts/host/stage.sh>
          <scripts/host/undo.sh>
          <scripts/host/units.sh>
          <scripts/host/verify.sh>
          <scripts/lib.sh>
          values/api-server https://10.20.0.1:6443
          values/audit.rules -w /etc/kubernetes -p wa -k plimsoll\n-w /etc/containerd -p wa -k plimsoll\n-w /etc/systemd/system -p wa -k plimsoll\n-w /var/lib/kubelet/config.yaml -p wa -k plimsoll\n-w /usr/bin/kubelet -p wa -k plimsoll\n-w /usr/bin/kubeadm -p wa -k plimsoll\n-w /usr/bin/containerd -p wa -k plimsoll\n-w /usr/bin/runc -p wa -k plimsoll\n
          values/baseline 4b776447c959c818c9dee403ca88c8b4
          values/cluster-ca -----BEGIN CERTIFICATE-----\nMIIDMjCCAhqgAwIBAgIUUDYmads/IAHEydGZZVhZrXrsvqYwDQYJKoZIhvcNAQEL\nBQAwFTETMBEGA1UEAwwKa3ViZXJuZXRlczAeFw0yNjEyMjUxMjIyMzBaFw0zNjEy\nMjIxMjIyMzBaMBUxEzARBgNVBAMMCmt1YmVybmV0ZXMwggEiMA0GCSqGSIb3DQEB\nAQUAA4IBDwAwggEKAoIBAQD5+9blsg8iZi5YH5S8OncdnOJDe6rBxX+Q5NtC218f\nLDKwpmVYQ5fAaWadjP+mMbs3+uzsW5OJw+z1/aA7/bkx4ZMYvhK5bAfzuSYyj0aX\n9CQvyavcxIzwuLSxGjbo/go+wc83QUU40qMPvz69VTCCfD7ogfwP4ZD247ZdSeCf\njU8qOegqxDlogruBd490qqU/v3NIm12LWmTUa93jluXtskkSbuT7lJ1+gZs3ZEP4\nG5o2/9mIR7uSLNXF2bb5rqh9i9brNMoBzb/pC6EKD7xZeidtZTU/+Snrn++4dtkp\nJ6ho1IBKq/WNJtypiRVta9NQWPWOWBnZxv6CWwo2oDRfAgMBAAGjejB4MB0GA1Ud\nDgQWBBQ3JSW2/x9ml35GOnENgXEPrQK6yjAfBgNVHSMEGDAWgBQ3JSW2/x9ml35G\nOnENgXEPrQK6yjAPBgNVHRMBAf8EBTADAQH/MBUGA1UdEQQOMAyCCmt1YmVybmV0\nZXMwDgYDVR0PAQH/BAQDAgKkMA0GCSqGSIb3DQEBCwUAA4IBAQCuie+mVFrh7I4p\nN3iv2dP8W9Gg8+qB1Lbo63e1BzMwhMAnyKvzzchmTut8tFTRL+cW6ZXGNmbAZlTx\nm5yqrtVKTFZfcgwPO4lqHghw9+xFpAImGKPrSrivhnZmEzLBuLvw6RKleCw33MGK\npOyfdQZXBrzzqfYS9bnOipjgVb9o0LSCSQZfPlsS7R+BvX1xUriabQEQW6ieqxUi\npo6+R5wmCtL7eGQCcJr5hrCB8X+Eq4rgQQrSinyhA1zJQ5us0lixt8agS4rcgEFD\n68Yqvktvy5aapeqXMJ86EycTLpsH1W/1U8KqCsjHmHJzan5AZZ5DivFlsaMJcvtQ\nF5N6sVqx\n-----END CERTIFICATE-----\n
          values/containerd-url https://download.docker.com/linux
          values/containerd-version 2.3
          values/drain-timeout 600
          values/host of it
          values/image-repository registry.k8s.io
          values/key-fingerprints DE15B14486CD377B9E876E1A234654DA9A296436\n9DC858229FC7DD38854AE2D88D81803C0EBFCD88\n060A61C51B558A7F742B77AAC52FEB6B621E9F35\n
          values/kubelet-unit.conf # Written by Plimsoll.\n[Service]\nEnvironment="KUBELET_CONFIG_ARGS=--config=/var/lib/kubelet/config.yaml --config-dir=/etc/kubernetes/kubelet.conf.d"\n
          values/kubelet.json {\n  "apiVersion": "kubelet.config.k8s.io/v1beta1",\n  "authentication": {\n    "anonymous": {\n      "enabled": false\n    },\n    "webhook": {\n      "enabled": true\n    }\n  },\n  "authorization": {\n    "mode": "Webhook"\n  },\n  "eventRecordQPS": 50,\n  "failSwapOn": true,\n  "kind": "KubeletConfiguration",\n  "makeIPTablesUtilChains": true,\n  "podPidsLimit": 4096,\n  "protectKernelDefaults": true,\n  "readOnlyPort": 0,\n  "rotateCertificates": true,\n  "seccompDefault": true,\n  "serverTLSBootstrap": true,\n  "tlsCipherSuites": [\n    "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",\n    "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384",\n    "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",\n    "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",\n    "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384",\n    "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256"\n  ],\n  "tlsMinVersion": "VersionTLS12"\n}
          values/kubernetes-url https://pkgs.k8s.io/core:/stable:
          values/modules overlay\nbr_netfilter\nnf_tables\n
          values/services default/kubernetes\n
          values/sysctls kernel.keys.root_maxbytes = 25000000\nkernel.keys.root_maxkeys = 1000000\nkernel.panic = 10\nkernel.panic_on_oops = 1\nnet.bridge.bridge-nf-call-ip6tables = 1\nnet.bridge.bridge-nf-call-iptables = 1\nnet.ipv4.ip_forward = 1\nvm.overcommit_memory = 1\nvm.panic_on_oom = 0\n
          values/timeout 600
          values/unattended true
          values/upgrade.json {"apiVersion":"kubeadm.k8s.io/v1beta4","kind":"UpgradeConfiguration","apply":{"ignorePreflightErrors":[],"kubernetesVersion":"v1.37.2"},"node":{"ignorePreflightErrors":[]},"timeouts":{"controlPlaneComponentHealthCheck":"600s","kubeletHealthCheck":"600s","kubernetesAPICall":"600s","etcdAPICall":"600s","tlsBootstrap":"600s","discovery":"600s","upgradeManifests":"600s"}}
          values/version 1.37.2
          end
    runcmd:
      - bash -s host/first-boot.sh </run/plimsoll-first-boot
      - rm /run/plimsoll-first-boot
  userDataGzipBase64:
    gzipOf: |
      #cloud-config
      write_files:
        - path: /run/plimsoll-first-boot
          permissions: '0600'
          content: |
            #!/usr/bin/env bash
            # Usage: bash -s SCRIPT ARGUMENT... < this file, then a line "PATH CONTENT" for each file, then "end"
            # Unpacks the files into memory and runs one of them. Backslashes and line breaks in CONTENT are escaped.
            receive() {
              set -euo pipefail
              export LC_ALL=C
              umask 077
              local line path
              folder=$(mktemp --directory /dev/shm/plimsoll.XXXXXX)
              trap 'rm -rf "$folder"' EXIT
              cd "$folder"

              cat >payload
              while IFS= read -r line && [[ $line != end ]]; do
                path=${line%% *}
                [[ -d ${path%/*} ]] || mkdir -p "${path%/*}"
                printf '%b' "${line:${#path}+1}" >"$path"
              done <payload
              rm payload
              if [[ $line != end ]]; then
                echo "The connection was cut before the script had arrived, so nothing was run." >&2
                exit 1
              fi
              bash "scripts/$1" "${@:2}" </dev/null
              exit
            }
            receive "$@"
            <scripts/host/api-references.awk>
            <scripts/host/back.sh>
            <scripts/host/change.sh>
            <scripts/host/drain.sh>
            <scripts/host/facts.sh>
            <scripts/host/files/containerd-drop-in.toml>
            <scripts/host/files/containerd.toml>
            <scripts/host/files/grub.sh>
            <scripts/host/files/plimsoll-change.service>
            <scripts/host/files/plimsoll-firewall.service>
            <scripts/host/files/plimsoll-leave.service>
            <scripts/host/files/plimsoll-logs.service>
            <scripts/host/files/plimsoll-node.sh>
            <scripts/host/first-boot.sh>
            <scripts/host/forward.sh>
            <scripts/host/host.sh>
            <scripts/host/join.sh>
            <scripts/host/packages/apt.sh>
            <scripts/host/packages/dnf.sh>
            <scripts/host/packages/packages.sh>
            <scripts/host/parts.sh>
            <scripts/host/parts/audit.sh>
            <scripts/host/parts/boot.sh>
            <scripts/host/parts/certificates.sh>
            <scripts/host/parts/containerd.sh>
            <scripts/host/parts/firewall.sh>
            <scripts/host/parts/kernel.sh>
            <scripts/host/parts/kubelet.sh>
            <scripts/host/parts/logs.sh>
            <scripts/host/parts/permissions.sh>
            <scripts/host/parts/program.sh>
            <scripts/host/parts/swap.sh>
            <scripts/host/parts/tools.sh>
            <scripts/host/parts/zabbix.sh>
            <scripts/host/preflight.sh>
            <scripts/host/program.sh>
            <scripts/host/progress.sh>
            <scripts/host/reboot.sh>
            <scripts/host/reset.sh>
            <scripts/host/stage.sh>
            <scripts/host/undo.sh>
            <scripts/host/units.sh>
            <scripts/host/verify.sh>
            <scripts/lib.sh>
            values/api-server https://10.20.0.1:6443
            values/audit.rules -w /etc/kubernetes -p wa -k plimsoll\n-w /etc/containerd -p wa -k plimsoll\n-w /etc/systemd/system -p wa -k plimsoll\n-w /var/lib/kubelet/config.yaml -p wa -k plimsoll\n-w /usr/bin/kubelet -p wa -k plimsoll\n-w /usr/bin/kubeadm -p wa -k plimsoll\n-w /usr/bin/containerd -p wa -k plimsoll\n-w /usr/bin/runc -p wa -k plimsoll\n
            values/baseline 4b776447c959c818c9dee403ca88c8b4
            values/cluster-ca -----BEGIN CERTIFICATE-----\nMIIDMjCCAhqgAwIBAgIUUDYmads/IAHEydGZZVhZrXrsvqYwDQYJKoZIhvcNAQEL\nBQAwFTETMBEGA1UEAwwKa3ViZXJuZXRlczAeFw0yNjEyMjUxMjIyMzBaFw0zNjEy\nMjIxMjIyMzBaMBUxEzARBgNVBAMMCmt1YmVybmV0ZXMwggEiMA0GCSqGSIb3DQEB\nAQUAA4IBDwAwggEKAoIBAQD5+9blsg8iZi5YH5S8OncdnOJDe6rBxX+Q5NtC218f\nLDKwpmVYQ5fAaWadjP+mMbs3+uzsW5OJw+z1/aA7/bkx4ZMYvhK5bAfzuSYyj0aX\n9CQvyavcxIzwuLSxGjbo/go+wc83QUU40qMPvz69VTCCfD7ogfwP4ZD247ZdSeCf\njU8qOegqxDlogruBd490qqU/v3NIm12LWmTUa93jluXtskkSbuT7lJ1+gZs3ZEP4\nG5o2/9mIR7uSLNXF2bb5rqh9i9brNMoBzb/pC6EKD7xZeidtZTU/+Snrn++4dtkp\nJ6ho1IBKq/WNJtypiRVta9NQWPWOWBnZxv6CWwo2oDRfAgMBAAGjejB4MB0GA1Ud\nDgQWBBQ3JSW2/x9ml35GOnENgXEPrQK6yjAfBgNVHSMEGDAWgBQ3JSW2/x9ml35G\nOnENgXEPrQK6yjAPBgNVHRMBAf8EBTADAQH/MBUGA1UdEQQOMAyCCmt1YmVybmV0\nZXMwDgYDVR0PAQH/BAQDAgKkMA0GCSqGSIb3DQEBCwUAA4IBAQCuie+mVFrh7I4p\nN3iv2dP8W9Gg8+qB1Lbo63e1BzMwhMAnyKvzzchmTut8tFTRL+cW6ZXGNmbAZlTx\nm5yqrtVKTFZfcgwPO4lqHghw9+xFpAImGKPrSrivhnZmEzLBuLvw6RKleCw33MGK\npOyfdQZXBrzzqfYS9bnOipjgVb9o0LSCSQZfPlsS7R+BvX1xUriabQEQW6ieqxUi\npo6+R5wmCtL7eGQCcJr5hrCB8X+Eq4rgQQrSinyhA1zJQ5us0lixt8agS4rcgEFD\n68Yqvktvy5aapeqXMJ86EycTLpsH1W/1U8KqCsjHmHJzan5AZZ5DivFlsaMJcvtQ\nF5N6sVqx\n-----END CERTIFICATE-----\n
            values/containerd-url https://download.docker.com/linux
            values/containerd-version 2.3
            values/drain-timeout 600
            values/host of it
            values/image-repository registry.k8s.io
            values/key-fingerprints DE15B14486CD377B9E876E1A234654DA9A296436\n9DC858229FC7DD38854AE2D88D81803C0EBFCD88\n060A61C51B558A7F742B77AAC52FEB6B621E9F35\n
            values/kubelet-unit.conf # Written by Plimsoll.\n[Service]\nEnvironment="KUBELET_CONFIG_ARGS=--config=/var/lib/kubelet/config.yaml --config-dir=/etc/kubernetes/kubelet.conf.d"\n
            values/kubelet.json {\n  "apiVersion": "kubelet.config.k8s.io/v1beta1",\n  "authentication": {\n    "anonymous": {\n      "enabled": false\n    },\n    "webhook": {\n      "enabled": true\n    }\n  },\n  "authorization": {\n    "mode": "Webhook"\n  },\n  "eventRecordQPS": 50,\n  "failSwapOn": true,\n  "kind": "KubeletConfiguration",\n  "makeIPTablesUtilChains": true,\n  "podPidsLimit": 4096,\n  "protectKernelDefaults": true,\n  "readOnlyPort": 0,\n  "rotateCertificates": true,\n  "seccompDefault": true,\n  "serverTLSBootstrap": true,\n  "tlsCipherSuites": [\n    "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",\n    "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384",\n    "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",\n    "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",\n    "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384",\n    "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256"\n  ],\n  "tlsMinVersion": "VersionTLS12"\n}
            values/kubernetes-url https://pkgs.k8s.io/core:/stable:
            values/modules overlay\nbr_netfilter\nnf_tables\n
            values/services default/kubernetes\n
            values/sysctls kernel.keys.root_maxbytes = 25000000\nkernel.keys.root_maxkeys = 1000000\nkernel.panic = 10\nkernel.panic_on_oops = 1\nnet.bridge.bridge-nf-call-ip6tables = 1\nnet.bridge.bridge-nf-call-iptables = 1\nnet.ipv4.ip_forward = 1\nvm.overcommit_memory = 1\nvm.panic_on_oom = 0\n
            values/timeout 600
            values/unattended true
            values/upgrade.json {"apiVersion":"kubeadm.k8s.io/v1beta4","kind":"UpgradeConfiguration","apply":{"ignorePreflightErrors":[],"kubernetesVersion":"v1.37.2"},"node":{"ignorePreflightErrors":[]},"timeouts":{"controlPlaneComponentHealthCheck":"600s","kubeletHealthCheck":"600s","kubernetesAPICall":"600s","etcdAPICall":"600s","tlsBootstrap":"600s","discovery":"600s","upgradeManifests":"600s"}}
            values/version 1.37.2
            end
      runcmd:
        - bash -s host/first-boot.sh </run/plimsoll-first-boot
        - rm /run/plimsoll-first-boot
---
resource: command:remote:Command it-approver
parent: plimsoll:index:NodePool it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it:a:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: 10.20.0.1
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
parent: plimsoll:index:NodePool it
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
      host: 10.20.0.1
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
      version: 1.37.2
---
resource: command:remote:Command it-roster
parent: plimsoll:index:NodePool it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-approver
  - Command it:a:preflight
  - Command it:a:report
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: 10.20.0.1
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
      kubeconfig: /etc/kubernetes/admin.conf
      max-removals: '1'
      nodes: |
        a
      pool-id: 38e38a25101484d2b788fe53707b064b
      roster.json: '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"plimsoll-pool-38e38a25101484d2b788fe53707b064b","namespace":"kube-system","labels":{"plimsoll/pool":"it","plimsoll/pool-id":"38e38a25101484d2b788fe53707b064b"}},"data":{}}'
      timeout: '600'
---
resource: command:remote:Command it:a:admit
parent: plimsoll:index:NodePool it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-approver
  - Command it-cluster
  - Command it:a:finish
  - Command it:a:invite
  - Command it:a:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: 10.20.0.1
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
      record.json: '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"plimsoll-node-a","namespace":"kube-system","labels":{"plimsoll/pool":"it","plimsoll/pool-id":"38e38a25101484d2b788fe53707b064b"}},"data":{"node":"a","host":"a","role":"worker","machine":"id-of-a","names":"a\n192.0.2.1\n10.20.1.1","labels":"plimsoll/kubelet-version=1.37\nplimsoll/pool=it\nplimsoll/user-namespaces=true","taints":"","kubelet":"{\"apiVersion\":\"kubelet.config.k8s.io/v1beta1\",\"kind\":\"KubeletConfiguration\",\"authentication\":{\"anonymous\":{\"enabled\":false},\"webhook\":{\"enabled\":true}},\"authorization\":{\"mode\":\"Webhook\"},\"readOnlyPort\":0,\"makeIPTablesUtilChains\":true,\"eventRecordQPS\":50,\"rotateCertificates\":true,\"serverTLSBootstrap\":true,\"tlsMinVersion\":\"VersionTLS12\",\"tlsCipherSuites\":[\"TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256\",\"TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384\",\"TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256\",\"TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256\",\"TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384\",\"TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256\"],\"podPidsLimit\":4096,\"seccompDefault\":true,\"protectKernelDefaults\":true,\"failSwapOn\":true}","version":"1.37.2","baseline":"b2939ebfe0b8a5a96d63d26fc08ea3c9"}}'
      run: '1'
      taints: ''
      timeout: '600'
      token: ''
---
resource: command:remote:Command it:a:finish
parent: plimsoll:index:NodePool it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it:a:invite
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
      baseline: b2939ebfe0b8a5a96d63d26fc08ea3c9
      discovery.json: '{"apiVersion":"v1","kind":"Config","clusters":[{"name":"cluster","cluster":{"server":"https://10.20.0.1:6443","certificate-authority-data":"LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSURNakNDQWhxZ0F3SUJBZ0lVVURZbWFkcy9JQUhFeWRHWlpWaFpyWHJzdnFZd0RRWUpLb1pJaHZjTkFRRUwKQlFBd0ZURVRNQkVHQTFVRUF3d0thM1ZpWlhKdVpYUmxjekFlRncweU5qRXlNalV4TWpJeU16QmFGdzB6TmpFeQpNakl4TWpJeU16QmFNQlV4RXpBUkJnTlZCQU1NQ210MVltVnlibVYwWlhNd2dnRWlNQTBHQ1NxR1NJYjNEUUVCCkFRVUFBNElCRHdBd2dnRUtBb0lCQVFENSs5YmxzZzhpWmk1WUg1UzhPbmNkbk9KRGU2ckJ4WCtRNU50QzIxOGYKTERLd3BtVllRNWZBYVdhZGpQK21NYnMzK3V6c1c1T0p3K3oxL2FBNy9ia3g0Wk1ZdmhLNWJBZnp1U1l5ajBhWAo5Q1F2eWF2Y3hJend1TFN4R2piby9nbyt3YzgzUVVVNDBxTVB2ejY5VlRDQ2ZEN29nZndQNFpEMjQ3WmRTZUNmCmpVOHFPZWdxeERsb2dydUJkNDkwcXFVL3YzTkltMTJMV21UVWE5M2psdVh0c2trU2J1VDdsSjErZ1pzM1pFUDQKRzVvMi85bUlSN3VTTE5YRjJiYjVycWg5aTlick5Nb0J6Yi9wQzZFS0Q3eFplaWR0WlRVLytTbnJuKys0ZHRrcApKNmhvMUlCS3EvV05KdHlwaVJWdGE5TlFXUFdPV0JuWnh2NkNXd28yb0RSZkFnTUJBQUdqZWpCNE1CMEdBMVVkCkRnUVdCQlEzSlNXMi94OW1sMzVHT25FTmdYRVByUUs2eWpBZkJnTlZIU01FR0RBV2dCUTNKU1cyL3g5bWwzNUcKT25FTmdYRVByUUs2eWpBUEJnTlZIUk1CQWY4RUJUQURBUUgvTUJVR0ExVWRFUVFPTUF5Q0NtdDFZbVZ5Ym1WMApaWE13RGdZRFZSMFBBUUgvQkFRREFnS2tNQTBHQ1NxR1NJYjNEUUVCQ3dVQUE0SUJBUUN1aWUrbVZGcmg3STRwCk4zaXYyZFA4VzlHZzgrcUIxTGJvNjNlMUJ6TXdoTUFueUt2enpjaG1UdXQ4dEZUUkwrY1c2WlhHTm1iQVpsVHgKbTV5cXJ0VktURlpmY2d3UE80bHFIZ2h3OSt4RnBBSW1HS1ByU3JpdmhuWm1FekxCdUx2dzZSS2xlQ3czM01HSwpwT3lmZFFaWEJyenpxZllTOWJuT2lwamdWYjlvMExTQ1NRWmZQbHNTN1IrQnZYMXhVcmlhYlFFUVc2aWVxeFVpCnBvNitSNXdtQ3RMN2VHUUNjSnI1aHJDQjhYK0VxNHJnUVFyU2lueWhBMXpKUTV1czBsaXh0OGFnUzRyY2dFRkQKNjhZcXZrdHZ5NWFhcGVxWE1KODZFeWNUTHBzSDFXLzFVOEtxQ3NqSG1ISnphbjVBWlo1RGl2RmxzYU1KY3Z0UQpGNU42c1ZxeAotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg=="}}],"users":[{"name":"joining","user":{"tokenFile":"/run/plimsoll-join/token"}}],"contexts":[{"name":"join","context":{"cluster":"cluster","user":"joining"}}],"current-context":"join"}'
      join.json: '{"apiVersion":"kubeadm.k8s.io/v1beta4","kind":"JoinConfiguration","discovery":{"file":{"kubeConfigPath":"/run/plimsoll-join/discovery.json"}},"nodeRegistration":{"criSocket":"unix:///run/containerd/containerd.sock","taints":[],"kubeletExtraArgs":[{"name":"node-labels","value":"plimsoll/pool=it"}],"ignorePreflightErrors":[]},"timeouts":{"controlPlaneComponentHealthCheck":"600s","kubeletHealthCheck":"600s","kubernetesAPICall":"600s","etcdAPICall":"600s","tlsBootstrap":"600s","discovery":"600s","upgradeManifests":"600s"}}'
      run: '1'
      token: ''
---
resource: command:remote:Command it:a:invite
parent: plimsoll:index:NodePool it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it:a:preflight
  - Command it:a:resume
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: 10.20.0.1
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 22
      user: root
  create: bash -s cluster/invite.sh create
  logging: stderr
  update: bash -s cluster/invite.sh update
  stdin:
    secret: true
    scripts: cluster/admin.sh cluster/invite.sh cluster/node.sh cluster/token.sh lib.sh
    values:
      claim.json: '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"plimsoll-node-a","namespace":"kube-system","labels":{"plimsoll/pool":"it","plimsoll/pool-id":"38e38a25101484d2b788fe53707b064b"}},"data":{"node":"a","machine":"id-of-a","host":"a"}}'
      host: a
      joined: 'true'
      kubeconfig: /etc/kubernetes/admin.conf
      machine: id-of-a
      node: a
      pool-id: 38e38a25101484d2b788fe53707b064b
      run: '1'
---
resource: command:remote:Command it:a:preflight
parent: plimsoll:index:NodePool it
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
      host: a
      modules: |
        overlay
        br_netfilter
        nf_tables
      settings: 64d0945cee0546e39624910e2205d5ea
      version: 1.37.2
---
resource: command:remote:Command it:a:report
parent: plimsoll:index:NodePool it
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
      baseline: b2939ebfe0b8a5a96d63d26fc08ea3c9
      run: '1'
---
resource: command:remote:Command it:a:resume
parent: plimsoll:index:NodePool it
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
      baseline: b2939ebfe0b8a5a96d63d26fc08ea3c9
      run: '1'
---
resource: command:remote:Command it:a:start
parent: plimsoll:index:NodePool it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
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
      baseline: b2939ebfe0b8a5a96d63d26fc08ea3c9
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
      resets-on-removal: 'true'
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
parent: plimsoll:index:NodePool it
after: []
