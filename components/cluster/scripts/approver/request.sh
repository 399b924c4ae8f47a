# shellcheck shell=bash
# Reads a certificate request. Its author chose every byte, and the signer's parser is not OpenSSL,
# so only what both must read alike is let through. A function that fails prints why.
source scripts/approver/addresses.sh

refuse() {
  printf '%s\n' "$*"
  exit 1
}

# Usage: requested_names SPEC_REQUEST REQUESTER
# Prints the key of each subject alternative name.
requested_names() (
  local pem subject block=$'^-----BEGIN CERTIFICATE REQUEST-----\n[A-Za-z0-9+/=\n]+\n-----END CERTIFICATE REQUEST-----$'
  pem=$(openssl base64 -d -A <<<"$1" | tr '\0' '?')
  [[ $pem =~ $block ]] || refuse "it is not one PEM block and nothing else"
  subject=$(openssl req -noout -subject -nameopt RFC2253 <<<"$pem" 2>/dev/null) || refuse "OpenSSL cannot read it"
  [[ $subject == "subject=CN=$2,O=system:nodes" || $subject == "subject=O=system:nodes,CN=$2" ]] ||
    refuse "its subject is ${subject#subject=}, not CN=$2,O=system:nodes"

  # `openssl req -text` would not do: there, one name can be made to look like two, or like the end of the list.
  local structure extension=':X509v3 Subject Alternative Name'
  local value=$'\n([^\n]* BOOLEAN [^\n]*\n)?[^\n]* OCTET STRING +\\[HEX DUMP\\]:30(82....|81..|[0-7].)([0-9A-F]+)\n'
  structure=$(openssl asn1parse <<<"$pem" 2>/dev/null | tr '\0' '?') || refuse "OpenSSL cannot read it"
  [[ $structure != *"$extension"*"$extension"* && $structure =~ $extension$value ]] ||
    refuse "it does not have exactly one list of subject alternative names"
  names_in "${BASH_REMATCH[3],,}"
)

# Each name is a tag (82 for DNS, 87 for IP), a length and that many bytes.
names_in() {
  local rest=$1 tag length bytes name at keys=()
  while [[ -n $rest ]]; do
    [[ $rest =~ ^(82|87)([0-7].|81..)(.+)$ ]] || refuse "it asks for a name that is neither a DNS name nor an IP address"
    tag=${BASH_REMATCH[1]} length=$((16#${BASH_REMATCH[2]: -2} * 2))
    bytes=${BASH_REMATCH[3]:0:length} rest=${BASH_REMATCH[3]:length}
    if [[ $tag == 87 ]]; then
      ((${#bytes} == 8 || ${#bytes} == 32)) || refuse "it asks for a malformed IP address"
      keys+=("IP:$(without_ipv4_prefix "$bytes")")
    else
      name=''
      for ((at = 0; at < ${#bytes}; at += 2)); do name+=\\x${bytes:at:2}; done
      name=$(printf '%b' "$name" | tr -c '[:print:]' '?')
      [[ $name =~ ^[A-Za-z0-9_][A-Za-z0-9_.-]*$ ]] || refuse "it asks for \"$name\", which is not a host's name"
      keys+=("DNS:${name,,}")
    fi
  done
  printf '%s\n' "${keys[@]}"
}
