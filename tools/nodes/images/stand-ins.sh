#!/usr/bin/env bash
# Usage: stand-ins.sh BUSYBOX_ROOT_TAR NODEJS_VERSION NGINX_VERSION COREDNS_VERSION
# Makes images.tar, an OCI archive with the tags busybox, pause, nodejs, nginx and coredns.
set -euo pipefail
busybox_root=$1 nodejs_version=$2 nginx_version=$3 coredns_version=$4

make_busybox_image() {
  mkdir -p base/{etc,tmp,usr/local/bin}
  tar --extract --file="$busybox_root" --directory=base ./usr
  ln --symbolic usr/{bin,lib,lib64} base/
  chmod 1777 base/tmp
  echo 'root:x:0:0::/:/bin/sh' >base/etc/passwd
  echo 'root:x:0:' >base/etc/group
  chroot base /usr/bin/busybox --install -s /usr/bin

  umoci init --layout layout
  umoci new --image layout:busybox
  umoci insert --image layout:busybox base /
  umoci config --image layout:busybox --config.env PATH=/usr/local/bin:/usr/bin --config.cmd sh
}

# Adds a conda-forge program to the busybox image, with the libraries that it finds in ../lib.
make_conda_image() {
  local name=$1 version=$2 program=$3
  local prefix=$PWD/conda/$name layer=layers/$name library
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$prefix" "$name==$version"
  install -D --target-directory="$layer/bin" "$prefix/$program"
  # ldd fails on a static program, which needs none.
  for library in $(ldd "$prefix/$program" | grep --only-matching "$prefix/[^ ]*" || true); do
    install -D --target-directory="$layer/lib" "$library"
  done
  umoci insert --image layout:busybox --tag "$name" "$layer" /usr/local
  umoci config --image "layout:$name" --config.cmd "$(basename "$program")"
}

# The official image has the stream module built in, and the mutual-TLS sidecar uses it. conda-forge's has to load it.
add_nginx_stream_module() {
  local layer=layers/nginx-stream
  install -D --target-directory="$layer/sbin" conda/nginx/{sbin/nginx,lib/nginx/modules/ngx_stream_module.so}
  install -D /dev/stdin "$layer/bin/nginx" <<'SCRIPT'
#!/bin/sh
exec /usr/local/sbin/nginx -g 'load_module /usr/local/sbin/ngx_stream_module.so;' "$@"
SCRIPT
  umoci insert --image layout:nginx "$layer" /usr/local
}

umask 022
make_busybox_image
umoci config --image layout:busybox --tag pause --config.user 65535:65535 --config.cmd sleep --config.cmd inf
make_conda_image nodejs "$nodejs_version" bin/node
make_conda_image nginx "$nginx_version" sbin/nginx
add_nginx_stream_module
make_conda_image coredns "$coredns_version" bin/coredns

umoci gc --layout layout
tar --create --file=images.tar --directory=layout .
rm -r base conda layers layout
