apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication:
  x509:
    clientCAFile: /etc/kubernetes/ca.crt
cgroupDriver: systemd
clusterDNS: [10.96.0.10]
clusterDomain: cluster.local
makeIPTablesUtilChains: false
# An image that was collected could not be pulled again.
imageGCHighThresholdPercent: 100
# A new certificate or trust bundle reaches a pod at its next sync. The default is a minute.
syncFrequency: 20s
