import { RULES } from "../../../../../policy-pack/rules";
import { definition, struct, versionWith, widget } from "../../../policy-pack/support/definitions";
import { certificate, projecting } from "../../../policy-pack/support/identity";
import { container, object, pod, podWith } from "../../../policy-pack/support/objects";
import { assess } from "../../../policy-pack/support/rule-table";
import { folderWith, toYaml } from "../../../support/folder";
import { check } from "../../support";

const invalidIn = ({ findings }) => findings.filter(({ rule }) => rule === "invalid-object");

test("containers that are one level too high block, with their line", async () => {
  const report = await check(
    folderWith({
      "api.yaml": `apiVersion: apps/v1
kind: Deployment
metadata: { name: api }
spec:
  selector: { matchLabels: { app: api } }
  template:
    metadata: { labels: { app: api } }
    spec:
    containers: [{ name: app, image: "registry.example.com/api:1", securityContext: { privileged: true } }]
`,
    }),
    ["--target", "1.37"],
  );
  expect(report.exitCode).toBe(1);
  expect(invalidIn(report)).toMatchObject([
    { level: "mandatory", path: "spec.template.containers", line: 9, fix: "It belongs one level down, under `spec`." },
  ]);
});

test("a custom resource is checked against a definition in a later file, with its line", async () => {
  const text = toYaml(widget({ size: "big" }));
  const report = await check(
    folderWith({ "a.yaml": text, "z.yaml": definition([versionWith(struct({ size: { type: "integer" } }))]) }),
  );
  const line = text.split("\n").findIndex((content) => content.includes("size")) + 1;
  expect(report).toMatchObject({ exitCode: 1, findings: [{ file: "a.yaml", path: "spec.size", line }] });
});

test.each([
  ["replicas_patch.yaml", "advisory"],
  ["patches/replicas.yaml", "advisory"],
  ["dispatch.yaml", "mandatory"],
  ["patch-manager/replicas.yaml", "mandatory"],
  ["patches/estate/apps/replicas.yaml", "mandatory"],
])("a missing field in %s is %s", async (file, level) => {
  const report = await check(folderWith({ [file]: object("apps/v1", "Deployment", { spec: { replicas: 2 } }) }));
  expect(new Set(invalidIn(report).map((finding) => finding.level))).toEqual(new Set([level]));
});

test("an object that is named like its file is not taken for a patch", async () => {
  const job = object("batch/v1", "Job", { spec: { template: { spec: pod().spec } } }, { name: "os-patch" });
  expect(invalidIn(await check(folderWith({ "os-patch.yaml": job })))).toMatchObject([{ level: "mandatory" }]);
});

test("a likely patch may mount a volume that it does not declare", async () => {
  const { spec } = podWith({ volumeMounts: [{ name: "data", mountPath: "/data" }] });
  const given = object("apps/v1", "Deployment", { spec: { template: { spec } } });
  expect(await check(folderWith({ "mount-patch.yaml": given }))).toMatchObject({ exitCode: 0 });
});

describe("in a folder with its own plimsoll.yaml", () => {
  const sized = (type) => definition([versionWith(struct({ size: { type } }))]);
  const team = { "team/plimsoll.yaml": { target: "1.37" }, "team/widget.yaml": widget({ size: "big" }) };

  test.each([
    ["the working folder's definition applies", { "z.yaml": sized("integer") }, ["spec.size"]],
    ["its own definition wins", { "z.yaml": sized("integer"), "team/z.yaml": sized("string") }, []],
    [
      "another folder's does not apply",
      { "other/plimsoll.yaml": { target: "1.37" }, "other/z.yaml": sized("integer") },
      [],
    ],
  ])("%s", async (_name, files, paths) => {
    const report = await check(folderWith({ ...team, ...files }));
    expect(invalidIn(report).map(({ path }) => path)).toEqual(paths);
    expect(report.summary.objects).toBe(Object.keys(files).filter((file) => file.endsWith("z.yaml")).length + 1);
  });
});

describe("beside the other rules", () => {
  const blockers = async (given, settings) =>
    (await assess(RULES, given, settings)).findings.flatMap(({ rule, level }) => (level === "mandatory" ? rule : []));

  test.each([
    ["unavailable-feature", pod({ hostnameOverride: "api" }), { target: 33 }],
    ["resize-policy", podWith({ resizePolicy: [{ resourceName: "gpu", restartPolicy: "NotRequired" }] })],
    [
      "native-sidecar",
      pod({ initContainers: [container({ name: "init", readinessProbe: { tcpSocket: { port: 80 } } })] }),
    ],
    ["pod-certificate", projecting([certificate({ keyType: "DSA" })])],
    ["pod-certificate", projecting([certificate({ signerName: "no-slash" })])],
  ])("a refusal that %s reports is not repeated", async (rule, given, settings = {}) => {
    expect(await blockers(given, settings)).toEqual([rule]);
  });

  test("a finding of another kind at the same field hides nothing", async () => {
    const given = pod({ volumes: [{ name: "root", hostPath: { path: "/", typ: "Directory" } }] });
    expect(await blockers(given)).toEqual(expect.arrayContaining(["host-path", "invalid-object"]));
  });
});
