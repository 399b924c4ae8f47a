#!/usr/bin/env bash
# Usage: containerd-packages.sh KEYS SUITE PACKAGE_VERSION PROGRAM...
# Makes www/docker/debian, a repository that is laid out like download.docker.com/linux/debian.
set -euo pipefail
keys=$1 suite=$2 version=$3
shift 3
repository=www/docker/debian
# shellcheck source-path=SCRIPTDIR source=apt.sh
source "$(dirname "$0")/apt.sh"

stage_package containerd.io "$version"
install -D --target-directory=staging/containerd.io/usr/bin "$@"

# conda-forge's runc needs a newer libseccomp than Debian 12 has. The loader looks in /usr/local/lib first.
micromamba create --yes --quiet --no-deps --override-channels --channel conda-forge --prefix "$PWD/conda" 'libseccomp=2.6'
install -D --target-directory=staging/containerd.io/usr/local/lib conda/lib/libseccomp.so.2
rm -r conda

build_staged_packages "$repository/dists/$suite/pool/stable/amd64"
index_packages "$repository" "dists/$suite/stable/binary-amd64/Packages"
sign_release "$keys" "$repository/dists/$suite" 'Origin=Lab Docker' "Suite=$suite" Components=stable Architectures=amd64
cp "$keys/public.asc" "$repository/gpg"
