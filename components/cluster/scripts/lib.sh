# shellcheck shell=bash
# What every script starts with. Standard output is a script's result; standard error is what the user reads.
set -euo pipefail
shopt -s inherit_errexit nullglob
umask 022
export LC_ALL=C PATH=$PATH:/usr/local/sbin:/usr/local/bin:/usr/sbin:/sbin
# If `pulumi up` is killed, a step that has begun still ends in order.
trap '' PIPE HUP

say() { printf '%s\n' "$*" >&2 || true; }

fail() {
  say "$@"
  exit 1
}

has_value() { [[ -e values/$1 ]]; }

# Prints a value without its final line breaks, or nothing if it was not given.
value() { if has_value "$1"; then printf '%s' "$(<"values/$1")"; fi; }

# Usage: read_list NAME ARRAY
read_list() { if has_value "$1"; then mapfile -t "$2" <"values/$1"; else mapfile -t "$2" </dev/null; fi; }

has_command() { command -v "$1" >/dev/null; }

# Usage: contains WORD CANDIDATE...
contains() {
  local candidate
  for candidate in "${@:2}"; do [[ $candidate != "$1" ]] || return 0; done
  return 1
}

# Usage: wait_until SECONDS COMMAND...
# Fails if the command has not succeeded by then. As in any condition, `set -e` does not hold inside it.
wait_until() {
  local deadline=$((SECONDS + $1))
  until "${@:2}"; do
    ((SECONDS < deadline)) || return 1
    sleep 2
  done
}

# Prints 37 for "v1.37.2".
minor_of() {
  [[ $1 =~ ^v?1\.([0-9]+) ]] || fail "Cannot read the Kubernetes version \"$1\"."
  printf '%s' "${BASH_REMATCH[1]}"
}
