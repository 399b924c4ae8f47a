#!/usr/bin/env bash
# Usage: bash -s SCRIPT ARGUMENT... < this file, then a line "PATH CONTENT" for each file, then "end"
# Unpacks the files into memory and runs one of them. Backslashes and line breaks in CONTENT are escaped.
receive() {
  set -euo pipefail
  export LC_ALL=C
  umask 077
  local line path
  folder=$(mktemp --directory /dev/shm/plimsoll.XXXXXX)
  trap 'rm -rf "$folder"' EXIT
  cd "$folder"

  cat >payload
  while IFS= read -r line && [[ $line != end ]]; do
    path=${line%% *}
    [[ -d ${path%/*} ]] || mkdir -p "${path%/*}"
    printf '%b' "${line:${#path}+1}" >"$path"
  done <payload
  rm payload
  if [[ $line != end ]]; then
    echo "The connection was cut before the script had arrived, so nothing was run." >&2
    exit 1
  fi
  bash "scripts/$1" "${@:2}" </dev/null
  exit
}
receive "$@"
