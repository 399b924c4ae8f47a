# shellcheck shell=bash
# Modules and sysctls, now and at every boot.

kernel_files() {
  "$1" /etc/modules-load.d/plimsoll.conf values/modules
  # After 99-sysctl.conf, in which hardened images turn forwarding off.
  "$1" /etc/sysctl.d/99-zz-plimsoll.conf values/sysctls
}

live_sysctl() {
  local words
  read -r -a words <"/proc/sys/${1//./\/}" || true
  printf '%s' "${words[*]}"
}

has_sysctl() { [[ -e /proc/sys/${1//./\/} ]]; }
set_sysctl() { printf '%s\n' "$2" >"/proc/sys/${1//./\/}"; }

kernel_drift() {
  local module key wanted
  while read -r module; do
    # A module that is built in need not be listed there.
    [[ -d /sys/module/${module//-/_} || $(modinfo --filename "$module" 2>&1) == *builtin* ]] || echo "The module $module is not loaded."
  done <values/modules
  while read -r key _ wanted; do
    if ! has_sysctl "$key"; then
      echo "There is no sysctl $key."
    elif [[ $(live_sysctl "$key") != "$wanted" ]]; then
      echo "The sysctl $key is $(live_sysctl "$key"), not $wanted."
    fi
  done <values/sysctls
}

kernel_apply() {
  local module key wanted
  kernel_files put_file
  while read -r module; do quietly modprobe "$module"; done <values/modules
  while read -r key _ wanted; do
    has_sysctl "$key" || fail "This kernel has no sysctl $key. Correct sysctls, or add its module to kernelModules."
    [[ $(live_sysctl "$key") != "$wanted" ]] || continue
    remember "sysctls/$key" "$(live_sysctl "$key")"
    set_sysctl "$key" "$wanted" || fail "The kernel refuses ${wanted@Q} for the sysctl $key."
  done <values/sysctls
}

kernel_restore() {
  local entry
  for entry in "$UNDO"/sysctls/*; do
    if has_sysctl "${entry##*/}"; then set_sysctl "${entry##*/}" "$(<"$entry")"; fi
  done
}
