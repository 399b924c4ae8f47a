# shellcheck shell=bash
# Installs pinned packages, and keeps the files of those that it replaces, so that going back needs no network.
# The pinned repositories are never added to the system's, where an expired key would break every update.
source scripts/host/undo.sh
if [[ $FAMILY == debian ]]; then source scripts/host/packages/apt.sh; else source scripts/host/packages/dnf.sh; fi

KEPT=/var/lib/plimsoll/packages
REPOSITORIES=/var/cache/plimsoll

is_installed() { [[ $(installed_version "$1") ]]; }

# Usage: is_version VERSION WANTED, where WANTED may be a series such as 2.3.
is_version() { [[ ${1#*:} == "$2"[-.]* ]]; }

# Usage: package_drift NAME [VERSION]
package_drift() {
  local installed
  installed=$(installed_version "$1")
  if [[ ! $installed ]]; then
    echo "$1 is not installed."
  elif [[ ${2-} ]] && ! is_version "$installed" "$2"; then
    echo "$1 is $installed, not $2."
  fi
}

# From the system's own repositories, if they are missing.
require_packages() {
  local name missing=()
  for name in "$@"; do is_installed "$name" || missing+=("$name"); done
  ((${#missing[@]} > 0)) || return 0
  for name in "${missing[@]}"; do remember "packages/$name" ''; done
  install_from_system "${missing[@]}"
}

# Usage: fetch_key URL FILE
# Fetched anew for every change, because its owners extend its life.
fetch_key() {
  local listing fingerprints trusted fingerprint
  curl --fail --silent --show-error --location --retry 3 --max-time 120 --output "$2" "$1" ||
    fail "Cannot fetch $1. Let the host reach it, or name a mirror in packages."
  listing=$(gpg --homedir "$CHANGE" --batch --no-keyring --no-permission-warning --quiet --show-keys --with-colons "$2") || fail "$1 is not a signing key."
  mapfile -t fingerprints < <(awk -F: '$1 == "pub" { is_primary = 1 } $1 == "fpr" && is_primary { print $10; is_primary = 0 }' <<<"$listing")
  read_list key-fingerprints trusted
  for fingerprint in "${fingerprints[@]:-none}"; do
    contains "$fingerprint" "${trusted[@]}" ||
      fail "The key at $1 has the fingerprint $fingerprint. If that is your mirror's, add it to packages.keyFingerprints."
  done
}

# Usage: open_repository NAME KUBERNETES_VERSION
# Prints the folder that stands for the repository with this package.
open_repository() {
  local repository=containerd
  [[ $1 == containerd.io ]] || repository=v1.$(minor_of "$2")
  if ! is_marked "opened-$repository"; then
    rm -rf "${REPOSITORIES:?}/$repository"
    mkdir -p "$REPOSITORIES/$repository"
    describe_repository "$repository" "$REPOSITORIES/$repository" || return
    mark "opened-$repository"
  fi
  printf '%s' "$REPOSITORIES/$repository"
}

kept_file() { printf '%s' "$KEPT/$1_$2.$PACKAGE_SUFFIX"; }

keep_installed() {
  local version file repository earlier=''
  version=$(installed_version "$1")
  file=$(kept_file "$1" "$version")
  if [[ ! $version || -e $file ]] || download_from_system "$1" "$version" "$file"; then return; fi
  if is_installed kubelet; then earlier=$(installed_version kubelet); fi
  if repository=$(open_repository "$1" "${earlier:-$(value version)}") && download_from "$repository" "$1" "$version" "$file"; then
    return
  fi
  fail "No repository has the installed $1 $version any more, so a failed change could not be undone." \
    "Copy that package to $file, or update it to a version that one has."
}

# Usage: fetch_package NAME [VERSION]
# Gets the newest package of that version or series, and what it would take to go back.
fetch_package() {
  local repository version file
  if is_marked "fetched-$1"; then return; fi
  mkdir -p "$KEPT"
  repository=$(open_repository "$1" "$(value version)")
  version=$(newest_in "$repository" "$1" "${2-}")
  [[ $version ]] || fail "$(<"$repository/url") has no $1${2:+ $2}. Choose a version that it has."
  file=$(kept_file "$1" "$version")
  [[ -e $file ]] || download_from "$repository" "$1" "$version" "$file" || fail "Cannot download $1 $version."
  keep_installed "$1"
  mark "fetched-$1" "$file"
}

# Usage: install_fetched NAME...
install_fetched() {
  local name files=()
  remember held "$(held_packages)"
  for name in "$@"; do
    remember "packages/$name" "$(installed_version "$name")"
    files+=("$(<"$CHANGE/fetched-$name")")
  done
  install_files "${files[@]}"
}

restore_packages() {
  local entry name earlier added=() files=() held
  for entry in "$UNDO"/packages/*; do
    name=${entry##*/} earlier=$(<"$entry")
    # kubectl is still needed to uncordon the node.
    if [[ $earlier == "$(installed_version "$name")" || ($name == kubectl && ! $earlier) ]]; then continue; fi
    if [[ $earlier ]]; then files+=("$(kept_file "$name" "$earlier")"); else added+=("$name"); fi
  done
  ((${#added[@]} == 0)) || remove_packages "${added[@]}"
  ((${#files[@]} == 0)) || install_files "${files[@]}"
  [[ -s $UNDO/held ]] || return 0
  mapfile -t held <"$UNDO/held"
  hold_packages "${held[@]}"
}

drop_unused_package_files() {
  local file name
  for file in "$KEPT"/*; do
    name=${file##*/} name=${name%%_*}
    [[ $file == "$(kept_file "$name" "$(installed_version "$name")")" ]] || rm "$file"
  done
}
