# shellcheck shell=bash
# Joins the cluster by kubeadm. The token is only ever in files under /run, never in a command line.

JOIN=/run/plimsoll-join

require_valid_token() {
  local status
  status=$(printf 'Authorization: Bearer %s\n' "$(<"$JOIN/token")" |
    curl --silent --show-error --max-time 30 --noproxy '*' --cacert values/cluster-ca --header @- --output /dev/null \
      --write-out '%{http_code}' "$(value api-server)/api") || fail "This host cannot reach the API server at $(value api-server)."
  [[ $status == 401 ]] || return 0
  say "The cluster does not know the join token, which may have expired."
  exit "$TOKEN_REFUSED"
}

undo_join() {
  kubeadm reset --force --cri-socket="$CRI_SOCKET" >/dev/null 2>&1 || true
  rm -f "$STATE/joining"
}

join() {
  local has_namespaces=false
  require_valid_token
  if [[ -e $STATE/joining ]]; then undo_join; fi
  say "Joining as $(node_name)."
  touch "$STATE/joining"
  if ! (quietly kubeadm join --config="$JOIN/join.json"); then
    (fail_with_journal kubelet "The join failed, and is undone.") || undo_join
    exit 1
  fi
  rm -r "$STATE/joining" "$JOIN"

  permissions_apply
  if has_value resets-on-removal; then systemctl start "$LEAVE_UNIT"; fi
  if has_user_namespaces; then has_namespaces=true; fi
  # kubeadm returns once the kubelet has its credentials, which may be before it has registered.
  wait_until "$(value timeout)" as_node get node "$(node_name)" >/dev/null 2>&1 ||
    fail_with_journal kubelet "The kubelet did not register its Node within $(value timeout) s."
  quietly as_node label node "$(node_name)" --overwrite \
    "plimsoll/kubelet-version=1.$(minor_of "$(value version)")" "plimsoll/user-namespaces=$has_namespaces"
}

fetch_token() {
  local command token
  read_list token-command command
  token=$("${command[@]}") && printf '%s' "$token" >"$JOIN/token"
}

join_unattended() {
  install --directory --mode=700 "$JOIN"
  cp values/{join.json,discovery.json} "$JOIN"
  wait_until "$(value timeout)" fetch_token || fail "autoscaled.joinTokenCommand gave no token."
  join
}
