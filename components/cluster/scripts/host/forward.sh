#!/usr/bin/env bash
# Brings the host to its settings. It drains only if a part that pods depend on differs from them.
source scripts/host/parts.sh
source scripts/host/drain.sh
source scripts/host/verify.sh
set -o errtrace
trap 'say "$BASH_COMMAND failed at ${BASH_SOURCE[0]}:$LINENO."' ERR

one_certificate_a_line() { tr --delete '\r\n' | grep --only-matching --extended-regexp '[A-Za-z0-9+/=]{100,}' | sort; }

require_our_cluster() {
  local trusted shared
  trusted=$(sed -n 's/^ *certificate-authority-data: *//p' "$KUBELET_KUBECONFIG" | base64 --decode)
  [[ $trusted ]] || return 0
  # While the cluster's CA is being rotated the two bundles differ, but share a certificate.
  shared=$(comm -12 <(one_certificate_a_line <<<"$trusted") <(one_certificate_a_line <values/cluster-ca))
  [[ $shared ]] || fail "$(node_name) belongs to another cluster. Remove it there, or run \`kubeadm reset\` on it."
}

change_what_pods_depend_on() {
  if is_joined; then say "${1//$'\n'/ }"; fi
  fetch_node_packages
  if is_joined && ! is_marked drained; then
    drain
    mark drained
  fi
  apply_parts "${DISRUPTIVE_PARTS[@]}"
}

commit() {
  rm -rf "$APPLIED.new"
  cp --archive "$WANTED" "$APPLIED.new"
  rm -rf "$APPLIED"
  mv "$APPLIED.new" "$APPLIED"
  forget_earlier_state
  drop_unused_package_files
}

if has_command cloud-init; then timeout "$(value timeout)" cloud-init status --wait >/dev/null 2>&1 || true; fi
if is_joined; then require_our_cluster; fi

apply_parts "${FIRST_PARTS[@]}"
if is_joined; then wait_for_api_server; fi
differences=$(drift_of "${DISRUPTIVE_PARTS[@]}")
if [[ $differences ]]; then change_what_pods_depend_on "$differences"; fi
fetch_zabbix_key
apply_parts "${LAST_PARTS[@]}"

if is_joined && { is_marked drained || is_cordoned_by_us; }; then
  verify_node "$(value version)"
  verify_cgroups
  uncordon
fi
commit
if has_value token-command && ! is_joined; then plimsoll-node join-unattended; fi
