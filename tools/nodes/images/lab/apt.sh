# shellcheck shell=bash
# For the scripts that make apt repositories.

umask 022

# Starts the tree of a package, in staging/NAME, from its folder in packages/.
stage_package() {
  local name=$1 version=$2
  mkdir -p staging
  cp --recursive --no-preserve=mode "$(dirname "$0")/packages/$name" staging/
  cat >>"staging/$name/DEBIAN/control" <<CONTROL
Package: $name
Version: $version
Architecture: amd64
Maintainer: Lab <lab@plimsoll.invalid>
CONTROL
  find "staging/$name/DEBIAN" -name 'p*' -exec chmod +x {} +
}

# Uncompressed, since unpacking is slow under emulation.
build_staged_packages() {
  local pool=$1 tree
  mkdir -p "$pool"
  for tree in staging/*; do dpkg-deb --build -Znone "$tree" "$pool"; done
  rm -r staging
}

# Lists the packages under REPOSITORY in its file INDEX.
index_packages() {
  local repository=$1 index=$2
  mkdir -p "$(dirname "$repository/$index")"
  (cd "$repository" && apt-ftparchive --no-md5 --no-sha1 --no-sha512 packages . | sed 's|^Filename: \./|Filename: |') >index
  mv index "$repository/$index"
}

# Describes and signs the indexes under FOLDER. Further arguments are fields, as NAME=VALUE.
sign_release() {
  local keys=$1 folder=$2
  shift 2
  apt-ftparchive --no-md5 --no-sha1 --no-sha512 "${@/#/-oAPT::FTPArchive::Release::}" release "$folder" >Release
  # gpg's sockets need a short path.
  mount --types tmpfs tmpfs /run
  gpg --homedir /run --batch --import "$keys/secret.asc"
  gpg --homedir /run --batch --clearsign --output "$folder/InRelease" Release
  mv Release "$folder"
}
