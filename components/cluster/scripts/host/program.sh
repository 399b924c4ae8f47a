#!/usr/bin/env bash
# The plimsoll-node command.
source scripts/host/parts.sh
source scripts/host/facts.sh
source scripts/host/join.sh
source scripts/host/reset.sh
source scripts/host/verify.sh

audit() {
  local part differences line
  echo "baseline $(value baseline)"
  for part in "${PARTS[@]}"; do
    differences=$(drift_of "$part")
    [[ $differences ]] || continue
    while IFS= read -r line; do echo "drift $part: $line"; done <<<"$differences"
  done
  [[ $(state) == "done" ]] || echo "unfinished $(state)"
  print_facts
}

case ${1-} in
  audit) audit ;;
  facts) print_facts ;;
  verify)
    verify_node "$(value version)"
    verify_cgroups
    ;;
  reset) reset_node ;;
  await-removal) await_removal ;;
  join) join ;;
  join-unattended) join_unattended ;;
  *) fail "Usage: plimsoll-node audit | facts | verify | reset" ;;
esac
