# shellcheck shell=bash disable=SC2034
# What packages.sh needs of the RHEL family.

PACKAGE_SUFFIX=rpm
TOOL_PACKAGES=(gnupg2 dnf-plugins-core python3-dnf-plugin-versionlock)

DNF=(dnf --assumeyes --quiet --setopt=install_weak_deps=False)
# A version lock or an `exclude=` line hides every other version, even one given as a file.
UNLOCKED=(--disableplugin=versionlock --disableexcludes=all)
# Otherwise dnf does nothing at all while one of the system's repositories is away.
OFFLINE='--disablerepo=*'

installed_version() {
  local found
  if found=$(rpm --query --queryformat='%{VERSION}-%{RELEASE}' "$1"); then printf '%s' "$found"; fi
}

install_from_system() { quietly "${DNF[@]}" install "$@"; }

install_files() {
  local names sources=(--setopt=localpkg_gpgcheck=True)
  if is_marked going-back; then sources=("$OFFLINE"); fi
  mapfile -t names < <(rpm --query --package --nosignature --queryformat='%{NAME}\n' "$@")
  release_packages "${names[@]}"
  quietly "${DNF[@]}" "${UNLOCKED[@]}" "${sources[@]}" install "$@"
}

remove_packages() {
  local name others=()
  release_packages "$@"
  for name in "$@"; do
    # dnf would also remove whatever needs the runc in it, though the system's own runc comes back next.
    if [[ $name == containerd.io ]]; then quietly rpm --erase --nodeps "$name"; else others+=("$name"); fi
  done
  ((${#others[@]} == 0)) || quietly "${DNF[@]}" "${UNLOCKED[@]}" --setopt=clean_requirements_on_remove=False remove "${others[@]}"
}

held_packages() { sed --quiet --regexp-extended 's/^([^#!].*)-[0-9]+:.*/\1/p' /etc/dnf/plugins/versionlock.list 2>/dev/null || true; }
hold_packages() { quietly "${DNF[@]}" "$OFFLINE" --disableexcludes=all versionlock add "$@"; }
release_packages() { [[ ! $(held_packages) ]] || quietly "${DNF[@]}" "$OFFLINE" versionlock delete "$@"; }

# Usage: in_repository FOLDER ARGUMENT...
in_repository() {
  "${DNF[@]}" "${UNLOCKED[@]}" --repofrompath="plimsoll,$(<"$1/url")" --repo=plimsoll --setopt=cachedir="$1/cache" \
    --setopt=plimsoll.skip_if_unavailable=False "${@:2}"
}

# Usage: describe_repository containerd|v1.MINOR FOLDER
describe_repository() {
  local url key
  if [[ $1 == containerd ]]; then
    url=$(value containerd-url)/rhel/${OS_VERSION%%.*}/$(uname -m)/stable key=$(value containerd-url)/rhel/gpg
  else
    url=$(value kubernetes-url)/$1/rpm key=$url/repodata/repomd.xml.key
  fi
  echo "$url" >"$2/url"
  fetch_key "$key" "$2/key.asc"
  quietly rpmkeys --import "$2/key.asc"
  quietly in_repository "$2" makecache
}

# Usage: newest_in FOLDER NAME VERSION
newest_in() {
  local versions version
  versions=$(in_repository "$1" repoquery --arch="$(uname -m)" --queryformat='%{version}-%{release}' "$2" | sort --version-sort --reverse)
  for version in $versions; do
    if [[ ! $3 ]] || is_version "$version" "$3"; then
      printf '%s' "$version"
      return
    fi
  done
}

# Usage: download_to FILE COMMAND...
download_to() {
  local folder=$REPOSITORIES/download
  rm -rf "$folder"
  "${@:2}" --arch="$(uname -m)" --destdir="$folder" >/dev/null 2>&1 || return
  # The installation would refuse it too, but only after the drain.
  if [[ $(rpmkeys --checksig "$folder"/*.rpm 2>&1) != *" signatures OK" ]]; then
    say "${*: -1} is not signed by a key that this host trusts."
    return 1
  fi
  mv "$folder"/*.rpm "$1"
}

# These take [FOLDER] NAME VERSION FILE.
download_from() { download_to "$4" in_repository "$1" download "$2-$3"; }
download_from_system() { download_to "$3" "${DNF[@]}" "${UNLOCKED[@]}" download "$1-$2"; }
