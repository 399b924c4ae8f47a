# shellcheck shell=bash
# cgroup v2. A host that has it already keeps its boot arguments and is not rebooted.

CGROUP_ARGUMENT=systemd.unified_cgroup_hierarchy

boot_drift() {
  is_cgroup_v2 || echo "The host runs cgroup v1."
  if is_marked driver-changed && ! is_marked rebooted; then echo "Containers still run under the earlier cgroup driver."; fi
}

ask_for_cgroup_v2() {
  if [[ $FAMILY == debian ]]; then
    # Cloud images override /etc/default/grub from this folder, so ours sorts last.
    put_file /etc/default/grub.d/zz-plimsoll.cfg scripts/host/files/grub.sh
    quietly update-grub
  else
    remember boot-argument "$(grep --only-matching --extended-regexp "${CGROUP_ARGUMENT}(=\S+)?" /proc/cmdline || true)"
    quietly grubby --update-kernel=ALL --remove-args="$CGROUP_ARGUMENT" --args="$CGROUP_ARGUMENT=1"
  fi
}

boot_apply() {
  if is_cgroup_v2; then
    reboot_once rebooted "to start every container under the systemd cgroup driver"
    return
  fi
  ask_for_cgroup_v2
  reboot_once rebooted "for cgroup v2"
  fail "The host came back on cgroup v1, with the arguments $(</proc/cmdline). Something other than its GRUB sets them."
}

boot_restore() {
  local earlier
  if [[ $FAMILY == debian ]]; then
    if [[ -e $UNDO/absent/etc/default/grub.d/zz-plimsoll.cfg ]]; then quietly update-grub; fi
  elif [[ -e $UNDO/boot-argument ]]; then
    earlier=$(<"$UNDO/boot-argument")
    quietly grubby --update-kernel=ALL --remove-args="$CGROUP_ARGUMENT" ${earlier:+--args="${earlier//$'\n'/ }"}
  fi
}
