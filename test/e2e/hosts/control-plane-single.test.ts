import { configureApiServers } from "../../../components/cluster/control-plane/steps";
import { filesFor } from "../../../components/cluster/steps/payload";
import { controlPlaneOf, newKey } from "../../unit/components/support/control-plane-examples";
import { Engine } from "./support";
import { KubeadmCluster } from "./support/kubeadm-cluster";

const cluster = new KubeadmCluster();
const key = newKey("first");

// As before 1.37.
const withoutMigrations = { name: "runtime-config", value: "storagemigration.k8s.io/v1=false" };
beforeAll(() => cluster.start({ hosts: ["a"], apiServer: { extraArgs: [withoutMigrations] } }));
afterAll(() => cluster.stop());

it("encrypts a cluster that had no encryption, writing the objects again by itself", async () => {
  await cluster.kubectl(
    "apply --filename=-",
    "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {a: b}}",
  );
  await cluster.kubectl("create secret generic b --namespace=kube-system --from-literal=c=d");
  const secrets = async () =>
    (await cluster.kubectl("get secrets --all-namespaces -o yaml")).replace(/resourceVersion.*/g, "");
  const before = await secrets();
  expect(await cluster.ciphersOf("secrets")).toEqual(["plain"]);

  const encryption = { keys: [{ ...key, provider: "aescbc" }], readUnencrypted: true };
  const update = await new Engine(cluster.hosts).up(() =>
    configureApiServers("cp", controlPlaneOf(["a"], { encryption }), {}),
  );
  expect(update).toSucceed();
  expect(await cluster.ciphersOf("secrets")).toEqual(["k8s:enc:aescbc:v1:first"]);
  expect(await secrets()).toBe(before);
  expect(cluster.first.read("/etc/kubernetes/manifests/kube-apiserver.yaml")).not.toContain("audit");
});

describe("an EncryptionConfiguration that was written by hand", () => {
  function keyringOf(resources: string) {
    const files = {
      ...filesFor("control-plane/keyring.sh", {}),
      "given.yaml": `apiVersion: apiserver.config.k8s.io/v1\nkind: EncryptionConfiguration\nresources:\n${resources}`,
    };
    cluster.first.write(
      Object.fromEntries(Object.entries(files).map(([path, text]) => [`/tmp/keyring/${path}`, text])),
    );
    return cluster.first.run(`cd /tmp/keyring; source scripts/control-plane/keyring.sh
      keyring_of given.yaml >read; configuration_of read >written.yaml; keyring_of written.yaml`);
  }

  it("keeps every key of every provider, in order", async () => {
    const { stdout } = await keyringOf(`
      - resources: [secrets, "pandas.example.com"]
        providers:
          - aesgcm: { keys: [{ name: "1", secret: "MQ==" }, { name: two, secret: "Mg\\n==\\n" }] }
          - identity: {}
          - secretbox: { keys: [{ name: two, secret: "Mw==" }] }`);
    const keys = ["aesgcm 1 MQ==", "aesgcm two Mg==", "identity - -", "secretbox two Mw=="];
    expect(stdout.trim().split("\n")).toEqual(
      ["secrets", "pandas.example.com"].flatMap((resource) => keys.map((each) => `${resource} ${each}`)),
    );
  });

  const aescbc = (name: string) => `{ aescbc: { keys: [{ name: "${name}", secret: "${key.secret}" }] } }`;
  it.each([
    ["uses a KMS provider", `- { resources: [secrets], providers: [${aescbc("a")}, { kms: { name: vault } }] }`],
    ['encrypts "*.*"', `- { resources: ["*.*"], providers: [${aescbc("a")}] }`],
    ["a key whose name is not made of", `- { resources: [secrets], providers: [${aescbc("a b")}] }`],
    ["cannot be read", `- { resources: [secrets], providers: [${aescbc("a")}`],
  ])("is refused if it cannot be carried over whole: %s", async (reason, resources) => {
    const { exitCode, output } = await keyringOf(resources);
    expect({ exitCode, output }).toEqual({ exitCode: 1, output: expect.stringContaining(reason) });
    expect(output).not.toContain(key.secret);
  });
});
