import { readFileSync } from "node:fs";
import { machine } from "node:os";
import { join } from "node:path";
import type { Sandbox } from "../support";
import { mustRun } from "../support/kubeadm-cluster";

/** Set it where Debian's dnf, dnf-plugins-core, rpm and createrepo-c are installed, to use them in place of stand-ins. */
const isReal = Boolean(process.env.E2E_REAL_DNF);

export const MIRROR = "http://127.0.0.1:8080";

const kubernetes = (version: string, ...more: string[]) => [
  ...["kubeadm", "kubectl", "kubelet"].map((name) => `${name} ${version}-1.1`),
  ...more,
];
const PREINSTALLED = ["ca-certificates 2025-1.el9", "gnupg2 2.3.3-4.el9", "runc 1.2.4-1.el9", "podman 5.4.0-1.el9"];
const REPOSITORIES = {
  system: [
    ...PREINSTALLED,
    "dnf-plugins-core 4.3.0-1.el9",
    "python3-dnf-plugin-versionlock 4.3.0-1.el9",
    "audit 3.1.5-1.el9",
    "conntrack-tools 1.4.7-1.el9",
  ],
  "kubernetes/v1.36/rpm": kubernetes(
    "1.36.3",
    "kubelet 1.36.30-1.1",
    "cri-tools 1.36.0-1.1",
    "kubernetes-cni 1.8.0-1.1",
  ),
  "kubernetes/v1.37/rpm": kubernetes("1.37.2", "cri-tools 1.37.0-1.1", "kubernetes-cni 1.9.0-1.1"),
  [`docker/rhel/9/${machine()}/stable`]: ["2.3.9-1.el9", "2.3.10-1.el9", "2.4.0-1.el9 unsigned"].map(
    (version) => `containerd.io ${version}`,
  ),
};
const KEYS = [
  "kubernetes/v1.36/rpm/repodata/repomd.xml.key",
  "kubernetes/v1.37/rpm/repodata/repomd.xml.key",
  "docker/rhel/gpg",
];

export const scriptText = (name: string) => readFileSync(join(__dirname, `${name}.sh`), "utf8");

/** Gives the host a package manager and a mirror under /srv/mirror, and returns the fingerprint of the mirror's key. */
export async function setUpPackages(host: Sandbox): Promise<string> {
  await mustRun(
    host,
    "gpg --batch --passphrase '' --quick-generate-key Mirror rsa2048 sign never && gpg --armor --export >/root/key",
  );
  const packages = Object.entries(REPOSITORIES).flatMap(([folder, each]) => each.map((line) => `${folder} ${line}`));
  host.write({ "/etc/dnf/plugins/versionlock.list": "" });
  await (isReal ? useRealDnf : useStandIns)(host, packages);
  await mustRun(host, `dnf --assumeyes install ${PREINSTALLED.map((line) => line.split(" ")[0]).join(" ")}`);
  for (const path of KEYS) host.write({ [`/srv/mirror/${path}`]: host.read("/root/key") });
  return /^fpr:+(\w+)/m.exec(await mustRun(host, "gpg --list-keys --with-colons"))![1];
}

async function useStandIns(host: Sandbox, packages: string[]): Promise<void> {
  for (const [folder, name, version, unsigned = ""] of packages.map((line) => line.split(" "))) {
    host.write({ [`/srv/mirror/${folder}/${name}-${version}.rpm`]: `${name} ${version} ${unsigned}\n` });
  }
  await mustRun(host, "mkdir /var/lib/rpm");
  host.standIn("dnf", scriptText("dnf"));
  host.standIn("rpmkeys", '[[ $1 == --import ]] || grep --quiet unsigned "$2" || echo "$2: digests signatures OK"');
  host.standIn(
    "rpm",
    `case $* in
      *--package*) cut --delimiter=" " --fields=1 "\${@:5}" ;;
      --erase*) rm "/var/lib/rpm/$3" ;;
      *) cat "/var/lib/rpm/$3" 2>/dev/null ;;
    esac`,
  );
}

async function useRealDnf(host: Sandbox, packages: string[]): Promise<void> {
  host.write({
    "/root/publish.sh": scriptText("publish"),
    "/etc/rpm/macros": "%_dbpath /var/lib/rpm\n",
    "/etc/dnf/vars/releasever": "9",
    "/etc/dnf/dnf.conf":
      "[main]\ngpgcheck=1\nbest=True\nskip_if_unavailable=False\nmetadata_expire=0\nretries=1\nexclude=kube*\n",
    "/etc/dnf/plugins/versionlock.conf": "[main]\nenabled=1\nlocklist=/etc/dnf/plugins/versionlock.list\n",
    "/etc/dnf/plugins/local.conf": "[main]\nenabled=false\n",
    "/etc/yum.repos.d/system.repo": `[system]\nname=System\nbaseurl=${MIRROR}/system\ngpgkey=file:///root/key\n`,
  });
  await mustRun(host, "bash /root/publish.sh", `${packages.join("\n")}\n`);
}

/** Answers for the API server, and for the mirror unless that really runs. */
export const curl = `
  if [[ $* == */api ]]; then exec printf 200; fi
  ${isReal ? 'exec /usr/bin/curl "$@"' : `url=\${*: -1}; cp "/srv/mirror/\${url#${MIRROR}/}" "\${*: -2:1}"`}`;
