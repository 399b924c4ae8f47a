# shellcheck shell=bash
# IP addresses as a certificate holds them: 8 or 32 hexadecimal digits, so that each has one spelling.

# An IPv4 address in IPv6 form is the same address to every Go client.
without_ipv4_prefix() { printf '%s' "${1#00000000000000000000ffff}"; }

# Prints 0a000001 for 10.0.0.1. Fails for what is not an IP address.
hex_of_address() {
  local address=${1,,} octet='(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])' hex
  if [[ $address =~ ^(.*:)?$octet\.$octet\.$octet\.$octet$ ]]; then
    printf -v hex '%02x' "${BASH_REMATCH[@]:2}"
    if [[ -z ${BASH_REMATCH[1]} ]]; then
      printf '%s' "$hex"
      return
    fi
    address=${BASH_REMATCH[1]}${hex:0:4}:${hex:4}
  fi

  local groups='[0-9a-f]{1,4}(:[0-9a-f]{1,4})*' before after='' zeros=00000000000000000000000000000000
  [[ $address =~ ^($groups|($groups)?::($groups)?)$ ]] || return 1
  before=$(hex_of_groups "${address%%::*}")
  if [[ $address == *::* ]]; then
    after=$(hex_of_groups "${address#*::}")
    ((${#before} + ${#after} < 32)) || return 1
    before+=${zeros:${#before}+${#after}}
  fi
  ((${#before} + ${#after} == 32)) || return 1
  without_ipv4_prefix "$before$after"
}

hex_of_groups() {
  local group
  for group in ${1//:/ }; do printf '%04x' "0x$group"; done
}

address_of_hex() {
  local hex=$1 text='' at
  if ((${#hex} == 8)); then
    for at in 0 2 4 6; do text+=.$((16#${hex:at:2})); done
  else
    for at in 0 4 8 12 16 20 24 28; do printf -v text '%s:%x' "$text" "0x${hex:at:4}"; done
  fi
  printf '%s' "${text:1}"
}

# Usage: is_in_range HEX CIDR
is_in_range() {
  local hex=$1 network bits
  [[ $2 =~ ^([^/]+)/(0|[1-9][0-9]{0,2})$ ]] || return 1
  bits=${BASH_REMATCH[2]}
  network=$(hex_of_address "${BASH_REMATCH[1]}") || return 1
  ((${#hex} == ${#network} && bits <= ${#hex} * 4)) || return 1
  local digits=$((bits / 4)) spare=$((4 - bits % 4))
  [[ ${hex:0:digits} == "${network:0:digits}" ]] || return 1
  ((16#0${hex:digits:1} >> spare == 16#0${network:digits:1} >> spare))
}

# Prints "IP:<hex>" or "DNS:<lower case>", the form in which names are compared.
name_key() {
  local hex
  if [[ $1 =~ ^[0-9.]+$|: ]] && hex=$(hex_of_address "$1"); then echo "IP:$hex"; else echo "DNS:${1,,}"; fi
}

name_of_key() { if [[ $1 == IP:* ]]; then address_of_hex "${1#IP:}"; else printf '%s' "${1#DNS:}"; fi; }
