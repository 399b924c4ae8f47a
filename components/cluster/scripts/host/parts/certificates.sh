# shellcheck shell=bash
# The company's certificate authorities. They come first, since a mirror's certificate may be one of theirs.

if [[ $FAMILY == debian ]]; then
  COMPANY_CAS=/usr/local/share/ca-certificates/plimsoll.crt CA_BUNDLE=/etc/ssl/certs/ca-certificates.crt
else
  COMPANY_CAS=/etc/pki/ca-trust/source/anchors/plimsoll.crt CA_BUNDLE=/etc/pki/tls/certs/ca-bundle.crt
fi

certificates_files() { "$1" "$COMPANY_CAS" values/ca-certificates; }

certificates_drift() {
  has_value ca-certificates || return 0
  if [[ ! -e $CA_BUNDLE ]] || grep --quiet --invert-match --line-regexp --fixed-strings --file="$CA_BUNDLE" values/ca-certificates; then
    echo "$CA_BUNDLE lacks a company certificate."
  fi
}

certificates_apply() {
  require_packages ca-certificates
  certificates_files put_file
  certificates_restore
}

certificates_restore() {
  if has_command update-ca-trust; then
    quietly update-ca-trust extract
  elif has_command update-ca-certificates; then
    # It rehashes only for a new file name, so a removed file's link is dropped here.
    [[ -e $COMPANY_CAS ]] || rm -f /etc/ssl/certs/plimsoll.pem
    quietly update-ca-certificates
  fi
}
