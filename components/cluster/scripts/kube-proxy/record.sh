# shellcheck shell=bash
# What one run leaves for the next, in the ConfigMap kube-system/plimsoll-kube-proxy.
source scripts/cluster/admin.sh

# claims:  the Pulumi resources that want nftables, with spaces between them.
# earlier: the settings that kubeadm's ConfigMap had, for as long as it has ours.
# default: the DaemonSet of a node that has no pin and whose label `label` is among `pools`.
declare -A record=([claims]='' [earlier]='' [default]='' [label]='' [pools]='')

system() { kubectl --namespace=kube-system "$@"; }

json_string() {
  local text=${1//\\/\\\\}
  text=${text//\"/\\\"}
  printf '"%s"' "${text//$'\n'/\\n}"
}

json_list() {
  local item list=''
  for item; do list+=,$(json_string "$item"); done
  printf '[%s]' "${list#,}"
}

digest() { sha256sum | cut -c 1-10; }

# A run carries on when `pulumi up` is killed, so the next may find it still at work.
open_record() {
  local listing key text
  exec 9>"/run/lock/plimsoll-kube-proxy-$(digest <<<"$KUBECONFIG")"
  flock --nonblock 9 || { say "Waiting for an earlier run to end." && flock 9; }
  # shellcheck disable=SC2016 # The variables are the template's.
  listing=$(system get configmap plimsoll-kube-proxy --ignore-not-found \
    --output=go-template='{{range $key, $text := .data}}{{$key}} {{$text}}{{"\n"}}{{end}}')
  while read -r key text; do [[ -z $key ]] || record[$key]=$text; done <<<"$listing"
}

save_record() {
  local key data=''
  for key in "${!record[@]}"; do data+=",\"$key\":$(json_string "${record[$key]}")"; done
  system apply --server-side --force-conflicts --filename=- >/dev/null <<<"{\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\",
    \"metadata\": {\"name\": \"plimsoll-kube-proxy\"}, \"data\": {${data#,}}}"
}

# Like wait_until, but quick at first: a node has no Services for as long as a failure goes unseen.
poll() {
  local deadline=$((SECONDS + $1)) tenths=1
  until "${@:2}"; do
    ((SECONDS < deadline)) || return 1
    sleep "$((tenths / 10)).$((tenths % 10))"
    ((tenths == 20)) || ((tenths += 1))
  done
}
