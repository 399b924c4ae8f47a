#!/bin/sh
# Runs nginx, and moves it onto each new certificate or trust bundle without losing a request.
#
# A reload would end HTTP/2 connections at once, and nginx as a client cannot repeat a gRPC call that this cuts off. So
# one nginx (front.conf) holds the ports and never changes. It hands each connection to the current generation of
# another (proxy.conf), and a generation stops only after its callers have moved on.
#
# Usage: entry.sh WORK_FOLDER IDENTITY_FOLDER RESOLV_CONF, with these lists in the environment:
#   POD_IPS    the pod's addresses, separated by commas
#   POD_PORTS  the ports to open on those addresses
#   CALLS      the ports to open on loopback and where each leads, as [<address>-]<port>=<service>.<namespace>.svc:<port>
set -eu

readonly settings="${0%/*}" work="$1" identity="$2" resolv_conf="$3"
readonly POLL_SECONDS=2
# Longer than a caller's sidecar goes on using a connection: see the upstreams in workload.conf.
readonly RETIRE_SECONDS=10
readonly STOP_SECONDS=5

log() { echo "mutual-tls: $*" >&2; }
fail() { log "$@" && exit 1; }
is_running() { kill -0 "$1" 2>/dev/null; }
# The shell runs a trap during `wait`, but not during `sleep`.
pause() { sleep "$1" & wait $!; }

address_for_nginx() {
  case $1 in
    *:*:*) echo "[$1]" ;;
    *) echo "$1" ;;
  esac
}

# Not the wildcard address: the application has the same port on loopback. And an application that tries to listen on
# every address, where it could be reached without TLS, then cannot start.
print_pod_servers() {
  for port in $POD_PORTS; do
    for ip in $(echo "$POD_IPS" | tr , ' '); do
      echo "server { listen $(address_for_nginx "$ip"):$port backlog=4096 so_keepalive=60:10:3;"
      echo "  proxy_pass unix:current/$port.sock; }"
    done
  done
}

# nginx's resolver reads neither the name servers nor the search list, and only the kubelet knows them.
read_resolv_conf() {
  name_servers='' cluster_domain=''
  while read -r keyword values; do
    for value in $values; do
      case "$keyword $value" in
        'nameserver '*) name_servers="$name_servers $(address_for_nginx "$value")" ;;
        'search svc.'*) cluster_domain=${cluster_domain:-${value#svc.}} ;;
      esac
    done
  done <"$resolv_conf"
  if [ -z "$name_servers" ] || [ -z "$cluster_domain" ]; then
    fail "$resolv_conf needs a nameserver and a search domain svc.<cluster domain>: leave the pod's dnsPolicy at ClusterFirst"
  fi
}

# A call goes from loopback to the current generation, and comes back encrypted to be dialled. With the name in a
# variable, a connection waits for its lookup. An upstream's `resolve` would fail it until the first answer had come.
print_call_servers() {
  [ -n "$CALLS" ] || return 0
  read_resolv_conf
  echo "resolver$name_servers valid=5s;"
  for call in $CALLS; do
    listener=${call%=*} peer=${call#*=}
    case $listener in
      *-*) local_end="${listener%-*}:${listener#*-}" ;;
      *) local_end="127.0.0.1:$listener" ;;
    esac
    address="${peer%:*}.${cluster_domain%.}:${peer#*:}"
    echo "server { listen $local_end backlog=4096; proxy_pass unix:current/$listener.sock; }"
    echo "server { listen unix:dial-$listener.sock backlog=4096; error_log stderr warn;"
    echo "  proxy_protocol off; set \$peer $address; proxy_pass \$peer; }"
  done
}

# nginx quotes a failed request in its error line, and the query may hold a token or personal data.
log_without_queries() {
  while IFS= read -r line; do printf '%s\n' "${line%%\?*}" >&2; done
}

# Sets `started` to the process id. nginx writes its pid file once it has read everything and is listening.
start_nginx() {
  (cd "$1" && nginx -e stderr -p "$PWD" -c "$work/$2" 2>&1 >&3 | log_without_queries) 3>&1 &
  launcher=$!
  until [ -s "$1/nginx.pid" ]; do
    is_running "$launcher" || return 1
    pause 0.2
  done
  started=$(cat "$1/nginx.pid")
}

fingerprint() { cat "$identity"/*.pem 2>/dev/null | sha256sum; }

start_generation() {
  # Taken first, so that a change during the start leads to another.
  seen=$(fingerprint)
  count=$((count + 1))
  mkdir "generation-$count"
  start_nginx "generation-$count" proxy.conf || return 1
  # Renaming a link replaces the old one in a single step.
  ln -s "generation-$count" next/current
  mv next/current .
  proxy=$started loaded=$seen
}

rotate() {
  previous=$proxy
  if start_generation; then
    log "now using the new certificate and trust bundle"
    # QUIT lets requests and streams run to their end.
    (sleep "$RETIRE_SECONDS" && kill -QUIT "$previous") &
  else
    log "cannot use the new certificate or trust bundle; keeping the last good ones, and trying again"
  fi
}

signal_all() {
  for file in nginx.pid generation-*/nginx.pid; do
    if [ -s "$file" ]; then kill "-$1" "$(cat "$file")" 2>/dev/null || true; fi
  done
}

# The kubelet stops a sidecar after the application, so only the last bytes of its answers can still be on their way.
stop() {
  signal_all QUIT
  waited=0
  while [ -s nginx.pid ] && [ "$waited" -lt "$STOP_SECONDS" ]; do
    sleep 1
    waited=$((waited + 1))
  done
  exit 0
}

# Without sha256sum, above all, no new certificate would ever be noticed.
for program in nginx sha256sum cat ln mkdir mv rm rmdir sleep tr; do
  command -v "$program" >/dev/null || fail "the image has no $program on its PATH: give another as mutualTls.image"
done

# The folder outlives a restart of the container.
rm -rf "$work"
mkdir -p "$work/next"
cd "$work"
ln -s "$settings"/*.conf .
ln -s "$identity" identity
{ print_pod_servers; print_call_servers; } >servers.conf

trap 'signal_all TERM' EXIT
trap stop INT QUIT TERM
count=0
start_generation || fail "nginx cannot start with the certificate and trust bundle in $identity"
start_nginx . front.conf || fail "nginx cannot open its ports: the pod's other containers must listen on 127.0.0.1"
front=$started
log "started"

while is_running "$front" && is_running "$proxy"; do
  pause "$POLL_SECONDS"
  [ "$(fingerprint)" = "$loaded" ] || rotate
  # A generation's folder is empty once it has stopped.
  rmdir generation-* 2>/dev/null || true
done
fail "nginx has stopped"
