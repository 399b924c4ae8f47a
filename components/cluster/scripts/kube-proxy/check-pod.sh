# shellcheck shell=bash disable=SC2154 # The scripts of this folder share their variables.
# A pod that becomes ready once a node has the rules of one mode alone, its proxy is alive, and a Service answers.
source scripts/kube-proxy/record.sh

read_probe_target() {
  local address
  address=$(kubectl get service kubernetes --namespace=default --output='jsonpath={.spec.clusterIP} {.spec.ports[0].port}')
  read -r service_ip service_port <<<"$address"
}

# Usage: check_pod NODE MODE IMAGE
# The kubelet makes the connections, as probes, because the image has no client.
check_pod() {
  local node=$1 mode=$2 image=$3 script health_host='' health_port=10256
  if has_value checkImage; then image=$(value checkImage); fi
  script=$(<scripts/kube-proxy/sweep.sh)
  if [[ $health_address =~ ^\[?([^]]*)\]?:([0-9]+)$ ]]; then health_host=${BASH_REMATCH[1]} health_port=${BASH_REMATCH[2]}; fi
  [[ $health_host != 0.0.0.0 && $health_host != :: ]] || health_host=''
  # Kubernetes reads "$$" in a command as "$", and would fill in "$(NAME)".
  cat <<YAML
apiVersion: v1
kind: Pod
metadata:
  generateName: kube-proxy-check-
  labels: { k8s-app: kube-proxy-check }
spec:
  nodeName: $(json_string "$node")
  hostNetwork: true
  restartPolicy: Never
  activeDeadlineSeconds: $(($(value timeoutSeconds) + 60))
  terminationGracePeriodSeconds: 1
  serviceAccountName: kube-proxy
  automountServiceAccountToken: false
  imagePullSecrets: ${pull_secrets:-[]}
  tolerations: [{ operator: Exists }]
  volumes: [{ name: xtables-lock, hostPath: { path: /run/xtables.lock, type: FileOrCreate } }]
  initContainers:
    - name: sweep
      image: $(json_string "$image")
      imagePullPolicy: IfNotPresent
      command: [/bin/sh, -c, $(json_string "${script//\$/\$\$}"), sweep, $mode]
      securityContext: { privileged: true }
      volumeMounts: [{ name: xtables-lock, mountPath: /run/xtables.lock }]
      terminationMessagePolicy: FallbackToLogsOnError
  containers:
    - name: probe
      image: $(json_string "$image")
      imagePullPolicy: IfNotPresent
      command: [/bin/sleep, "86400"]
      startupProbe:
        httpGet: { host: $(json_string "$health_host"), port: $health_port, path: /livez }
        periodSeconds: 1
        timeoutSeconds: 5
        failureThreshold: 86400
      readinessProbe:
        tcpSocket: { host: "$service_ip", port: $service_port }
        periodSeconds: 1
        timeoutSeconds: 5
YAML
}
