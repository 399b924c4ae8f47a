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
  userData:
    $secret: |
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
            values/audit.rules -w /etc/kubernetes -p wa -k plimsoll\n-w /etc/containerd -p wa -k plimsoll\n-w /etc/systemd/system -p wa -k plimsoll\n-w /var/lib/kubelet/config.yaml -p wa -k plimsoll\n-w /usr/bin/kubelet -p wa -k plimsoll\n-w /usr/bin/kubeadm -p wa -k plimsoll\n-w /usr/bin/containerd -p wa -k plimsoll\n-w /usr/bin/runc -p wa -k plimsoll\n-w /etc/ssh -p wa\n
            values/baseline 94fb948316f273f87e0c21be21a05b31
            values/ca-certificates -----BEGIN CERTIFICATE-----\nMIIBAjCBtaADAgECAhQxDtjGhnonPthMN7iXVbrCPJHDKDAFBgMrZXAwFzEVMBMG\nA1UEAwwMUm9vdCB0byAyMDM2MB4XDTI2MTIyNTA4MzgyOVoXDTM2MDYzMDA4Mzgy\nOVowFzEVMBMGA1UEAwwMUm9vdCB0byAyMDM2MCowBQYDK2VwAyEAAfsSP9sbL3Cr\nMde4YCNVQLNXv7PXjc5RPCV3g5icUo6jEzARMA8GA1UdEwEB/wQFMAMBAf8wBQYD\nK2VwA0EARWPgyvux5TmaeIjERjjnFv0Z1dgnW6uPB6WI2mDdQir8u+wMGAST+P+0\npjR0FvSOCgYhMUuz/R+zJpJiE9yrCw==\n-----END CERTIFICATE-----\n
            values/cluster-ca -----BEGIN CERTIFICATE-----\nMIIDMjCCAhqgAwIBAgIUUDYmads/IAHEydGZZVhZrXrsvqYwDQYJKoZIhvcNAQEL\nBQAwFTETMBEGA1UEAwwKa3ViZXJuZXRlczAeFw0yNjEyMjUxMjIyMzBaFw0zNjEy\nMjIxMjIyMzBaMBUxEzARBgNVBAMMCmt1YmVybmV0ZXMwggEiMA0GCSqGSIb3DQEB\nAQUAA4IBDwAwggEKAoIBAQD5+9blsg8iZi5YH5S8OncdnOJDe6rBxX+Q5NtC218f\nLDKwpmVYQ5fAaWadjP+mMbs3+uzsW5OJw+z1/aA7/bkx4ZMYvhK5bAfzuSYyj0aX\n9CQvyavcxIzwuLSxGjbo/go+wc83QUU40qMPvz69VTCCfD7ogfwP4ZD247ZdSeCf\njU8qOegqxDlogruBd490qqU/v3NIm12LWmTUa93jluXtskkSbuT7lJ1+gZs3ZEP4\nG5o2/9mIR7uSLNXF2bb5rqh9i9brNMoBzb/pC6EKD7xZeidtZTU/+Snrn++4dtkp\nJ6ho1IBKq/WNJtypiRVta9NQWPWOWBnZxv6CWwo2oDRfAgMBAAGjejB4MB0GA1Ud\nDgQWBBQ3JSW2/x9ml35GOnENgXEPrQK6yjAfBgNVHSMEGDAWgBQ3JSW2/x9ml35G\nOnENgXEPrQK6yjAPBgNVHRMBAf8EBTADAQH/MBUGA1UdEQQOMAyCCmt1YmVybmV0\nZXMwDgYDVR0PAQH/BAQDAgKkMA0GCSqGSIb3DQEBCwUAA4IBAQCuie+mVFrh7I4p\nN3iv2dP8W9Gg8+qB1Lbo63e1BzMwhMAnyKvzzchmTut8tFTRL+cW6ZXGNmbAZlTx\nm5yqrtVKTFZfcgwPO4lqHghw9+xFpAImGKPrSrivhnZmEzLBuLvw6RKleCw33MGK\npOyfdQZXBrzzqfYS9bnOipjgVb9o0LSCSQZfPlsS7R+BvX1xUriabQEQW6ieqxUi\npo6+R5wmCtL7eGQCcJr5hrCB8X+Eq4rgQQrSinyhA1zJQ5us0lixt8agS4rcgEFD\n68Yqvktvy5aapeqXMJ86EycTLpsH1W/1U8KqCsjHmHJzan5AZZ5DivFlsaMJcvtQ\nF5N6sVqx\n-----END CERTIFICATE-----\n
            values/containerd-url https://mirror.example.com/docker
            values/containerd-version 2.3.7
            values/discovery.json {"apiVersion":"v1","kind":"Config","clusters":[{"name":"cluster","cluster":{"server":"https://10.20.0.1:6443","certificate-authority-data":"LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSURNakNDQWhxZ0F3SUJBZ0lVVURZbWFkcy9JQUhFeWRHWlpWaFpyWHJzdnFZd0RRWUpLb1pJaHZjTkFRRUwKQlFBd0ZURVRNQkVHQTFVRUF3d0thM1ZpWlhKdVpYUmxjekFlRncweU5qRXlNalV4TWpJeU16QmFGdzB6TmpFeQpNakl4TWpJeU16QmFNQlV4RXpBUkJnTlZCQU1NQ210MVltVnlibVYwWlhNd2dnRWlNQTBHQ1NxR1NJYjNEUUVCCkFRVUFBNElCRHdBd2dnRUtBb0lCQVFENSs5YmxzZzhpWmk1WUg1UzhPbmNkbk9KRGU2ckJ4WCtRNU50QzIxOGYKTERLd3BtVllRNWZBYVdhZGpQK21NYnMzK3V6c1c1T0p3K3oxL2FBNy9ia3g0Wk1ZdmhLNWJBZnp1U1l5ajBhWAo5Q1F2eWF2Y3hJend1TFN4R2piby9nbyt3YzgzUVVVNDBxTVB2ejY5VlRDQ2ZEN29nZndQNFpEMjQ3WmRTZUNmCmpVOHFPZWdxeERsb2dydUJkNDkwcXFVL3YzTkltMTJMV21UVWE5M2psdVh0c2trU2J1VDdsSjErZ1pzM1pFUDQKRzVvMi85bUlSN3VTTE5YRjJiYjVycWg5aTlick5Nb0J6Yi9wQzZFS0Q3eFplaWR0WlRVLytTbnJuKys0ZHRrcApKNmhvMUlCS3EvV05KdHlwaVJWdGE5TlFXUFdPV0JuWnh2NkNXd28yb0RSZkFnTUJBQUdqZWpCNE1CMEdBMVVkCkRnUVdCQlEzSlNXMi94OW1sMzVHT25FTmdYRVByUUs2eWpBZkJnTlZIU01FR0RBV2dCUTNKU1cyL3g5bWwzNUcKT25FTmdYRVByUUs2eWpBUEJnTlZIUk1CQWY4RUJUQURBUUgvTUJVR0ExVWRFUVFPTUF5Q0NtdDFZbVZ5Ym1WMApaWE13RGdZRFZSMFBBUUgvQkFRREFnS2tNQTBHQ1NxR1NJYjNEUUVCQ3dVQUE0SUJBUUN1aWUrbVZGcmg3STRwCk4zaXYyZFA4VzlHZzgrcUIxTGJvNjNlMUJ6TXdoTUFueUt2enpjaG1UdXQ4dEZUUkwrY1c2WlhHTm1iQVpsVHgKbTV5cXJ0VktURlpmY2d3UE80bHFIZ2h3OSt4RnBBSW1HS1ByU3JpdmhuWm1FekxCdUx2dzZSS2xlQ3czM01HSwpwT3lmZFFaWEJyenpxZllTOWJuT2lwamdWYjlvMExTQ1NRWmZQbHNTN1IrQnZYMXhVcmlhYlFFUVc2aWVxeFVpCnBvNitSNXdtQ3RMN2VHUUNjSnI1aHJDQjhYK0VxNHJnUVFyU2lueWhBMXpKUTV1czBsaXh0OGFnUzRyY2dFRkQKNjhZcXZrdHZ5NWFhcGVxWE1KODZFeWNUTHBzSDFXLzFVOEtxQ3NqSG1ISnphbjVBWlo1RGl2RmxzYU1KY3Z0UQpGNU42c1ZxeAotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg=="}}],"users":[{"name":"joining","user":{"tokenFile":"/run/plimsoll-join/token"}}],"contexts":[{"name":"join","context":{"cluster":"cluster","user":"joining"}}],"current-context":"join"}
            values/drain-timeout 300
            values/evict-bare-pods true
            values/firewall.nft # Written by Plimsoll. The first two lines make loading it replace the table in one step.\ntable inet plimsoll\ndelete table inet plimsoll\ntable inet plimsoll {\n  chain input {\n    type filter hook input priority filter; policy drop;\n    ct state established,related accept\n    iifname "lo" accept\n    meta l4proto icmp accept\n    meta l4proto ipv6-icmp accept\n    udp sport 67 udp dport 68 accept\n    udp sport 547 udp dport 546 accept\n    ip saddr 10.9.0.0/24 tcp dport 22 accept\n    ip saddr 10.20.0.0/16 accept\n    ip6 saddr fd00:20::/64 accept\n    ip saddr 10.30.0.0/16 udp dport 53 accept\n  }\n}\n
            values/host of it
            values/image-repository mirror.example.com/cache/registry.k8s.io
            values/join.json {"apiVersion":"kubeadm.k8s.io/v1beta4","kind":"JoinConfiguration","discovery":{"file":{"kubeConfigPath":"/run/plimsoll-join/discovery.json"}},"nodeRegistration":{"criSocket":"unix:///run/containerd/containerd.sock","taints":[{"key":"example.com/dedicated","value":"risk","effect":"NoExecute"}],"kubeletExtraArgs":[{"name":"node-labels","value":"example.com/tier=gold,plimsoll/pool=it"}],"ignorePreflightErrors":["NumCPU"]},"patches":{"directory":"/etc/kubernetes/patches"},"timeouts":{"controlPlaneComponentHealthCheck":"900s","kubeletHealthCheck":"900s","kubernetesAPICall":"900s","etcdAPICall":"900s","tlsBootstrap":"900s","discovery":"900s","upgradeManifests":"900s"}}
            values/keep-swap true
            values/key-fingerprints DE15B14486CD377B9E876E1A234654DA9A296436\n9DC858229FC7DD38854AE2D88D81803C0EBFCD88\n060A61C51B558A7F742B77AAC52FEB6B621E9F35\n0123456789ABCDEF0123456789ABCDEF01234567\n
            values/kubelet-unit.conf # Written by Plimsoll.\n[Service]\nEnvironment="KUBELET_CONFIG_ARGS=--cloud-provider=external --config=/var/lib/kubelet/config.yaml --config-dir=/etc/kubernetes/kubelet.conf.d"\n
            values/kubelet.json {\n  "apiVersion": "kubelet.config.k8s.io/v1beta1",\n  "authentication": {\n    "anonymous": {\n      "enabled": false\n    },\n    "webhook": {\n      "enabled": true\n    }\n  },\n  "authorization": {\n    "mode": "Webhook"\n  },\n  "eventRecordQPS": 50,\n  "failSwapOn": false,\n  "kind": "KubeletConfiguration",\n  "makeIPTablesUtilChains": true,\n  "maxPods": 200,\n  "podPidsLimit": 4096,\n  "protectKernelDefaults": true,\n  "readOnlyPort": 0,\n  "rotateCertificates": true,\n  "seccompDefault": true,\n  "serverTLSBootstrap": true,\n  "tlsCipherSuites": [\n    "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",\n    "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384",\n    "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",\n    "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",\n    "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384",\n    "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256"\n  ],\n  "tlsMinVersion": "VersionTLS12"\n}
            values/kubernetes-url https://mirror.example.com/kubernetes
            values/modules overlay\nbr_netfilter\nnf_tables\nwireguard\n
            values/pause-image mirror.example.com/cache/registry.k8s.io/pause:3.10
            values/rsyslog.conf # Written by Plimsoll.\nglobal(workDirectory="/var/spool/rsyslog/plimsoll" defaultNetstreamDriverCAFile="/var/spool/rsyslog/plimsoll/trusted.crt" maxMessageSize="256k")\nmodule(load="imjournal" stateFile="journal" ratelimit.interval="0")\nmodule(load="imfile")\ninput(type="imfile" file="/var/log/pods/*/*/*.log" tag="pod" addMetadata="on" reopenOnTruncate="on")\ninput(type="imfile" file="/var/log/audit/audit.log" tag="audit" addMetadata="on" reopenOnTruncate="on")\ninput(type="imfile" file="/var/log/kubernetes/audit/audit.log" tag="kube-audit" addMetadata="on" reopenOnTruncate="on")\n\n# RFC 5424. A line from a file starts with the file's name, which tells the namespace, the pod and the container.\ntemplate(name="line" type="string"\n  string="<%pri%>1 %timestamp:::date-rfc3339% %hostname% %app-name% %procid% - - %$!metadata!filename% %msg%")\n\n# While the collector is away, up to a gigabyte waits on disk.\naction(type="omfwd" protocol="tcp" tcp_framing="octet-counted" template="line" action.resumeRetryCount="-1"\n  queue.type="LinkedList" queue.filename="outbox" queue.maxDiskSpace="1g" queue.saveOnShutdown="on"\n  target="logs.example.com" port="6515" streamDriver="gtls" streamDriverMode="1" streamDriverAuthMode="x509/name" streamDriverPermittedPeers="logs.example.com")\n
            values/services default/kubernetes\nkube-system/kube-dns\n
            values/sysctls fs.inotify.max_user_watches = 524288\nkernel.keys.root_maxbytes = 25000000\nkernel.keys.root_maxkeys = 1000000\nkernel.panic = 10\nkernel.panic_on_oops = 1\nnet.bridge.bridge-nf-call-ip6tables = 1\nnet.bridge.bridge-nf-call-iptables = 1\nnet.ipv4.ip_forward = 1\nvm.overcommit_memory = 1\nvm.panic_on_oom = 0\n
            values/timeout 900
            values/token-command /usr/local/bin/read-secret\njoin token\n
            values/unattended true
            values/upgrade.json {"apiVersion":"kubeadm.k8s.io/v1beta4","kind":"UpgradeConfiguration","apply":{"ignorePreflightErrors":["NumCPU"],"patches":{"directory":"/etc/kubernetes/patches"},"kubernetesVersion":"v1.37.2"},"node":{"ignorePreflightErrors":["NumCPU"],"patches":{"directory":"/etc/kubernetes/patches"}},"timeouts":{"controlPlaneComponentHealthCheck":"900s","kubeletHealthCheck":"900s","kubernetesAPICall":"900s","etcdAPICall":"900s","tlsBootstrap":"900s","discovery":"900s","upgradeManifests":"900s"}}
            values/version 1.37.2
            values/zabbix-key-command /usr/local/bin/read-secret\nzabbix key\n
            values/zabbix.conf # Written by Plimsoll.\nServer=zabbix.example.com\nServerActive=zabbix.example.com\nPidFile=/run/zabbix/zabbix_agentd.pid\nLogType=system\nTLSConnect=psk\nTLSAccept=psk\nTLSPSKFile=/etc/plimsoll/zabbix.psk\nTLSPSKIdentity=nodes\n
            end
      runcmd:
        - bash -s host/first-boot.sh </run/plimsoll-first-boot
        - rm /run/plimsoll-first-boot
  userDataGzipBase64:
    $secret:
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
              values/audit.rules -w /etc/kubernetes -p wa -k plimsoll\n-w /etc/containerd -p wa -k plimsoll\n-w /etc/systemd/system -p wa -k plimsoll\n-w /var/lib/kubelet/config.yaml -p wa -k plimsoll\n-w /usr/bin/kubelet -p wa -k plimsoll\n-w /usr/bin/kubeadm -p wa -k plimsoll\n-w /usr/bin/containerd -p wa -k plimsoll\n-w /usr/bin/runc -p wa -k plimsoll\n-w /etc/ssh -p wa\n
              values/baseline 94fb948316f273f87e0c21be21a05b31
              values/ca-certificates -----BEGIN CERTIFICATE-----\nMIIBAjCBtaADAgECAhQxDtjGhnonPthMN7iXVbrCPJHDKDAFBgMrZXAwFzEVMBMG\nA1UEAwwMUm9vdCB0byAyMDM2MB4XDTI2MTIyNTA4MzgyOVoXDTM2MDYzMDA4Mzgy\nOVowFzEVMBMGA1UEAwwMUm9vdCB0byAyMDM2MCowBQYDK2VwAyEAAfsSP9sbL3Cr\nMde4YCNVQLNXv7PXjc5RPCV3g5icUo6jEzARMA8GA1UdEwEB/wQFMAMBAf8wBQYD\nK2VwA0EARWPgyvux5TmaeIjERjjnFv0Z1dgnW6uPB6WI2mDdQir8u+wMGAST+P+0\npjR0FvSOCgYhMUuz/R+zJpJiE9yrCw==\n-----END CERTIFICATE-----\n
              values/cluster-ca -----BEGIN CERTIFICATE-----\nMIIDMjCCAhqgAwIBAgIUUDYmads/IAHEydGZZVhZrXrsvqYwDQYJKoZIhvcNAQEL\nBQAwFTETMBEGA1UEAwwKa3ViZXJuZXRlczAeFw0yNjEyMjUxMjIyMzBaFw0zNjEy\nMjIxMjIyMzBaMBUxEzARBgNVBAMMCmt1YmVybmV0ZXMwggEiMA0GCSqGSIb3DQEB\nAQUAA4IBDwAwggEKAoIBAQD5+9blsg8iZi5YH5S8OncdnOJDe6rBxX+Q5NtC218f\nLDKwpmVYQ5fAaWadjP+mMbs3+uzsW5OJw+z1/aA7/bkx4ZMYvhK5bAfzuSYyj0aX\n9CQvyavcxIzwuLSxGjbo/go+wc83QUU40qMPvz69VTCCfD7ogfwP4ZD247ZdSeCf\njU8qOegqxDlogruBd490qqU/v3NIm12LWmTUa93jluXtskkSbuT7lJ1+gZs3ZEP4\nG5o2/9mIR7uSLNXF2bb5rqh9i9brNMoBzb/pC6EKD7xZeidtZTU/+Snrn++4dtkp\nJ6ho1IBKq/WNJtypiRVta9NQWPWOWBnZxv6CWwo2oDRfAgMBAAGjejB4MB0GA1Ud\nDgQWBBQ3JSW2/x9ml35GOnENgXEPrQK6yjAfBgNVHSMEGDAWgBQ3JSW2/x9ml35G\nOnENgXEPrQK6yjAPBgNVHRMBAf8EBTADAQH/MBUGA1UdEQQOMAyCCmt1YmVybmV0\nZXMwDgYDVR0PAQH/BAQDAgKkMA0GCSqGSIb3DQEBCwUAA4IBAQCuie+mVFrh7I4p\nN3iv2dP8W9Gg8+qB1Lbo63e1BzMwhMAnyKvzzchmTut8tFTRL+cW6ZXGNmbAZlTx\nm5yqrtVKTFZfcgwPO4lqHghw9+xFpAImGKPrSrivhnZmEzLBuLvw6RKleCw33MGK\npOyfdQZXBrzzqfYS9bnOipjgVb9o0LSCSQZfPlsS7R+BvX1xUriabQEQW6ieqxUi\npo6+R5wmCtL7eGQCcJr5hrCB8X+Eq4rgQQrSinyhA1zJQ5us0lixt8agS4rcgEFD\n68Yqvktvy5aapeqXMJ86EycTLpsH1W/1U8KqCsjHmHJzan5AZZ5DivFlsaMJcvtQ\nF5N6sVqx\n-----END CERTIFICATE-----\n
              values/containerd-url https://mirror.example.com/docker
              values/containerd-version 2.3.7
              values/discovery.json {"apiVersion":"v1","kind":"Config","clusters":[{"name":"cluster","cluster":{"server":"https://10.20.0.1:6443","certificate-authority-data":"LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSURNakNDQWhxZ0F3SUJBZ0lVVURZbWFkcy9JQUhFeWRHWlpWaFpyWHJzdnFZd0RRWUpLb1pJaHZjTkFRRUwKQlFBd0ZURVRNQkVHQTFVRUF3d0thM1ZpWlhKdVpYUmxjekFlRncweU5qRXlNalV4TWpJeU16QmFGdzB6TmpFeQpNakl4TWpJeU16QmFNQlV4RXpBUkJnTlZCQU1NQ210MVltVnlibVYwWlhNd2dnRWlNQTBHQ1NxR1NJYjNEUUVCCkFRVUFBNElCRHdBd2dnRUtBb0lCQVFENSs5YmxzZzhpWmk1WUg1UzhPbmNkbk9KRGU2ckJ4WCtRNU50QzIxOGYKTERLd3BtVllRNWZBYVdhZGpQK21NYnMzK3V6c1c1T0p3K3oxL2FBNy9ia3g0Wk1ZdmhLNWJBZnp1U1l5ajBhWAo5Q1F2eWF2Y3hJend1TFN4R2piby9nbyt3YzgzUVVVNDBxTVB2ejY5VlRDQ2ZEN29nZndQNFpEMjQ3WmRTZUNmCmpVOHFPZWdxeERsb2dydUJkNDkwcXFVL3YzTkltMTJMV21UVWE5M2psdVh0c2trU2J1VDdsSjErZ1pzM1pFUDQKRzVvMi85bUlSN3VTTE5YRjJiYjVycWg5aTlick5Nb0J6Yi9wQzZFS0Q3eFplaWR0WlRVLytTbnJuKys0ZHRrcApKNmhvMUlCS3EvV05KdHlwaVJWdGE5TlFXUFdPV0JuWnh2NkNXd28yb0RSZkFnTUJBQUdqZWpCNE1CMEdBMVVkCkRnUVdCQlEzSlNXMi94OW1sMzVHT25FTmdYRVByUUs2eWpBZkJnTlZIU01FR0RBV2dCUTNKU1cyL3g5bWwzNUcKT25FTmdYRVByUUs2eWpBUEJnTlZIUk1CQWY4RUJUQURBUUgvTUJVR0ExVWRFUVFPTUF5Q0NtdDFZbVZ5Ym1WMApaWE13RGdZRFZSMFBBUUgvQkFRREFnS2tNQTBHQ1NxR1NJYjNEUUVCQ3dVQUE0SUJBUUN1aWUrbVZGcmg3STRwCk4zaXYyZFA4VzlHZzgrcUIxTGJvNjNlMUJ6TXdoTUFueUt2enpjaG1UdXQ4dEZUUkwrY1c2WlhHTm1iQVpsVHgKbTV5cXJ0VktURlpmY2d3UE80bHFIZ2h3OSt4RnBBSW1HS1ByU3JpdmhuWm1FekxCdUx2dzZSS2xlQ3czM01HSwpwT3lmZFFaWEJyenpxZllTOWJuT2lwamdWYjlvMExTQ1NRWmZQbHNTN1IrQnZYMXhVcmlhYlFFUVc2aWVxeFVpCnBvNitSNXdtQ3RMN2VHUUNjSnI1aHJDQjhYK0VxNHJnUVFyU2lueWhBMXpKUTV1czBsaXh0OGFnUzRyY2dFRkQKNjhZcXZrdHZ5NWFhcGVxWE1KODZFeWNUTHBzSDFXLzFVOEtxQ3NqSG1ISnphbjVBWlo1RGl2RmxzYU1KY3Z0UQpGNU42c1ZxeAotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg=="}}],"users":[{"name":"joining","user":{"tokenFile":"/run/plimsoll-join/token"}}],"contexts":[{"name":"join","context":{"cluster":"cluster","user":"joining"}}],"current-context":"join"}
              values/drain-timeout 300
              values/evict-bare-pods true
              values/firewall.nft # Written by Plimsoll. The first two lines make loading it replace the table in one step.\ntable inet plimsoll\ndelete table inet plimsoll\ntable inet plimsoll {\n  chain input {\n    type filter hook input priority filter; policy drop;\n    ct state established,related accept\n    iifname "lo" accept\n    meta l4proto icmp accept\n    meta l4proto ipv6-icmp accept\n    udp sport 67 udp dport 68 accept\n    udp sport 547 udp dport 546 accept\n    ip saddr 10.9.0.0/24 tcp dport 22 accept\n    ip saddr 10.20.0.0/16 accept\n    ip6 saddr fd00:20::/64 accept\n    ip saddr 10.30.0.0/16 udp dport 53 accept\n  }\n}\n
              values/host of it
              values/image-repository mirror.example.com/cache/registry.k8s.io
              values/join.json {"apiVersion":"kubeadm.k8s.io/v1beta4","kind":"JoinConfiguration","discovery":{"file":{"kubeConfigPath":"/run/plimsoll-join/discovery.json"}},"nodeRegistration":{"criSocket":"unix:///run/containerd/containerd.sock","taints":[{"key":"example.com/dedicated","value":"risk","effect":"NoExecute"}],"kubeletExtraArgs":[{"name":"node-labels","value":"example.com/tier=gold,plimsoll/pool=it"}],"ignorePreflightErrors":["NumCPU"]},"patches":{"directory":"/etc/kubernetes/patches"},"timeouts":{"controlPlaneComponentHealthCheck":"900s","kubeletHealthCheck":"900s","kubernetesAPICall":"900s","etcdAPICall":"900s","tlsBootstrap":"900s","discovery":"900s","upgradeManifests":"900s"}}
              values/keep-swap true
              values/key-fingerprints DE15B14486CD377B9E876E1A234654DA9A296436\n9DC858229FC7DD38854AE2D88D81803C0EBFCD88\n060A61C51B558A7F742B77AAC52FEB6B621E9F35\n0123456789ABCDEF0123456789ABCDEF01234567\n
              values/kubelet-unit.conf # Written by Plimsoll.\n[Service]\nEnvironment="KUBELET_CONFIG_ARGS=--cloud-provider=external --config=/var/lib/kubelet/config.yaml --config-dir=/etc/kubernetes/kubelet.conf.d"\n
              values/kubelet.json {\n  "apiVersion": "kubelet.config.k8s.io/v1beta1",\n  "authentication": {\n    "anonymous": {\n      "enabled": false\n    },\n    "webhook": {\n      "enabled": true\n    }\n  },\n  "authorization": {\n    "mode": "Webhook"\n  },\n  "eventRecordQPS": 50,\n  "failSwapOn": false,\n  "kind": "KubeletConfiguration",\n  "makeIPTablesUtilChains": true,\n  "maxPods": 200,\n  "podPidsLimit": 4096,\n  "protectKernelDefaults": true,\n  "readOnlyPort": 0,\n  "rotateCertificates": true,\n  "seccompDefault": true,\n  "serverTLSBootstrap": true,\n  "tlsCipherSuites": [\n    "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256",\n    "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384",\n    "TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256",\n    "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256",\n    "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384",\n    "TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256"\n  ],\n  "tlsMinVersion": "VersionTLS12"\n}
              values/kubernetes-url https://mirror.example.com/kubernetes
              values/modules overlay\nbr_netfilter\nnf_tables\nwireguard\n
              values/pause-image mirror.example.com/cache/registry.k8s.io/pause:3.10
              values/rsyslog.conf # Written by Plimsoll.\nglobal(workDirectory="/var/spool/rsyslog/plimsoll" defaultNetstreamDriverCAFile="/var/spool/rsyslog/plimsoll/trusted.crt" maxMessageSize="256k")\nmodule(load="imjournal" stateFile="journal" ratelimit.interval="0")\nmodule(load="imfile")\ninput(type="imfile" file="/var/log/pods/*/*/*.log" tag="pod" addMetadata="on" reopenOnTruncate="on")\ninput(type="imfile" file="/var/log/audit/audit.log" tag="audit" addMetadata="on" reopenOnTruncate="on")\ninput(type="imfile" file="/var/log/kubernetes/audit/audit.log" tag="kube-audit" addMetadata="on" reopenOnTruncate="on")\n\n# RFC 5424. A line from a file starts with the file's name, which tells the namespace, the pod and the container.\ntemplate(name="line" type="string"\n  string="<%pri%>1 %timestamp:::date-rfc3339% %hostname% %app-name% %procid% - - %$!metadata!filename% %msg%")\n\n# While the collector is away, up to a gigabyte waits on disk.\naction(type="omfwd" protocol="tcp" tcp_framing="octet-counted" template="line" action.resumeRetryCount="-1"\n  queue.type="LinkedList" queue.filename="outbox" queue.maxDiskSpace="1g" queue.saveOnShutdown="on"\n  target="logs.example.com" port="6515" streamDriver="gtls" streamDriverMode="1" streamDriverAuthMode="x509/name" streamDriverPermittedPeers="logs.example.com")\n
              values/services default/kubernetes\nkube-system/kube-dns\n
              values/sysctls fs.inotify.max_user_watches = 524288\nkernel.keys.root_maxbytes = 25000000\nkernel.keys.root_maxkeys = 1000000\nkernel.panic = 10\nkernel.panic_on_oops = 1\nnet.bridge.bridge-nf-call-ip6tables = 1\nnet.bridge.bridge-nf-call-iptables = 1\nnet.ipv4.ip_forward = 1\nvm.overcommit_memory = 1\nvm.panic_on_oom = 0\n
              values/timeout 900
              values/token-command /usr/local/bin/read-secret\njoin token\n
              values/unattended true
              values/upgrade.json {"apiVersion":"kubeadm.k8s.io/v1beta4","kind":"UpgradeConfiguration","apply":{"ignorePreflightErrors":["NumCPU"],"patches":{"directory":"/etc/kubernetes/patches"},"kubernetesVersion":"v1.37.2"},"node":{"ignorePreflightErrors":["NumCPU"],"patches":{"directory":"/etc/kubernetes/patches"}},"timeouts":{"controlPlaneComponentHealthCheck":"900s","kubeletHealthCheck":"900s","kubernetesAPICall":"900s","etcdAPICall":"900s","tlsBootstrap":"900s","discovery":"900s","upgradeManifests":"900s"}}
              values/version 1.37.2
              values/zabbix-key-command /usr/local/bin/read-secret\nzabbix key\n
              values/zabbix.conf # Written by Plimsoll.\nServer=zabbix.example.com\nServerActive=zabbix.example.com\nPidFile=/run/zabbix/zabbix_agentd.pid\nLogType=system\nTLSConnect=psk\nTLSAccept=psk\nTLSPSKFile=/etc/plimsoll/zabbix.psk\nTLSPSKIdentity=nodes\n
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
  - Command it:new:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: 10.20.0.1
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2200
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-control-plane
        -----END OPENSSH PRIVATE KEY-----
      user: root
  create: bash -s approver/install.sh create
  delete: bash -s approver/install.sh delete
  logging: stderr
  update: bash -s approver/install.sh update
  stdin:
    secret: true
    scripts: approver/addresses.sh approver/approve.sh approver/entitlement.sh approver/install.sh approver/request.sh approver/timer.sh cluster/admin.sh lib.sh
    values:
      kubeconfig: /root/admin.conf
      revision: '1'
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
      port: 2200
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-control-plane
        -----END OPENSSH PRIVATE KEY-----
      user: root
  create: bash -s cluster/inspect.sh create
  logging: stderr
  update: bash -s cluster/inspect.sh update
  stdin:
    secret: true
    scripts: cluster/admin.sh cluster/inspect.sh lib.sh
    values:
      kubeconfig: /root/admin.conf
      settings: 8391524da63ae4e70a826ee768345e99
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
  - Command it:new:preflight
  - Command it:new:report
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: 10.20.0.1
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2200
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-control-plane
        -----END OPENSSH PRIVATE KEY-----
      user: root
  create: bash -s cluster/roster.sh create
  delete: bash -s cluster/roster.sh delete
  logging: stderr
  update: bash -s cluster/roster.sh update
  stdin:
    secret: true
    scripts: cluster/admin.sh cluster/node.sh cluster/remove.sh cluster/roster.sh lib.sh
    values:
      drain-timeout: '300'
      evict-bare-pods: 'true'
      kubeconfig: /root/admin.conf
      max-removals: '3'
      nodes: |
        a
        new
      pool-id: 38e38a25101484d2b788fe53707b064b
      revision: '1'
      roster.json: '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"plimsoll-pool-38e38a25101484d2b788fe53707b064b","namespace":"kube-system","labels":{"example.com/programme":"payments","plimsoll/pool":"it","plimsoll/pool-id":"38e38a25101484d2b788fe53707b064b"},"annotations":{"example.com/runbook":"https://wiki.example.com/payments"}},"data":{"addressRanges":"10.20.8.0/22","domains":"ec2.internal"}}'
      timeout: '900'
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
      port: 2200
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-control-plane
        -----END OPENSSH PRIVATE KEY-----
      user: root
  create: bash -s cluster/admit.sh create
  logging: stderr
  update: bash -s cluster/admit.sh update
  stdin:
    secret: true
    scripts: approver/addresses.sh approver/approve.sh approver/entitlement.sh approver/request.sh cluster/admin.sh cluster/admit.sh cluster/node.sh cluster/token.sh lib.sh
    values:
      kubeconfig: /root/admin.conf
      labels: |
        example.com/rack=r1
        example.com/tier=gold
        node-role.kubernetes.io/worker=
        plimsoll/kubelet-version=1.37
        plimsoll/pool=it
        plimsoll/user-namespaces=true
      node: a
      record.json: '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"plimsoll-node-a","namespace":"kube-system","labels":{"example.com/programme":"payments","plimsoll/pool":"it","plimsoll/pool-id":"38e38a25101484d2b788fe53707b064b"},"annotations":{"example.com/runbook":"https://wiki.example.com/payments"}},"data":{"node":"a","host":"a","role":"worker","machine":"id-of-a","names":"a\n192.0.2.1\na.example.com\na.internal","labels":"example.com/rack=r1\nexample.com/tier=gold\nnode-role.kubernetes.io/worker=\nplimsoll/kubelet-version=1.37\nplimsoll/pool=it\nplimsoll/user-namespaces=true","taints":"example.com/dedicated=risk:NoExecute","kubelet":"{\"apiVersion\":\"kubelet.config.k8s.io/v1beta1\",\"kind\":\"KubeletConfiguration\",\"authentication\":{\"anonymous\":{\"enabled\":false},\"webhook\":{\"enabled\":true}},\"authorization\":{\"mode\":\"Webhook\"},\"readOnlyPort\":0,\"makeIPTablesUtilChains\":true,\"eventRecordQPS\":50,\"rotateCertificates\":true,\"serverTLSBootstrap\":true,\"tlsMinVersion\":\"VersionTLS12\",\"tlsCipherSuites\":[\"TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256\",\"TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384\",\"TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256\",\"TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256\",\"TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384\",\"TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256\"],\"podPidsLimit\":4096,\"seccompDefault\":true,\"protectKernelDefaults\":true,\"failSwapOn\":false,\"maxPods\":200}","version":"1.37.2","baseline":"e37ec83b6b3204005acc2a6c127eb04f"}}'
      run: '1'
      taints: |
        example.com/dedicated=risk:NoExecute
      timeout: '900'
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
      baseline: e37ec83b6b3204005acc2a6c127eb04f
      discovery.json: '{"apiVersion":"v1","kind":"Config","clusters":[{"name":"cluster","cluster":{"server":"https://10.20.0.1:6443","certificate-authority-data":"LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSURNakNDQWhxZ0F3SUJBZ0lVVURZbWFkcy9JQUhFeWRHWlpWaFpyWHJzdnFZd0RRWUpLb1pJaHZjTkFRRUwKQlFBd0ZURVRNQkVHQTFVRUF3d0thM1ZpWlhKdVpYUmxjekFlRncweU5qRXlNalV4TWpJeU16QmFGdzB6TmpFeQpNakl4TWpJeU16QmFNQlV4RXpBUkJnTlZCQU1NQ210MVltVnlibVYwWlhNd2dnRWlNQTBHQ1NxR1NJYjNEUUVCCkFRVUFBNElCRHdBd2dnRUtBb0lCQVFENSs5YmxzZzhpWmk1WUg1UzhPbmNkbk9KRGU2ckJ4WCtRNU50QzIxOGYKTERLd3BtVllRNWZBYVdhZGpQK21NYnMzK3V6c1c1T0p3K3oxL2FBNy9ia3g0Wk1ZdmhLNWJBZnp1U1l5ajBhWAo5Q1F2eWF2Y3hJend1TFN4R2piby9nbyt3YzgzUVVVNDBxTVB2ejY5VlRDQ2ZEN29nZndQNFpEMjQ3WmRTZUNmCmpVOHFPZWdxeERsb2dydUJkNDkwcXFVL3YzTkltMTJMV21UVWE5M2psdVh0c2trU2J1VDdsSjErZ1pzM1pFUDQKRzVvMi85bUlSN3VTTE5YRjJiYjVycWg5aTlick5Nb0J6Yi9wQzZFS0Q3eFplaWR0WlRVLytTbnJuKys0ZHRrcApKNmhvMUlCS3EvV05KdHlwaVJWdGE5TlFXUFdPV0JuWnh2NkNXd28yb0RSZkFnTUJBQUdqZWpCNE1CMEdBMVVkCkRnUVdCQlEzSlNXMi94OW1sMzVHT25FTmdYRVByUUs2eWpBZkJnTlZIU01FR0RBV2dCUTNKU1cyL3g5bWwzNUcKT25FTmdYRVByUUs2eWpBUEJnTlZIUk1CQWY4RUJUQURBUUgvTUJVR0ExVWRFUVFPTUF5Q0NtdDFZbVZ5Ym1WMApaWE13RGdZRFZSMFBBUUgvQkFRREFnS2tNQTBHQ1NxR1NJYjNEUUVCQ3dVQUE0SUJBUUN1aWUrbVZGcmg3STRwCk4zaXYyZFA4VzlHZzgrcUIxTGJvNjNlMUJ6TXdoTUFueUt2enpjaG1UdXQ4dEZUUkwrY1c2WlhHTm1iQVpsVHgKbTV5cXJ0VktURlpmY2d3UE80bHFIZ2h3OSt4RnBBSW1HS1ByU3JpdmhuWm1FekxCdUx2dzZSS2xlQ3czM01HSwpwT3lmZFFaWEJyenpxZllTOWJuT2lwamdWYjlvMExTQ1NRWmZQbHNTN1IrQnZYMXhVcmlhYlFFUVc2aWVxeFVpCnBvNitSNXdtQ3RMN2VHUUNjSnI1aHJDQjhYK0VxNHJnUVFyU2lueWhBMXpKUTV1czBsaXh0OGFnUzRyY2dFRkQKNjhZcXZrdHZ5NWFhcGVxWE1KODZFeWNUTHBzSDFXLzFVOEtxQ3NqSG1ISnphbjVBWlo1RGl2RmxzYU1KY3Z0UQpGNU42c1ZxeAotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg=="}}],"users":[{"name":"joining","user":{"tokenFile":"/run/plimsoll-join/token"}}],"contexts":[{"name":"join","context":{"cluster":"cluster","user":"joining"}}],"current-context":"join"}'
      join.json: '{"apiVersion":"kubeadm.k8s.io/v1beta4","kind":"JoinConfiguration","discovery":{"file":{"kubeConfigPath":"/run/plimsoll-join/discovery.json"}},"nodeRegistration":{"name":"every-argument","criSocket":"unix:///run/containerd/containerd.sock","taints":[{"key":"example.com/dedicated","value":"risk","effect":"NoExecute"}],"kubeletExtraArgs":[{"name":"node-labels","value":"plimsoll/pool=it"}],"ignorePreflightErrors":["NumCPU"]},"patches":{"directory":"/etc/kubernetes/patches"},"timeouts":{"controlPlaneComponentHealthCheck":"900s","kubeletHealthCheck":"900s","kubernetesAPICall":"900s","etcdAPICall":"900s","tlsBootstrap":"900s","discovery":"900s","upgradeManifests":"900s"}}'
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
      port: 2200
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-control-plane
        -----END OPENSSH PRIVATE KEY-----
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
      kubeconfig: /root/admin.conf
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
      host: a
      modules: |
        overlay
        br_netfilter
        nf_tables
        wireguard
      node-name: every-argument
      settings: 7e2a480ac15209008ec7f26b30db1148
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
      baseline: e37ec83b6b3204005acc2a6c127eb04f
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
      baseline: e37ec83b6b3204005acc2a6c127eb04f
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
  - Command it:new:preflight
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
      baseline: e37ec83b6b3204005acc2a6c127eb04f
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
      resets-on-removal: 'true'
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
resource: command:remote:Command it:new:admit
parent: plimsoll:index:NodePool it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-approver
  - Command it-cluster
  - Command it:new:finish
  - Command it:new:invite
  - Command it:new:preflight
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: 10.20.0.1
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2200
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-control-plane
        -----END OPENSSH PRIVATE KEY-----
      user: root
  create: bash -s cluster/admit.sh create
  logging: stderr
  update: bash -s cluster/admit.sh update
  stdin:
    secret: true
    scripts: approver/addresses.sh approver/approve.sh approver/entitlement.sh approver/request.sh cluster/admin.sh cluster/admit.sh cluster/node.sh cluster/token.sh lib.sh
    values:
      kubeconfig: /root/admin.conf
      labels: |
        example.com/tier=gold
        node-role.kubernetes.io/worker=
        plimsoll/kubelet-version=1.37
        plimsoll/pool=it
        plimsoll/user-namespaces=true
      node: new
      record.json: '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"plimsoll-node-new","namespace":"kube-system","labels":{"example.com/programme":"payments","plimsoll/pool":"it","plimsoll/pool-id":"38e38a25101484d2b788fe53707b064b"},"annotations":{"example.com/runbook":"https://wiki.example.com/payments"}},"data":{"node":"new","host":"new","role":"worker","machine":"id-of-new","names":"new\n192.0.2.1\n10.20.1.2","labels":"example.com/tier=gold\nnode-role.kubernetes.io/worker=\nplimsoll/kubelet-version=1.37\nplimsoll/pool=it\nplimsoll/user-namespaces=true","taints":"example.com/dedicated=risk:NoExecute","kubelet":"{\"apiVersion\":\"kubelet.config.k8s.io/v1beta1\",\"kind\":\"KubeletConfiguration\",\"authentication\":{\"anonymous\":{\"enabled\":false},\"webhook\":{\"enabled\":true}},\"authorization\":{\"mode\":\"Webhook\"},\"readOnlyPort\":0,\"makeIPTablesUtilChains\":true,\"eventRecordQPS\":50,\"rotateCertificates\":true,\"serverTLSBootstrap\":true,\"tlsMinVersion\":\"VersionTLS12\",\"tlsCipherSuites\":[\"TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256\",\"TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384\",\"TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256\",\"TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256\",\"TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384\",\"TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256\"],\"podPidsLimit\":4096,\"seccompDefault\":true,\"protectKernelDefaults\":true,\"failSwapOn\":false,\"maxPods\":200}","version":"1.37.2","baseline":"b54b090e4a5b4ad5f027bc42b9a5269b"}}'
      run: '1'
      taints: |
        example.com/dedicated=risk:NoExecute
      timeout: '900'
      token: abc123.0123456789abcdef
---
resource: command:remote:Command it:new:finish
parent: plimsoll:index:NodePool it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it:new:invite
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
      baseline: b54b090e4a5b4ad5f027bc42b9a5269b
      discovery.json: '{"apiVersion":"v1","kind":"Config","clusters":[{"name":"cluster","cluster":{"server":"https://10.20.0.1:6443","certificate-authority-data":"LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSURNakNDQWhxZ0F3SUJBZ0lVVURZbWFkcy9JQUhFeWRHWlpWaFpyWHJzdnFZd0RRWUpLb1pJaHZjTkFRRUwKQlFBd0ZURVRNQkVHQTFVRUF3d0thM1ZpWlhKdVpYUmxjekFlRncweU5qRXlNalV4TWpJeU16QmFGdzB6TmpFeQpNakl4TWpJeU16QmFNQlV4RXpBUkJnTlZCQU1NQ210MVltVnlibVYwWlhNd2dnRWlNQTBHQ1NxR1NJYjNEUUVCCkFRVUFBNElCRHdBd2dnRUtBb0lCQVFENSs5YmxzZzhpWmk1WUg1UzhPbmNkbk9KRGU2ckJ4WCtRNU50QzIxOGYKTERLd3BtVllRNWZBYVdhZGpQK21NYnMzK3V6c1c1T0p3K3oxL2FBNy9ia3g0Wk1ZdmhLNWJBZnp1U1l5ajBhWAo5Q1F2eWF2Y3hJend1TFN4R2piby9nbyt3YzgzUVVVNDBxTVB2ejY5VlRDQ2ZEN29nZndQNFpEMjQ3WmRTZUNmCmpVOHFPZWdxeERsb2dydUJkNDkwcXFVL3YzTkltMTJMV21UVWE5M2psdVh0c2trU2J1VDdsSjErZ1pzM1pFUDQKRzVvMi85bUlSN3VTTE5YRjJiYjVycWg5aTlick5Nb0J6Yi9wQzZFS0Q3eFplaWR0WlRVLytTbnJuKys0ZHRrcApKNmhvMUlCS3EvV05KdHlwaVJWdGE5TlFXUFdPV0JuWnh2NkNXd28yb0RSZkFnTUJBQUdqZWpCNE1CMEdBMVVkCkRnUVdCQlEzSlNXMi94OW1sMzVHT25FTmdYRVByUUs2eWpBZkJnTlZIU01FR0RBV2dCUTNKU1cyL3g5bWwzNUcKT25FTmdYRVByUUs2eWpBUEJnTlZIUk1CQWY4RUJUQURBUUgvTUJVR0ExVWRFUVFPTUF5Q0NtdDFZbVZ5Ym1WMApaWE13RGdZRFZSMFBBUUgvQkFRREFnS2tNQTBHQ1NxR1NJYjNEUUVCQ3dVQUE0SUJBUUN1aWUrbVZGcmg3STRwCk4zaXYyZFA4VzlHZzgrcUIxTGJvNjNlMUJ6TXdoTUFueUt2enpjaG1UdXQ4dEZUUkwrY1c2WlhHTm1iQVpsVHgKbTV5cXJ0VktURlpmY2d3UE80bHFIZ2h3OSt4RnBBSW1HS1ByU3JpdmhuWm1FekxCdUx2dzZSS2xlQ3czM01HSwpwT3lmZFFaWEJyenpxZllTOWJuT2lwamdWYjlvMExTQ1NRWmZQbHNTN1IrQnZYMXhVcmlhYlFFUVc2aWVxeFVpCnBvNitSNXdtQ3RMN2VHUUNjSnI1aHJDQjhYK0VxNHJnUVFyU2lueWhBMXpKUTV1czBsaXh0OGFnUzRyY2dFRkQKNjhZcXZrdHZ5NWFhcGVxWE1KODZFeWNUTHBzSDFXLzFVOEtxQ3NqSG1ISnphbjVBWlo1RGl2RmxzYU1KY3Z0UQpGNU42c1ZxeAotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg=="}}],"users":[{"name":"joining","user":{"tokenFile":"/run/plimsoll-join/token"}}],"contexts":[{"name":"join","context":{"cluster":"cluster","user":"joining"}}],"current-context":"join"}'
      join.json: '{"apiVersion":"kubeadm.k8s.io/v1beta4","kind":"JoinConfiguration","discovery":{"file":{"kubeConfigPath":"/run/plimsoll-join/discovery.json"}},"nodeRegistration":{"criSocket":"unix:///run/containerd/containerd.sock","taints":[{"key":"example.com/dedicated","value":"risk","effect":"NoExecute"}],"kubeletExtraArgs":[{"name":"node-labels","value":"plimsoll/pool=it"}],"ignorePreflightErrors":["NumCPU"]},"patches":{"directory":"/etc/kubernetes/patches"},"timeouts":{"controlPlaneComponentHealthCheck":"900s","kubeletHealthCheck":"900s","kubernetesAPICall":"900s","etcdAPICall":"900s","tlsBootstrap":"900s","discovery":"900s","upgradeManifests":"900s"}}'
      run: '1'
      token: abc123.0123456789abcdef
---
resource: command:remote:Command it:new:invite
parent: plimsoll:index:NodePool it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it:new:preflight
  - Command it:new:resume
inputs:
  addPreviousOutputInEnv: false
  connection:
    $secret:
      dialErrorLimit: 22
      host: 10.20.0.1
      hostKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIA==
      perDialTimeout: 15
      port: 2200
      privateKey: |
        -----BEGIN OPENSSH PRIVATE KEY-----
        key-of-the-control-plane
        -----END OPENSSH PRIVATE KEY-----
      user: root
  create: bash -s cluster/invite.sh create
  logging: stderr
  update: bash -s cluster/invite.sh update
  stdin:
    secret: true
    scripts: cluster/admin.sh cluster/invite.sh cluster/node.sh cluster/token.sh lib.sh
    values:
      claim.json: '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"plimsoll-node-new","namespace":"kube-system","labels":{"plimsoll/pool":"it","plimsoll/pool-id":"38e38a25101484d2b788fe53707b064b"}},"data":{"node":"new","machine":"id-of-new","host":"new"}}'
      host: new
      kubeconfig: /root/admin.conf
      machine: id-of-new
      node: new
      pool-id: 38e38a25101484d2b788fe53707b064b
      run: '1'
---
resource: command:remote:Command it:new:preflight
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
      host: new
      modules: |
        overlay
        br_netfilter
        nf_tables
        wireguard
      settings: 94f0153f56129c77e5bdd8fb60578425
      version: 1.37.2
---
resource: command:remote:Command it:new:report
parent: plimsoll:index:NodePool it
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
      baseline: b54b090e4a5b4ad5f027bc42b9a5269b
      run: '1'
---
resource: command:remote:Command it:new:resume
parent: plimsoll:index:NodePool it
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
      baseline: b54b090e4a5b4ad5f027bc42b9a5269b
      run: '1'
---
resource: command:remote:Command it:new:start
parent: plimsoll:index:NodePool it
replaceOnChanges:
  - triggers[*]
additionalSecretOutputs:
  - stdout
  - connection
after:
  - Command it-cluster
  - Command it:a:preflight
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
      baseline: b54b090e4a5b4ad5f027bc42b9a5269b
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
      resets-on-removal: 'true'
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
parent: plimsoll:index:NodePool it
after: []
