#!/usr/bin/env bash
# Usage: container-image.sh NAME TAG CONFIG_JSON ROOT_TAR PROGRAM...
# Makes www/v2/NAME, the files that a registry serves for an image. With an empty ROOT_TAR, it holds only the programs.
set -euo pipefail
name=$1 tag=$2 config=$3 root_tar=$4
shift 4
repository=www/v2/$name
oci=application/vnd.oci.image

# Whatever is left out is not pulled and unpacked under emulation.
add_debian_root() {
  tar --extract --file="$root_tar" --directory=root --exclude={./dev,./var,./usr/share,gconv,'./etc/*'}
  [[ -e root/bin ]] || ln --symbolic usr/{bin,lib,lib64} root/
  chroot root /bin/busybox --install -s /bin
  if [[ -e root/usr/sbin/xtables-nft-multi ]]; then
    # Debian's own links are made by update-alternatives.
    for command in ip{,6}tables{,-save,-restore}; do ln --symbolic xtables-nft-multi "root/usr/sbin/$command"; done
    # ipset looks them up by name.
    printf '%s\n' 'tcp 6 TCP' 'udp 17 UDP' 'sctp 132 SCTP' >root/etc/protocols
  fi
}

digest_of() { echo "sha256:$(sha256sum <"$1" | cut --characters=-64)"; }

# Moves a file among the blobs, and prints its descriptor.
add_blob() {
  local file=$1 type=$2 digest
  digest=$(digest_of "$file")
  printf '{"mediaType":"%s","digest":"%s","size":%d}' "$oci.$type" "$digest" "$(stat --format=%s "$file")"
  mv "$file" "$repository/blobs/$digest"
}

umask 022
mkdir -p root/{etc,tmp,usr/local/bin} "$repository"/{blobs,manifests}
chmod 1777 root/tmp
echo 'root:x:0:0::/:/bin/sh' >root/etc/passwd
echo 'root:x:0:' >root/etc/group
if [[ $root_tar ]]; then add_debian_root; fi
for program; do install --target-directory=root/usr/local/bin "$program"; done

# Uncompressed, which umoci cannot write.
tar --create --file=layer --directory=root .
printf '{"architecture":"amd64","os":"linux","config":%s,"rootfs":{"type":"layers","diff_ids":["%s"]}}' \
  "$config" "$(digest_of layer)" >config
manifest=$repository/manifests/$tag
printf '{"schemaVersion":2,"mediaType":"%s","config":%s,"layers":[%s]}' \
  "$oci.manifest.v1+json" "$(add_blob config config.v1+json)" "$(add_blob layer layer.v1.tar)" >"$manifest"
cp "$manifest" "$repository/manifests/$(digest_of "$manifest")"
rm -r root
