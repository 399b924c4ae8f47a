# shellcheck shell=bash
# Stands in for systemd. A unit is active while /run/units has its name. Only the unit that changes the host really runs.
words=()
for word in "$@"; do [[ $word == -* ]] || words+=("$word"); done
unit=${words[1]-}
[[ $unit == *.* ]] || unit+=.service
active=/run/units/$unit enabled=/etc/systemd/system/multi-user.target.wants/$unit

start_change() {
  [[ -e /var/lib/plimsoll/node/change/under-way ]] || return 0
  cd /var/lib/plimsoll/node/wanted || exit
  # A unit inherits none of its caller's files, and so none of its locks.
  setsid --fork flock --nonblock /run/change.lock bash scripts/host/change.sh </dev/null &>/dev/null 10>&- 11>&-
}

boot() {
  kill -KILL -- "-$1"
  cp /boot/arguments /proc/cmdline
  echo "$RANDOM-$RANDOM" >/proc/sys/kernel/random/boot_id
  rm -f /sys/fs/cgroup/cgroup.controllers
  if grep --quiet 'unified_cgroup_hierarchy=1' /proc/cmdline; then touch /sys/fs/cgroup/cgroup.controllers; fi
  flock /run/change.lock true
  start_change
  touch /run/units/sshd.service
}

case ${words[0]} in
  is-active) [[ -e $active ]] ;;
  is-enabled) [[ -e $enabled ]] && echo enabled ;;
  stop) rm -f "$active" ;;
  enable)
    touch "$enabled"
    if [[ $* == *--now* ]]; then [[ ! -e /broken/$unit ]] && touch "$active"; fi
    ;;
  start | restart)
    if [[ $unit == plimsoll-change.service ]]; then
      start_change
    else
      rm -f "$active"
      # The file names the one version of its package that does not start.
      [[ ! -e /broken/$unit || $(rpm --query --queryformat='%{VERSION}-%{RELEASE}' "${unit%.*}") != "$(<"/broken/$unit")"-* ]] && touch "$active"
    fi
    ;;
  show)
    if [[ $* == *NRestarts* ]]; then exec echo 0; fi
    if [[ -e $enabled ]]; then echo UnitFileState=enabled; fi
    if [[ -e $active ]]; then printf 'ActiveState=active\nActiveEnterTimestamp=%s\n' "$(date --reference="$active")"; fi
    ;;
  reboot)
    read -r _ _ _ _ group _ </proc/self/stat
    export -f boot start_change
    setsid --fork bash -c "boot $group" </dev/null &>/dev/null 3>&-
    ;;
esac
