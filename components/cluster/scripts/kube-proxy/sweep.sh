#!/bin/sh
# Usage: sweep.sh MODE
# Runs on a node, in kube-proxy's image: a POSIX shell, grep, sleep, iptables, ipset and nft, and little else.
# Waits for kube-proxy to write the rules of MODE, then removes what it left of the other modes.
set -euf
mode=$1
backends="iptables-nft ip6tables-nft iptables-legacy ip6tables-legacy"

saved() { "$1-save" 2>/dev/null || true; }
has_table() { nft list tables | grep -qx "table $1 kube-proxy"; }
has_ipvs_device() { grep -q 'kube-ipvs0:' /proc/net/dev; }

has_rules() {
  case $mode in
    nftables) has_table ip || has_table ip6 ;;
    ipvs) has_ipvs_device ;;
    *) for backend in $backends; do saved "$backend"; done | grep -q '^:KUBE-SVC-' ;;
  esac
}

# KUBE-FIREWALL, KUBE-IPTABLES-HINT and KUBE-KUBELET-CANARY are the kubelet's, and kube-router has KUBE- chains too.
chains='KUBE-(SERVICES|EXTERNAL-SERVICES|NODEPORTS|NODE-PORT|POSTROUTING|FORWARD|LOAD-BALANCER|PROXY-FIREWALL|PROXY-CANARY'
chains="$chains|SOURCE-RANGES-FIREWALL|IPVS-FILTER|IPVS-OUT-FILTER|(SVC|SVL|EXT|FW|SEP|XLB)-[A-Z0-9]{16})"
sets='KUBE-(6-)?(LOOP-BACK|CLUSTER-IP|EXTERNAL-IP|LOAD-BALANCER|NODE-PORT|HEALTH-CHECK-NODE-PORT|IPVS-IPS).*'

# Reads what iptables-save prints, and prints what makes iptables-restore remove the chains that match.
removal_of() {
  grep -E "^\*|^COMMIT|^:$1 |^-A .* -[jg] $1\$" | grep -Ev "^-A $1 " | while IFS= read -r line; do
    case $line in
      \**) table=$line flushes='' deletions='' ;;
      :*) line=${line%% *} flushes="$flushes$line - [0:0]$newline" deletions="$deletions-X ${line#:}$newline" ;;
      -A*) deletions="-D${line#-A}$newline$deletions" ;;
      COMMIT) [ -z "$flushes" ] || printf '%s\n%s%sCOMMIT\n' "$table" "$flushes" "$deletions" ;;
    esac
  done
}
newline='
'

# kube-proxy clears only the backend that its image picks, and nothing of a table in which one chain is still in use.
sweep_iptables() {
  rules=$(saved "$1") stale="($chains|KUBE-MARK-MASQ)"
  # Some network plugins send their host ports through this chain.
  if printf '%s\n' "$rules" | grep -Ev "^-A $chains " | grep -q -- '-j KUBE-MARK-MASQ$'; then stale=$chains; fi
  removal=$(printf '%s\n' "$rules" | removal_of "$stale")
  [ -z "$removal" ] || printf '%s\n' "$removal" | "$1-restore" --noflush --wait
}

until has_rules; do sleep 1; done

if [ "$mode" = nftables ]; then
  for backend in $backends; do sweep_iptables "$backend"; done
  # kube-proxy forgets its IPv6 sets.
  for name in $(ipset list -name 2>/dev/null | grep -Ex "$sets"); do ipset destroy "$name"; done
  if has_ipvs_device; then
    echo "kube-ipvs0 is still there. kube-proxy clears IPVS only if \"modprobe ip_vs\" works in its container." >&2
    exit 1
  fi
else
  for family in ip ip6; do
    if has_table $family 2>/dev/null; then nft delete table $family kube-proxy; fi
  done
fi
