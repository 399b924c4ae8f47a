#!/usr/bin/env bash
# Usage: debian-root.sh SUITE VARIANT PACKAGE...
# Makes root.tar, a Debian root file system.
set -euo pipefail
suite=$1 variant=$2
shift 2

TMPDIR=$PWD mmdebstrap --quiet --variant="$variant" --include="$*" \
  --dpkgopt='path-exclude=/usr/share/doc/*' \
  --dpkgopt='path-exclude=/usr/share/locale/*' \
  --dpkgopt='path-exclude=/usr/share/man/*' \
  "$suite" root.tar
