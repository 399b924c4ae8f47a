import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../../support";
import { Sandbox } from "./support";

const script = readFileSync(join(checkout, "components/cluster/scripts/kube-proxy/sweep.sh"), "utf8");

const LEFTOVERS = `*filter
:INPUT ACCEPT [0:0]
:KUBE-FIREWALL - [0:0]
-A INPUT -j KUBE-FIREWALL
COMMIT
*nat
:OUTPUT ACCEPT [0:0]
:KUBE-MARK-MASQ - [0:0]
:KUBE-ROUTER-SERVICES - [0:0]
:KUBE-SERVICES - [0:0]
:KUBE-SVC-22UHS5C3Q32EIZGN - [0:0]
-A OUTPUT -m comment --comment "kubernetes service portals" -j KUBE-SERVICES
-A KUBE-SERVICES -d 10.96.0.9/32 -j KUBE-SVC-22UHS5C3Q32EIZGN
-A KUBE-SVC-22UHS5C3Q32EIZGN -j KUBE-MARK-MASQ
COMMIT`;

/** Runs the script with only the programs that kube-proxy's image has, of which the network tools are stand-ins. */
async function sweep(mode: string, { legacyRules = LEFTOVERS, devices = "" } = {}) {
  const node = await Sandbox.start({
    files: { "/sweep.sh": script, "/rules": `${legacyRules}\n`, "/restored": "", "/devices": devices },
    standIns: {
      "iptables-legacy-save": "/usr/bin/cat /rules",
      "iptables-legacy-restore": "/usr/bin/cat >/restored",
      nft: '[[ $1 != list ]] || printf "table %s\\n" "ip kube-proxy" "inet plimsoll"',
      ipset: '[[ $1 != list ]] || printf "%s\\n" KUBE-6-CLUSTER-IP KUBE-SRC-ROUTER cali40all',
      grep: 'exec /usr/bin/grep "${@/\\/proc\\/net\\/dev//devices}"',
      sleep: "exit 1",
    },
  });
  const result = await node.run(`PATH=/stand-ins /bin/sh /sweep.sh ${mode}`);
  const deletions = node.calls().filter((call) => /^(?:nft delete|ipset destroy)/.test(call));
  await node.stop();
  return { ...result, deletions, restored: node.read("/restored") };
}

it("removes kube-proxy's chains and sets, and nobody else's", async () => {
  expect(await sweep("nftables")).toMatchObject({
    exitCode: 0,
    deletions: ["ipset destroy KUBE-6-CLUSTER-IP"],
    restored: `*nat
:KUBE-MARK-MASQ - [0:0]
:KUBE-SERVICES - [0:0]
:KUBE-SVC-22UHS5C3Q32EIZGN - [0:0]
-D OUTPUT -m comment --comment "kubernetes service portals" -j KUBE-SERVICES
-X KUBE-MARK-MASQ
-X KUBE-SERVICES
-X KUBE-SVC-22UHS5C3Q32EIZGN
COMMIT
`,
  });
});

it("keeps the chain that a network plugin's host ports use", async () => {
  const legacyRules = LEFTOVERS.replace("-A OUTPUT", "-A CNI-DN-1 -j KUBE-MARK-MASQ\n-A OUTPUT");
  const { restored } = await sweep("nftables", { legacyRules });
  expect(restored).toContain("-X KUBE-SERVICES");
  expect(restored).not.toContain("KUBE-MARK-MASQ");
});

it("fails if the IPVS device is left", async () => {
  const { exitCode, stderr } = await sweep("nftables", { devices: "kube-ipvs0: 0 0" });
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining("kube-ipvs0 is still there")]);
});

it("on the way back, removes the nftables table only once the older mode has its rules", async () => {
  expect(await sweep("ipvs")).toMatchObject({ exitCode: 1, deletions: [] });
  expect(await sweep("iptables")).toMatchObject({ deletions: ["nft delete table ip kube-proxy"], restored: "" });
});
