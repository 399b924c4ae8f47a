#!/usr/bin/env bash
# Usage: keys.sh ADDRESS
# Makes a company CA, its certificate for the address and lab.example, and a key that signs apt repositories.
set -euo pipefail
address=$1

new_certificate() {
  local name=$1
  shift
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 3650 \
    -keyout "$name.key" -out "$name.crt" "$@"
}
new_certificate ca -subj '/CN=Lab company CA'
new_certificate server -subj '/CN=Lab registry' -CA ca.crt -CAkey ca.key \
  -addext "subjectAltName=IP:$address,DNS:lab.example" -addext basicConstraints=CA:false

# gpg's sockets need a short path.
mount --types tmpfs tmpfs /run
export GNUPGHOME=/run
gpg --batch --passphrase '' --quick-generate-key 'Lab packages' rsa2048 sign never
gpg --armor --export >public.asc
gpg --armor --export-secret-keys >secret.asc
gpg --with-colons --list-keys | grep '^fpr' | cut --delimiter=: --fields=10 >fingerprint
