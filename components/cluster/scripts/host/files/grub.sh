# shellcheck shell=sh
# Written by Plimsoll: Kubernetes needs cgroup v2.
plimsoll_without_cgroup_arguments() {
  printf '%s' "$1" | sed -E 's/(^| )systemd\.(unified_cgroup_hierarchy|legacy_systemd_cgroup_controller)(=[^ ]*)?//g'
}
GRUB_CMDLINE_LINUX="$(plimsoll_without_cgroup_arguments "${GRUB_CMDLINE_LINUX-}") systemd.unified_cgroup_hierarchy=1"
GRUB_CMDLINE_LINUX_DEFAULT=$(plimsoll_without_cgroup_arguments "${GRUB_CMDLINE_LINUX_DEFAULT-}")
