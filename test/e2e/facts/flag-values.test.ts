import { generateKeyPairSync } from "node:crypto";
import { join } from "node:path";
import { COMPONENTS } from "../../../lib/kubernetes/command-lines";
import generated from "../../../lib/kubernetes/releases/component-names.generated.json";
import { namesIn } from "../../../lib/kubernetes/releases/component-names";
import { REMOVED_CONTROLLERS } from "../../../lib/kubernetes/releases/plugins";
import { removedFlag } from "../../../policy-pack/rules/nodes/removed-flag";
import { componentPod } from "../../unit/policy-pack/support/objects";
import { assess } from "../../unit/policy-pack/support/rule-table";
import { run, scratchFolder } from "../../support";
import { freePorts } from "../../support/control-plane/daemons";
import { binary, binaryMinor, blocking, disagreements, tryFlags } from "./binaries";

let target: number;
beforeAll(async () => {
  target = await binaryMinor();
});

const isBlocked = async (component, ...flags) =>
  (await blocking(removedFlag, componentPod(component, ...flags), { target })).length > 0;

it.each(COMPONENTS)("the rule knows every flag that %s offers, and takes each at its default", async (component) => {
  const { output } = await tryFlags(component, "--help");
  const offered = [...output.matchAll(/^ {1,7}(?:-\w, )?--([\w-]+)(?:.*\(default "?([^\s"[\]]+)"?\))?/gm)];
  expect(offered.filter(([, , value]) => value).length).toBeGreaterThan(10);
  const pod = componentPod(component, ...offered.map(([, name, value = ""]) => `--${name}=${value}`));
  const { findings } = await assess([removedFlag], pod, { target });
  // The help still lists this one, which takes only false.
  expect(findings.filter(({ message }) => !message.includes("--runonce"))).toEqual([]);
});

it("each component refuses a name or a value exactly when the rule blocks it", async () => {
  const emulated = [-4, -3, -1, 0, 1].map((offset) => `--emulated-version=1.${target + offset}`);
  const flags = {
    kubelet: [
      ...["--max-pod=1", "--maxPods=1", "--max_pods=1", "--cluster-cidr=10.0.0.0/16", "--fail-cgroupv1=false"],
      ...["--max-pods=1k", "--max-pods=1.5", "--max-pods=0x10", "--fail-swap-on=no", "--fail-swap-on=F"],
      ...["--sync-frequency=60", "--sync-frequency=1d", "--sync-frequency=0", "--sync-frequency=1.5m"],
      ...["node-role.kubernetes.io/worker", "k8s.io/a", "kubernetes.io/role", "a.node.kubernetes.io/b"]
        .concat("kubernetes.io/os", "beta.kubernetes.io/instance-type", "topology.kubernetes.io/zone", "xk8s.io/a")
        .map((label) => `--node-labels=${label}=a`),
    ],
    "kube-scheduler": [...emulated, `--emulated-version=1.${target}.1`, "--kube-api-burst=5k", "--kube-api-qps=1e2"],
    "kube-controller-manager": ["job", ...REMOVED_CONTROLLERS.map(({ name }) => name)].map(
      (name) => `--controllers=*,-${name}`,
    ),
  };
  const pairs = Object.entries(flags).flatMap(([component, list]) => list.map((flag) => [component, flag]));
  const agrees = async ([component, flag]) =>
    (await tryFlags(component, flag)).accepted !== (await isBlocked(component, flag));
  expect(await disagreements(pairs, agrees)).toEqual([]);
});

it("the API server has exactly the admission plugins that the table says", async () => {
  const { output } = await tryFlags("kube-apiserver", "--help");
  const offered = /--enable-admission-plugins .* list of admission plugins: ([\w, ]+)\./.exec(output)[1].split(", ");
  expect(offered.sort()).toEqual(namesIn("admission-plugin", target).sort());
});

describe("the API server", () => {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const folder = scratchFolder({ egress: "{}", key: String(privateKey.export({ type: "sec1", format: "pem" })) });
  const key = join(folder, "key");

  /** It reads the egress file just after it applies --runtime-config, and before it connects to anything. */
  async function takes(...flags) {
    const [port] = await freePorts(1);
    const { output } = await run(await binary("kube-apiserver"), [
      ...["--etcd-servers=unix://missing", `--cert-dir=${folder}`, "--bind-address=127.0.0.1"],
      ...["--advertise-address=127.0.0.1", `--secure-port=${port}`],
      ...[`--service-account-key-file=${key}`, `--service-account-signing-key-file=${key}`],
      ...["--service-account-issuer=https://example.com", `--egress-selector-config-file=${join(folder, "egress")}`],
      ...flags,
    ]);
    return /egress selector config/i.test(output);
  }
  const agrees = async (flag) =>
    (await takes(...flag.split(" "))) !== (await isBlocked("kube-apiserver", ...flag.split(" ")));

  it("takes every version that the table says it has", async () => {
    expect(await takes(`--runtime-config=${namesIn("runtime-config", target).map((name) => `${name}=true`)}`)).toBe(
      true,
    );
  });

  it("refuses the versions of other releases, and each wrong form, exactly when the rule blocks them", async () => {
    const all = Object.keys(generated).flatMap((name) => /^runtime-config (.*)/.exec(name)?.[1] ?? []);
    const values = [
      ...all.filter((name) => !namesIn("runtime-config", target).includes(name)).map((name) => `${name}=false`),
      ...["batch/v2alpha1", "example.com/v1", "metrics.k8s.io/v1beta1", "apidiscovery.k8s.io/v2", "batch", "v2"],
      ...["api/all", "api/all=false", "api/beta=1", "api/legacy=no", "v1=true", "api/v1/pods=false", "apps/v1=yes"],
      ...["apps/v1/widgets", "apps/v1/Deployment", "apps/v1/deployments/scale"],
    ];
    const flags = values.map((value) => `--runtime-config=${value}`);
    expect(await disagreements(flags, agrees)).toEqual([]);
  });

  it("refuses other values exactly when the rule blocks them", async () => {
    const flags = [
      ...["--storage-backend=etcd2", "--tls-min-version=TLS12", "--tls-min-version=VersionTLS13"],
      ...["--authorization-mode=Node,rbac", "--enable-admission-plugins=NodeRestrictions"],
      ...["", " --audit-log-path=-"].map((path) => `--audit-log-version=audit.k8s.io/v1beta1${path}`),
    ];
    expect(await disagreements(flags, agrees)).toEqual([]);
  });
});
