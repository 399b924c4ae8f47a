# shellcheck shell=bash disable=SC2034
# What packages.sh needs of Debian and Ubuntu.

PACKAGE_SUFFIX=deb
TOOL_PACKAGES=(curl gpg)

# needrestart would restart services, this one among them, as it sees fit.
export DEBIAN_FRONTEND=noninteractive NEEDRESTART_SUSPEND=1

APT_GET=(apt-get --yes --no-install-recommends --allow-downgrades --allow-change-held-packages
  -o DPkg::Lock::Timeout=600 -o Dpkg::Options::=--force-confdef -o Dpkg::Options::=--force-confold)

installed_version() {
  local found
  found=$(dpkg-query --show --showformat='${db:Status-Status} ${Version}' "$1" 2>/dev/null) || return 0
  if [[ $found == "installed "* ]]; then printf '%s' "${found#* }"; fi
}

change_packages() {
  # A power cut leaves dpkg refusing all else.
  if [[ $(dpkg --audit) || $(ls /var/lib/dpkg/updates) ]]; then dpkg --configure --pending --force-confold >/dev/null 2>&1 || true; fi
  quietly "${APT_GET[@]}" "$@"
}

update_system_lists() {
  if is_marked updated-lists; then return; fi
  # One broken source need not matter. If it does, what follows says so.
  apt-get update >/dev/null 2>&1 || true
  mark updated-lists
}

install_from_system() {
  update_system_lists
  change_packages install "$@"
}

install_files() {
  local casualties
  is_marked going-back || update_system_lists
  casualties=$("${APT_GET[@]}" --simulate install "$@" 2>/dev/null |
    awk '$1 == "Remv" && $2 !~ /^(containerd|containerd\.io|runc)$/ { printf " %s", $2 }' || true)
  [[ ! $casualties ]] || fail "Installing the pinned packages would remove$casualties. Remove that yourself if it is not needed."
  change_packages install "$@"
}

remove_packages() { change_packages remove "$@"; }
held_packages() { dpkg --get-selections | awk '$2 == "hold" { print $1 }'; }
hold_packages() { printf '%s hold\n' "$@" | dpkg --set-selections; }

# Usage: in_repository FOLDER apt-get|apt-cache ARGUMENT...
in_repository() {
  "$2" -o Dir::Etc::SourceList="$1/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$1/lists" \
    -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= "${@:3}"
}

# Usage: describe_repository containerd|v1.MINOR FOLDER
describe_repository() {
  local url suite=/ key=Release.key
  if [[ $1 == containerd ]]; then
    url=$(value containerd-url)/$OS_ID suite="$OS_CODENAME stable" key=gpg
  else
    url=$(value kubernetes-url)/$1/deb
  fi
  echo "$url" >"$2/url"
  fetch_key "$url/$key" "$2/key.asc"
  echo "deb [signed-by=$2/key.asc] $url/ $suite" >"$2/sources.list"
  mkdir -p "$2/lists/partial"
  quietly in_repository "$2" apt-get update --error-on=any
}

# Usage: newest_in FOLDER NAME VERSION
newest_in() {
  local versions version
  versions=$(in_repository "$1" apt-cache madison "$2" | awk '{ print $3 }')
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
  install --directory --owner=_apt "$folder"
  (cd "$folder" && "${@:2}" >/dev/null 2>&1) && mv "$folder"/*.deb "$1"
}

# These take [FOLDER] NAME VERSION FILE.
download_from() { download_to "$4" in_repository "$1" apt-get download "$2=$3"; }
download_from_system() {
  local cached=(/var/cache/apt/archives/"$1_${2/:/%3a}"_*.deb)
  if ((${#cached[@]} > 0)); then cp "${cached[0]}" "$3"; else download_to "$3" apt-get download "$1=$2"; fi
}
