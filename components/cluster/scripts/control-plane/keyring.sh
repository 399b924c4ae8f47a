# shellcheck shell=bash disable=SC2016
# An EncryptionConfiguration as a keyring: a line "RESOURCE PROVIDER NAME SECRET" for each way in which a resource can be
# read. A resource's first line is how it is written. No encryption is "RESOURCE identity - -".
source scripts/control-plane/documents.sh

KEYRING_TEMPLATE='{{range .resources}}{{$providers := .providers}}{{range $resource := .resources}}{{range $providers}}
{{- range $provider, $settings := .}}{{range $settings.keys}}{{$resource}} {{$provider}} {{printf "%q %q" .name .secret}}
{{else}}{{$resource}} {{$provider}} "-" "-"
{{end}}{{end}}{{end}}{{end}}{{end}}'

# Usage: keyring_of FILE
# Refuses whatever a keyring cannot say, so that nothing is lost on the way back.
keyring_of() {
  local lines resource provider key leave="Leave encryption out, and the file stays as it is."
  # The parser's errors may quote the file.
  lines=$(render "$KEYRING_TEMPLATE" <"$1" 2>/dev/null) || fail "$1 cannot be read as an EncryptionConfiguration."
  while read -r resource provider key; do
    [[ $provider != kms ]] || fail "$1 uses a KMS provider, which Plimsoll does not manage. $leave"
    [[ $resource != *'*'* ]] || fail "$1 encrypts \"$resource\", and Plimsoll manages only resources that are named one by one. $leave"
    # A secret that was written as a block of YAML has line breaks in it, which the API server ignores.
    [[ $provider == @(identity|aescbc|aesgcm|secretbox) && ${key//\\n/} =~ ^\"([A-Za-z0-9_.-]+)\"\ \"([A-Za-z0-9+/=]+|-)\"$ ]] ||
      fail "$1 has a provider that Plimsoll does not know, or a key whose name is not made of letters, digits, \"-\", \"_\" and \".\". $leave"
    echo "${resource%.} $provider ${BASH_REMATCH[1]} ${BASH_REMATCH[2]}"
  done <<<"$lines"
}

# Usage: configuration_of KEYRING
configuration_of() {
  printf '%s\n' "# Written by Plimsoll. Change it through ControlPlaneBaseline's encryption argument." \
    'apiVersion: apiserver.config.k8s.io/v1' 'kind: EncryptionConfiguration' 'resources:'
  awk '
    $1 != resource { resource = $1; printf "  - resources: [\"%s\"]\n    providers:\n", $1 }
    $2 == "identity" { print "      - identity: {}"; next }
    { printf "      - %s: { keys: [{ name: \"%s\", secret: \"%s\" }] }\n", $2, $3, $4 }
  ' "$1"
}

# Usage: without_secrets <KEYRING
# Puts a fingerprint in the place of each secret.
without_secrets() {
  local resource provider name secret
  while read -r resource provider name secret; do
    [[ $secret == - ]] || secret=$(sha256sum <<<"$secret" | cut -c 1-16)
    echo "$resource $provider $name $secret"
  done
}

# Usage: keys_for RESOURCE KEYRING
keys_for() { awk -v resource="$1" '$1 == resource { print $2, $3, $4 }' "$2"; }

writer_for() { keys_for "$@" | sed -n 1p; }
