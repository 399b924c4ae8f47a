# shellcheck shell=bash
# Measures a joined node, and changes nothing. What cannot be measured gets no line.
# kubernetes/nodes/facts.ts reads the result.

print_facts() {
  print_system_facts
  print_program_version containerd
  print_program_version kubelet
  print_kubelet_facts
}

# Usage: print_fact KEY VALUE
print_fact() { [[ -z $2 ]] || printf '%s %s\n' "$1" "${2//[[:cntrl:]]/ }"; }

print_system_facts() {
  local key text swaps
  if [[ -r /etc/os-release ]]; then
    while IFS='=' read -r key text || [[ -n $key ]]; do
      case $key in
        NAME) print_fact os-name "${text//[\"\']/}" ;;
        VERSION_ID) print_fact os-version "${text//[\"\']/}" ;;
      esac
    done </etc/os-release
  fi
  print_fact kernel "$(uname -r)"

  case $(stat --file-system --format %T /sys/fs/cgroup 2>/dev/null) in
    cgroup2fs) print_fact cgroup-version 2 ;;
    tmpfs) print_fact cgroup-version 1 ;;
  esac

  # A kernel that cannot swap has no such file, and its first line is a heading.
  swaps=()
  [[ ! -e /proc/swaps ]] || mapfile -t -s 1 swaps </proc/swaps
  if ((${#swaps[@]})); then print_fact swap on; else print_fact swap off; fi

  if [[ ! -e /sys/fs/selinux/enforce ]]; then
    print_fact selinux disabled
  elif [[ $(</sys/fs/selinux/enforce) == 1 ]]; then
    print_fact selinux enforcing
  else
    print_fact selinux permissive
  fi
}

print_program_version() {
  [[ ! $("$1" --version 2>/dev/null) =~ \ v?([0-9]+\.[0-9]+\.[0-9]+) ]] || print_fact "$1-version" "${BASH_REMATCH[1]}"
}

print_kubelet_facts() {
  local unit_files=() is_running='' flags=() flag files=()
  local -A roles=()
  inspect_service kubelet
  print_fact kubelet-running "$is_running"
  for flag in "${flags[@]}"; do
    # The address of static pods may hold a password, and its headers a token.
    [[ $flag == --manifest-url* ]] || print_fact kubelet-flag "$flag"
  done

  local config drop_ins
  config=$(flag_value config /var/lib/kubelet/config.yaml)
  drop_ins=$(flag_value config-dir /etc/kubernetes/kubelet.conf.d)
  note_files kubelet-unit "${unit_files[@]}"
  note_files kubelet-kubeconfig "$(flag_value kubeconfig /etc/kubernetes/kubelet.conf)"
  note_files kubelet-config "$config" "$drop_ins"/*
  note_files client-ca "$(flag_value client-ca-file "$(last_setting clientCAFile "$config" "$drop_ins"/*.conf)")"

  # kubeadm's kube-proxy has its kubeconfig in a ConfigMap. One that runs as a service has it on disk.
  inspect_service kube-proxy
  note_files kube-proxy-kubeconfig "$(flag_value kubeconfig "$(last_setting kubeconfig "$(flag_value config '')")")" \
    /var/lib/kube-proxy/kubeconfig{,.conf} /etc/kubernetes/kube-proxy.{conf,kubeconfig}

  local mode owner path
  ((${#files[@]})) || return 0
  while read -r mode owner path; do
    print_fact file "${roles[$path]} $mode $owner $path"
  done < <(stat --dereference --format '%a %U:%G %n' -- "${files[@]}")
}

# Sets the caller's unit_files, is_running and flags. Each flag has the form --name or --name=value.
inspect_service() {
  local key text pid='' words=() word
  unit_files=() is_running='' flags=()
  while IFS='=' read -r key text; do
    case $key in
      MainPID) pid=$text ;;
      FragmentPath | DropInPaths) read -ra words <<<"$text" && unit_files+=("${words[@]}") ;;
    esac
  done < <(systemctl show --property=MainPID,FragmentPath,DropInPaths "$1.service" 2>/dev/null)
  [[ -n $pid ]] || return 0

  is_running=false
  mapfile -d '' -s 1 words 2>/dev/null <"/proc/$pid/cmdline" || return 0
  is_running=true
  for word in "${words[@]}"; do
    if [[ $word == -* ]]; then
      key=${word%%=*}
      flags+=("${key//_/-}${word:${#key}}")
    elif ((${#flags[@]})) && [[ ${flags[-1]} != *=* ]]; then
      flags[-1]+="=$word"
    fi
  done
}

# Usage: flag_value NAME DEFAULT
flag_value() {
  local flag found=$2
  for flag in "${flags[@]}"; do [[ $flag != "--$1="* ]] || found=${flag#*=}; done
  printf '%s' "$found"
}

# Usage: last_setting KEY FILE...
# The path that the last of these YAML or JSON files gives to that key.
last_setting() {
  local file line found='' setting="^([^#]*[\"{, ])?$1\"?: *[\"']?(/[^\"',} ]+)"
  for file in "${@:2}"; do
    [[ -f $file ]] || continue
    while IFS= read -r line || [[ -n $line ]]; do
      [[ ! $line =~ $setting ]] || found=${BASH_REMATCH[2]}
    done <"$file"
  done
  printf '%s' "$found"
}

# Usage: note_files ROLE PATH...
# Adds those that exist to the caller's files and roles.
note_files() {
  local path
  for path in "${@:2}"; do
    [[ -f $path && $path != *$'\n'* && -z ${roles[$path]:-} ]] || continue
    roles[$path]=$1
    files+=("$path")
  done
}
