# shellcheck shell=bash
# Usage: publish.sh < lines of "FOLDER NAME VERSION-RELEASE [unsigned]"
# Makes empty packages with the real rpmbuild, signs them, and serves /srv/mirror on the sandbox's own loopback.
set -euo pipefail
declare -A relations=(
  [containerd.io]=$'Provides: runc\nObsoletes: runc < 9\nConflicts: runc'
  [kubelet]='Requires: kubernetes-cni, conntrack-tools'
  [podman]='Requires: runc'
)
while read -r folder name version unsigned; do
  file=/srv/mirror/$folder/$name-$version.rpm
  printf '%s\n' "Name: $name" "Version: ${version%-*}" "Release: ${version#*-}" "Summary: none" "License: none" \
    "${relations[$name]-}" %description %files >/tmp/package.spec
  rpmbuild -bb --quiet --define "_rpmdir ${file%/*}" --define "_rpmfilename ${file##*/}" /tmp/package.spec
  [[ $unsigned ]] || rpmsign --addsign --define '_gpg_name Mirror' --define '__gpg /usr/bin/gpg' "$file"
done
find /srv/mirror -name '*.rpm' -printf '%h\n' | sort --unique | xargs --max-args=1 createrepo_c --quiet
ip link set lo up
setsid --fork python3 -m http.server --bind 127.0.0.1 --directory /srv/mirror 8080 </dev/null &>/dev/null
curl --silent --retry 20 --retry-delay 1 --retry-connrefused --output /dev/null http://127.0.0.1:8080/
