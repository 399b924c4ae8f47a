#!/usr/bin/env bash
# A stand-in for systemctl that knows timers, and the one-shot services that they start. Like systemd, it takes a timer
# to be active once it is started, and not when it is only enabled. Services write to /var/log/NAME.service.log.
set -euo pipefail
shopt -s nullglob
units=/etc/systemd/system enabled=/etc/systemd/system/timers.target.wants active=/run/systemd/active

fail() {
  echo "$2" >&2
  exit "$1"
}

require_unit() { [[ -f $units/$1 ]] || fail 5 "Unit $1 not found."; }

settings() { sed --quiet "s/^$1=//p" "$units/$2"; }

run_service() {
  local line folder script='set -ae'
  folder=$(settings WorkingDirectory "$1")
  while read -r line; do script+=$'\n'"export $line"; done < <(settings Environment "$1")
  while read -r line; do script+=$'\n'"${line#-}"; done < <(settings ExecStart "$1")
  env --ignore-environment --chdir="${folder:-/}" PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin \
    sh -c "$script" </dev/null &>>"/var/log/$1.log"
}

start() {
  require_unit "$1"
  if [[ $1 == *.timer ]]; then
    touch "$active/$1"
  else
    run_service "$1" || fail 1 "Job for $1 failed. See /var/log/$1.log."
  fi
}

stop() { [[ ! -e $active/$1 ]] || rm "$active/$1"; }

answer() {
  local marker=$1 yes=$2 no=$3 failure=$4
  if [[ -e $marker ]]; then $quiet || echo "$yes"; else $quiet || echo "$no"; return "$failure"; fi
}

now=false quiet=false words=()
for argument; do
  case $argument in
    --now) now=true ;;
    -q | --quiet) quiet=true ;;
    --no-block | --no-pager) ;;
    -*) fail 1 "This stand-in for systemctl does not know $argument." ;;
    *) words+=("$argument") ;;
  esac
done
verb=${words[0]}
mkdir -p $enabled $active

case $verb in
  daemon-reload | reset-failed) exit ;;
  run-timers)
    for timer in "$active"/*; do run_service "$(basename "$timer" .timer).service" || true; done
    exit
    ;;
esac

for unit in "${words[@]:1}"; do
  [[ $unit == *.* ]] || unit+=.service
  case $verb in
    enable)
      require_unit "$unit"
      ln --symbolic --force "$units/$unit" $enabled/
      if $now; then start "$unit"; fi
      ;;
    disable)
      require_unit "$unit"
      rm -f "$enabled/$unit"
      if $now; then stop "$unit"; fi
      ;;
    start | restart) start "$unit" ;;
    stop) stop "$unit" ;;
    is-active) answer "$active/$unit" active inactive 3 ;;
    is-enabled) answer "$enabled/$unit" enabled disabled 1 ;;
    *) fail 1 "This stand-in for systemctl does not know $verb." ;;
  esac
done
