# shellcheck shell=bash
# Ships the journal and the pods' and audit logs. It is an rsyslog of its own, so the system's keeps its configuration.

# AppArmor lets rsyslog read this folder, and the system's rsyslog reads only *.conf from it.
LOGS_CONFIG=/etc/rsyslog.d/plimsoll.instance
LOGS_UNIT=plimsoll-logs.service

logs_files() {
  "$1" "$LOGS_CONFIG" values/rsyslog.conf
  "$1" "/etc/systemd/system/$LOGS_UNIT" "$(only_with rsyslog.conf scripts/host/files/plimsoll-logs.service)"
}

logs_drift() { if has_value rsyslog.conf; then unit_drift "$LOGS_UNIT" "$LOGS_CONFIG" "$COMPANY_CAS"; fi; }

logs_apply() {
  if has_value rsyslog.conf; then require_packages rsyslog rsyslog-gnutls; fi
  logs_files put_file
  if has_value rsyslog.conf; then
    install --directory --mode=700 /var/spool/rsyslog/plimsoll
    # The two families keep the bundle in different places.
    ln --symbolic --force "$CA_BUNDLE" /var/spool/rsyslog/plimsoll/trusted.crt
    quietly rsyslogd -N1 -f "$LOGS_CONFIG"
  fi
  logs_restore
}

logs_restore() { sync_unit "$LOGS_UNIT"; }
