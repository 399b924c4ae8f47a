# shellcheck shell=bash
# Reads and edits YAML with kubectl, the one parser that a control-plane host is sure to have. No server is asked.
source scripts/lib.sh

export KUBECONFIG=/etc/kubernetes/admin.conf
# Working files may hold keys. A step's own folder is in memory, and goes when the step ends.
export TMPDIR=$PWD KUBECACHEDIR=$PWD/cache
umask 077

# Usage: render GO_TEMPLATE <DOCUMENT
render() { kubectl patch --local --filename=- --type=merge --patch='{}' --output=go-template="$1"; }

# Usage: edit OPERATION... <DOCUMENT
edit() {
  local IFS=,
  kubectl patch --local --filename=- --type=json --patch="[$*]" --output=yaml
}

# Usage: adding POINTER JSON
adding() { printf '{"op":"add","path":"%s","value":%s}' "$1" "$2"; }

removing() { printf '{"op":"remove","path":"%s"}' "$1"; }

quoted() {
  local text=${1//\\/\\\\}
  text=${text//\"/\\\"}
  text=${text//$'\t'/\\t}
  printf '"%s"' "${text//$'\n'/\\n}"
}

# Prints nothing for a file that is not there.
digest_of() { if [[ -f $1 ]]; then sha256sum <"$1" | cut -d ' ' -f 1; fi; }

# Usage: put_file SOURCE TARGET
# Whole or not at all, even if the power fails. The kubelet ignores names that start with a dot.
put_file() {
  local draft=${2%/*}/.plimsoll-draft
  mkdir -p "${2%/*}" && install -m 600 "$1" "$draft" && sync "$draft" && mv -f "$draft" "$2"
}
