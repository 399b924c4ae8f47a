/** What preflight needs to see of a Debian host on cgroup v2. Spread these into a sandbox's options. */
export const debianFiles = {
  "/etc/os-release": 'ID=debian\nVERSION_ID="12"\nVERSION_CODENAME=bookworm\nPRETTY_NAME="Debian GNU/Linux 12"\n',
  "/etc/machine-id": "0123456789abcdef0123456789abcdef\n",
  "/sys/fs/cgroup/cgroup.controllers": "cpu memory pids\n",
  "/etc/systemd/system/ssh.service": "",
};

export const unameWith = (kernel: string) => `if [[ $1 == -r ]]; then echo ${kernel}; else /usr/bin/uname "$@"; fi`;
