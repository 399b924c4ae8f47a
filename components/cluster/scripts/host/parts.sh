# shellcheck shell=bash
# The baseline, part by part. A part NAME may define:
#
#   NAME_files COMMAND  calls COMMAND PATH SOURCE [MODE] for each file that it owns
#   NAME_drift          prints a sentence for each way in which the live host differs, apart from those files
#   NAME_apply          makes it so; without one, the files are put in place
#   NAME_restore        makes the live host follow, once the earlier packages and files are back
source scripts/host/undo.sh
source scripts/host/units.sh
source scripts/host/reboot.sh
source scripts/host/packages/packages.sh

source scripts/host/parts/audit.sh
source scripts/host/parts/boot.sh
source scripts/host/parts/certificates.sh
source scripts/host/parts/containerd.sh
source scripts/host/parts/firewall.sh
source scripts/host/parts/kernel.sh
source scripts/host/parts/kubelet.sh
source scripts/host/parts/logs.sh
source scripts/host/parts/permissions.sh
source scripts/host/parts/program.sh
source scripts/host/parts/swap.sh
source scripts/host/parts/tools.sh
source scripts/host/parts/zabbix.sh

FIRST_PARTS=(certificates tools)
# kubeadm refuses cgroup v1, so the reboot comes before the kubelet.
DISRUPTIVE_PARTS=(firewall kernel swap containerd boot kubelet)
LAST_PARTS=(holds permissions audit logs zabbix program)
# shellcheck disable=SC2034
PARTS=("${FIRST_PARTS[@]}" "${DISRUPTIVE_PARTS[@]}" "${LAST_PARTS[@]}")

is_defined() { declare -F "$1" >/dev/null; }
call_if_defined() { if is_defined "$1"; then "$@"; fi; }

drift_of() {
  local part
  for part in "$@"; do
    call_if_defined "${part}_files" file_drift
    call_if_defined "${part}_drift"
  done
}

apply_parts() {
  local part differences
  for part in "$@"; do
    differences=$(drift_of "$part")
    [[ $differences ]] || continue
    say "Applying: $part."
    remember "parts/$part" ''
    if is_defined "${part}_apply"; then "${part}_apply"; else "${part}_files" put_file; fi
    differences=$(drift_of "$part")
    [[ ! $differences ]] || fail "That did not take effect: ${differences//$'\n'/ }"
  done
}
