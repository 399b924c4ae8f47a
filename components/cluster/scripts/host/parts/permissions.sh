# shellcheck shell=bash
# The modes that the CIS controls ask for. Packages and kubeadm loosen them at every upgrade.

loose_files() {
  local file files=()
  for file in {/usr/lib,/etc}/systemd/system/kubelet.service{,.d/*.conf} "$KUBELET_KUBECONFIG" \
    /var/lib/kubelet/config.yaml "$KUBELET_DROP_INS"/*.conf; do
    if [[ -f $file ]]; then files+=("$file"); fi
  done
  ((${#files[@]} == 0)) || find -L "${files[@]}" -perm /177 -o ! -user root -o ! -group root
}

permissions_drift() { loose_files | sed 's/$/ is not root'\''s alone./'; }

permissions_apply() {
  local file
  for file in $(loose_files); do
    chown root:root "$file"
    chmod 600 "$file"
  done
}
