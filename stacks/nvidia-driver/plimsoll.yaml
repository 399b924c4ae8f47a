target: "1.37"
exceptions:
  - rule: namespace-privilege
    scope: { kind: Namespace, name: nvidia-dra-driver }
    owner: platform
    reason: The driver prepares devices on the host, which takes a privileged container.
    expires: 2027-12-31
  - rule: host-path
    scope: { kind: DaemonSet, namespace: nvidia-dra-driver }
    owner: platform
    reason: The driver registers with the kubelet, writes CDI files, and runs the host's NVIDIA libraries.
    expires: 2027-12-31
