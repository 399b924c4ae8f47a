import { staticPodFolderOf } from "../../../../../lib/kubernetes/manifest";
import { container, pod } from "../../../policy-pack/support/objects";
import { folderWith } from "../../../support/folder";
import { check } from "../../support";

const debug = (metadata = {}) => pod({ hostPID: true }, { name: "debug", ...metadata });
const migrate = pod({ containers: [container({ envFrom: [{ secretRef: { name: "db" } }] })] }, { name: "migrate" });

const blocking = ({ findings }) =>
  findings.filter(({ level }) => level === "mandatory").map(({ name, rule }) => `${name} ${rule}`);

test("a repository's folder named kubernetes/manifests holds ordinary Pods", async () => {
  const folder = folderWith({
    "kubernetes/manifests/debug.yaml": debug(),
    "kubernetes/manifests/migrate.yaml": migrate,
    "kubernetes/manifests/README.md":
      "# Manifests\n\nRun: `kubectl apply -f .`\n\n- Note: order matters\nSee: the wiki",
  });
  const report = await check(folder);
  expect(report).toMatchObject({ exitCode: 1, errors: [] });
  expect(blocking(report)).toEqual(["debug pod-security"]);
});

test("a copy of a node's folder is checked both ways, until it is declared", async () => {
  const folder = folderWith({ "files/etc/kubernetes/manifests/pods.yaml": [debug(), migrate] });
  expect(blocking(await check(folder))).toEqual(["debug pod-security", "migrate static-pod-api-reference"]);
  expect(blocking(await check(folder, ["--static-pods", "files/etc/kubernetes/manifests"]))).toEqual([
    "migrate static-pod-api-reference",
  ]);
});

test.each(["source", "hash", "mirror"])("the annotation kubernetes.io/config.%s alone exempts nothing", async (key) => {
  const folder = folderWith({ "pod.yaml": debug({ annotations: { [`kubernetes.io/config.${key}`]: "file" } }) });
  expect(blocking(await check(folder))).toEqual(["debug pod-security"]);
});

test.each([
  ["the node's processes", { hostPID: true }],
  [
    "another image",
    { initContainers: [container({ name: "init", image: "example.com/x", securityContext: { privileged: true } })] },
  ],
])("a pod named like kube-proxy that also takes %s is checked", async (_name, spec) => {
  const proxy = pod({ containers: [container({ command: ["kube-proxy"] })], ...spec }, { namespace: "kube-system" });
  expect(blocking(await check(folderWith({ "pod.yaml": proxy })))).toEqual([expect.stringContaining("pod-security")]);
});

test.each([
  ["cat > /etc/kubernetes/manifests/vip.yaml <<EOF", true],
  ["cat >/etc/kubernetes/manifests/vip.yaml <<EOF", true],
  ["/mnt/image/etc/kubernetes/manifests/vip.yaml", "maybe"],
  ["cat > /home/ops/kubernetes/manifests/debug.yaml <<EOF", false],
])("a script's destination %s is a static pod's: %s", (destination, expected) => {
  expect(staticPodFolderOf(destination)).toBe(expected);
});
