# shellcheck shell=bash
# Stands in for dnf. A package file holds "NAME VERSION", and /var/lib/rpm/NAME the installed version.
words=() repository=/srv/mirror/system locks=/etc/dnf/plugins/versionlock.list
for word in "$@"; do
  case $word in
    --repofrompath=*) repository=/srv/mirror/${word#*://*/} ;;
    --disablerepo=*) repository= ;;
    --destdir=*) folder=${word#*=} ;;
    -*) ;;
    *) words+=("$word") ;;
  esac
done
[[ ! $repository || -d $repository || ${words[0]} == remove ]] || exit

for subject in "${words[@]:1}"; do
  case "${words[0]} ${words[1]}" in
    "versionlock delete") sed --in-place "/^$subject-0:/d" $locks ;;
    "versionlock add") [[ $subject == add ]] || grep --quiet "^$subject-0:" $locks || echo "$subject-0:$(<"/var/lib/rpm/$subject").*" >>$locks ;;
    repoquery*) cat "$repository"/*.rpm | sed -n "s/^$subject \([^ ]*\).*/\1/p" ;;
    download*) install -D "$repository/$subject.rpm" "$folder/package.rpm" 2>/dev/null || exit ;;
    remove*) rm "/var/lib/rpm/$subject" ;;
    install*)
      [[ $subject == /* ]] || subject=$(echo "$repository/$subject"-[0-9]*.rpm)
      read -r name version _ <"$subject" || exit
      printf '%s' "$version" >"/var/lib/rpm/$name"
      if [[ $name == containerd.io ]]; then rm -f /var/lib/rpm/runc; fi
      ;;
  esac
done
