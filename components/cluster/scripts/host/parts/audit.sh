# shellcheck shell=bash
# The kernel's audit rules, which record who changes the node's programs and configuration.

AUDIT_RULES=/etc/audit/rules.d/60-plimsoll.rules

audit_files() { "$1" "$AUDIT_RULES" values/audit.rules 640; }

# Hardened images lock the rules until the next boot.
are_audit_rules_locked() { [[ $(auditctl -s) == "enabled 2"* ]]; }

audit_drift() {
  has_value audit.rules || return 0
  unit_drift auditd.service
  if has_command auditctl && ! are_audit_rules_locked && [[ $(auditctl -l) != *plimsoll* ]]; then echo "The audit rules are not loaded."; fi
}

audit_apply() {
  if has_value audit.rules; then
    if [[ $FAMILY == debian ]]; then require_packages auditd; else require_packages audit; fi
    # A rule is refused if the folder of its file is missing.
    mkdir -p /var/lib/kubelet
    systemctl --quiet enable --now auditd.service || fail_with_journal auditd "auditd did not start. Mend that, or set auditd to false."
  fi
  audit_files put_file
  audit_restore
}

audit_restore() {
  has_command augenrules || return 0
  if are_audit_rules_locked; then say "The audit rules are locked, and change at the next boot."; else quietly augenrules --load; fi
}
