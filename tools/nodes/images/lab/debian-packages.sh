#!/usr/bin/env bash
# Usage: debian-packages.sh KEYS SUITE HOST_ROOT_TAR PACKAGE...
# Makes www/debian, a repository with these Debian packages and whatever a guest lacks for them.
set -euo pipefail
keys=$1 suite=$2 host_root=$3
shift 3
repository=www/debian
# shellcheck source-path=SCRIPTDIR source=apt.sh
source "$(dirname "$0")/apt.sh"

mkdir -p root staging
tar --extract --file="$host_root" --directory=root ./etc/apt ./var/cache/apt ./var/lib/apt ./var/lib/dpkg/status
echo "Dir \"$PWD/root\"; APT::Sandbox::User root;" >root/apt.conf
export APT_CONFIG=$PWD/root/apt.conf
apt-get update --error-on=any
apt-get install --yes --download-only --no-install-recommends "$@"

for archive in root/var/cache/apt/archives/*.deb; do dpkg-deb --raw-extract "$archive" "staging/${archive##*/}"; done
build_staged_packages "$repository/pool"
index_packages "$repository" "dists/$suite/main/binary-amd64/Packages"
sign_release "$keys" "$repository/dists/$suite" Origin=Debian "Codename=$suite" Components=main Architectures=amd64
rm -r root
