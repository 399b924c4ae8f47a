import { configureApiServers, preflight } from "../../../../components/cluster/control-plane/steps";
import { controlPlaneOf, newKey } from "../support/control-plane-examples";
import { codesOf, deploy, faultsOf, type Json } from "../support/mocks";

const key = newKey("one");
const configure = (args: Json) => deploy((opts) => configureApiServers("cp", controlPlaneOf(["b", "a"], args), opts));

test("each phase ends on every host before the next, and kubeadm knows of the keys before any is written with", async () => {
  const run = await configure({ audit: {}, encryption: { keys: [key] } });
  const order = [
    "a-configure",
    "b-configure",
    "kubeadm-config",
    "a-promote-key",
    "b-promote-key",
    "migrate",
    "a-drop-keys",
    "b-drop-keys",
  ].map((step) => `Command cp-${step}`);
  expect(run.children).toEqual(order.toSorted());
  for (const [index, step] of order.entries()) {
    expect(await run.labels(run.declared(step).opts.dependsOn)).toEqual(index ? [order[index - 1]] : []);
  }
});

test("no step does anything when it is removed, and keys travel only as secrets", async () => {
  const commands = (await configure({ encryption: { keys: [key] } })).all("Command");
  expect(commands.filter((command) => command.delete)).toEqual([]);
  expect(commands[0].stdin.$secret).toContain(key.secret);
  expect(JSON.stringify(commands, (name, value) => (name === "$secret" ? undefined : value))).not.toContain(key.secret);
});

test("the preflight is given no key", async () => {
  const plane = () => controlPlaneOf(["a"], { encryption: { keys: [key] } });
  expect(JSON.stringify((await deploy((opts) => preflight("cp", plane(), [], opts))).one("Command"))).not.toContain(
    key.secret,
  );
});

test("what is left out is left alone", async () => {
  expect((await configure({})).children).toEqual([]);
  const auditOnly = await configure({ audit: {} });
  expect(auditOnly.children).toEqual(["Command cp-a-configure", "Command cp-b-configure", "Command cp-kubeadm-config"]);
  expect(auditOnly.all("Command")[0].stdin.$secret).not.toMatch(/^values\/(keys |flags .*encryption)/m);
});

test.each([
  [{ encryption: { keys: [] } }, "encryption.keys: invalid-value"],
  [{ encryption: { keys: [{ name: "one" }] } }, "encryption.keys[0].secret: required"],
  [{ encryption: { keys: [key, newKey("one")] } }, "encryption.keys[1].name: duplicate"],
  [{ encryption: { keys: [newKey("a:b")] } }, "encryption.keys[0].name: invalid-value"],
  [
    { encryption: { keys: [{ name: "one", secret: key.secret.slice(4) }] } },
    "encryption.keys[0].secret: invalid-value",
  ],
  [{ audit: { policy: "/etc/kubernetes/policy.yaml" } }, "audit.policy: invalid-value"],
  [{ audit: { policy: "{ apiVersion: audit.k8s.io/v1, kind: Policy, rules: [] }" } }, "audit.policy: invalid-value"],
  [{ audit: { policy: "rules: [" } }, "audit.policy: invalid-value"],
  [{ audit: { logPath: "/var/audit.log" } }, "audit.logPath: invalid-value"],
  [{ audit: { logPath: "/var/lib/audit.log" } }, "audit.logPath: invalid-value"],
  [{ audit: { logPath: "/etc/kubernetes/audit.log" } }, "audit.logPath: invalid-value"],
  [{ audit: { logPath: "/var/log/../../etc/audit.log" } }, "audit.logPath: invalid-value"],
  [{ etcdSnapshots: { folder: "/" } }, "etcdSnapshots.folder: invalid-value"],
])("faulty arguments %# are refused without showing a key", (args, fault) => {
  expect(codesOf(() => controlPlaneOf(["a"], args))).toEqual([fault]);
  expect(faultsOf(() => controlPlaneOf(["a"], args))[0]).not.toContain(key.secret.slice(4, 20));
});
