# shellcheck shell=bash
# Changes files, and keeps what they were. The first copy wins, so a change that is resumed keeps the true original.
source scripts/host/progress.sh

UNDO=$STATE/undo

# Usage: remember NAME TEXT
remember() {
  [[ ! -e $UNDO/$1 ]] || return 0
  mkdir -p "$UNDO/$(dirname "$1")"
  write_durably "$UNDO/$1" "$2"
}

was_touched() { [[ -e $UNDO/parts/$1 ]]; }
exists() { [[ -e $1 || -L $1 ]]; }

save_file() {
  if exists "$UNDO/files$1" || exists "$UNDO/absent$1"; then return; fi
  if exists "$1"; then
    mkdir -p "$UNDO/files${1%/*}"
    cp --archive --remove-destination "$1" "$STATE/unfinished.$$"
    sync --file-system "$STATE"
    mv "$STATE/unfinished.$$" "$UNDO/files$1"
    sync "$UNDO/files${1%/*}"
  else
    remember "absent$1" ''
  fi
}

restore_file() {
  if exists "$UNDO/absent$1"; then
    rm -f "$1"
  elif exists "$UNDO/files$1"; then
    mkdir -p "${1%/*}"
    cp --archive --remove-destination "$UNDO/files$1" "$1"
  fi
}

restore_files() {
  local folder path
  for folder in "$UNDO"/{files,absent}; do
    [[ -d $folder ]] || continue
    while IFS= read -r path; do restore_file "/$path"; done < <(find "$folder" ! -type d -printf '%P\n')
  done
}

forget_earlier_state() { rm -rf "$UNDO"; }

# Usage: only_with VALUE SOURCE
only_with() { if has_value "$1"; then printf '%s' "$2"; fi; }

# This and the next take PATH SOURCE [MODE]. If there is no SOURCE, there must be no PATH.
file_drift() {
  if [[ ! -e $2 ]]; then
    if exists "$1"; then echo "$1 is left over."; fi
  elif [[ ! -e $1 ]]; then
    echo "$1 is missing."
  elif [[ $(<"$1") != "$(<"$2")" ]]; then
    echo "$1 differs."
  fi
}

put_file() {
  [[ $(file_drift "$1" "$2") ]] || return 0
  save_file "$1"
  if [[ -e $2 ]]; then install -D --mode="${3:-644}" "$2" "$1"; else rm "$1"; fi
}
