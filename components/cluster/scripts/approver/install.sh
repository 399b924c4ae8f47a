#!/usr/bin/env bash
# Usage: install.sh create|update|delete
# Runs the approver from a timer on this host, so that a kubelet's renewals are approved between runs of Pulumi.
source scripts/cluster/admin.sh

home=/var/lib/plimsoll/approver
units=/etc/systemd/system
cluster=$home/clusters/$(sha256sum <<<"$KUBECONFIG" | cut -c 1-12)

# Writes standard input to a file, which a pass that is running sees whole or not at all.
put() {
  mkdir -p "${1%/*}"
  cat >"$1.new"
  mv "$1.new" "$1"
}

install_approver() {
  has_command openssl || fail "This host has no openssl, which reads the kubelets' certificate requests. Install it."
  has_command systemctl || fail "This host has no systemd to approve the kubelets' renewals. Name another in controlPlane."
  local script
  while IFS= read -r script; do put "$home/$script" <"$script"; done < <(find scripts -name '*.sh')
  put "$cluster/values/kubeconfig" <values/kubeconfig
  put "$cluster/values/path" <<<"$PATH"
  [[ -L $cluster/scripts ]] || ln -s ../../scripts "$cluster/scripts"

  put $units/plimsoll-approver.service <<UNIT
[Unit]
Description=Approve the serving certificates of the kubelets in Plimsoll's pools

[Service]
Type=oneshot
User=root
WorkingDirectory=$home
ExecStart=/bin/bash scripts/approver/timer.sh
NoNewPrivileges=yes
ProtectSystem=full
# Keeps systemd's own lines about each pass out of the journal.
SyslogLevel=notice
LogLevelMax=notice
UNIT
  put $units/plimsoll-approver.timer <<UNIT
[Unit]
Description=Approve the serving certificates of the kubelets in Plimsoll's pools, every 30 seconds

[Timer]
OnActiveSec=1
OnUnitInactiveSec=30
AccuracySec=1

[Install]
WantedBy=timers.target
UNIT
  systemctl daemon-reload
  systemctl enable --quiet --now plimsoll-approver.timer
}

remove_approver() {
  local records
  records=$(kubectl get configmaps --namespace=kube-system --selector=plimsoll/pool-id --output=name)
  if [[ -n $records ]]; then
    say "The approver of serving certificates stays, for the nodes that are still in a pool."
    return
  fi
  rm -rf "$cluster"
  local others=("$home"/clusters/*/)
  ((${#others[@]} == 0)) || return 0
  [[ ! -e $units/plimsoll-approver.timer ]] || systemctl disable --quiet --now plimsoll-approver.timer
  rm -rf $home $units/plimsoll-approver.{timer,service}
  systemctl daemon-reload
}

# Pools share the approver, and Pulumi runs them at the same time.
mkdir -p "${home%/*}"
exec 9>"$home.lock"
flock 9
if [[ $1 == delete ]]; then remove_approver; else install_approver; fi
