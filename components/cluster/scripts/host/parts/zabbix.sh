# shellcheck shell=bash
# The Zabbix agent, from the system's repositories. One that Plimsoll did not set up is left alone.

ZABBIX_KEY=/etc/plimsoll/zabbix.psk

zabbix_config() {
  # EPEL's package keeps it there.
  if [[ -e /etc/zabbix_agentd.conf ]]; then echo /etc/zabbix_agentd.conf; else echo /etc/zabbix/zabbix_agentd.conf; fi
}

is_our_zabbix() { grep --quiet --no-messages Plimsoll "$(zabbix_config)"; }

ask_for_zabbix_key() {
  local command key
  read_list zabbix-key-command command
  key=$("${command[@]}") && [[ $key =~ ^([0-9a-fA-F]{2}){16,256}$ ]] &&
    install --mode=600 /dev/stdin values/zabbix.psk <<<"$key"
}

# User data holds no key, only the command that prints it.
fetch_zabbix_key() {
  has_value zabbix-key-command || return 0
  wait_until "$(value timeout)" ask_for_zabbix_key ||
    fail "autoscaled.zabbixKeyCommand did not print a key of 32 to 512 hexadecimal digits."
}

zabbix_files() {
  if has_value zabbix.conf || is_our_zabbix; then "$1" "$(zabbix_config)" values/zabbix.conf; fi
  "$1" "$ZABBIX_KEY" values/zabbix.psk 400
}

zabbix_drift() { if has_value zabbix.conf; then unit_drift zabbix-agent.service "$(zabbix_config)" "$ZABBIX_KEY"; fi; }

zabbix_apply() {
  if has_value zabbix.conf; then require_packages zabbix-agent; fi
  zabbix_files put_file
  if has_value zabbix.psk; then chown zabbix "$ZABBIX_KEY"; fi
  zabbix_restore
}

zabbix_restore() {
  is_installed zabbix-agent || return 0
  if [[ -e $(zabbix_config) ]]; then start_unit zabbix-agent.service; else systemctl --quiet disable --now zabbix-agent.service; fi
}
