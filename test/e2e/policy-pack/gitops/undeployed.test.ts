import { basename } from "node:path";
import { fluxKustomization, helmRelease, remote, resource, settings, workload } from "../../../support/gitops";
import { chart, pod } from "../render/helpers";
import { check } from "./support";

const invalid = ({ findings }) =>
  findings
    .filter(({ rule }) => rule === "invalid-object")
    .map(({ name, path, verdict }) => `${name} ${path} ${verdict}`)
    .sort();
const claim = (name, spec) => resource("v1", "PersistentVolumeClaim", { name }, { spec });
const resources = { requests: { storage: "1Gi" } };

test("a field that Flux adds to a whole kind is undetermined where no cluster deploys the object", async () => {
  const patch = JSON.stringify([{ op: "add", path: "/spec/accessModes", value: ["ReadWriteOnce"] }]);
  const report = await check({
    "flux.yaml": [
      fluxKustomization("a", "./a", { patches: [{ patch, target: { kind: "PersistentVolumeClaim" } }] }),
      fluxKustomization("b", "./b"),
    ],
    "a/claim.yaml": claim("patched", { resources }),
    "b/claim.yaml": claim("unpatched", { resources }),
    "old/kustomization.yaml": { resources: ["claim.yaml"] },
    "old/claim.yaml": claim("old", { resources, volumeMode: "Disk" }),
    "loose.yaml": claim("loose", { resources }),
  });
  expect(invalid(report)).toEqual([
    "loose spec.accessModes undetermined",
    "old spec.accessModes undetermined",
    "old spec.volumeMode fail",
    "unpatched spec.accessModes fail",
  ]);
});

test("what an unlisted patch lacks is undetermined only beside other patches", async () => {
  const report = await check({
    "prod/kustomization.yaml": { resources: ["web.yaml"], patches: [{ path: "../web/prod.yaml" }] },
    "prod/web.yaml": workload("web"),
    "plimsoll.yaml": { kustomize: { filesOutsideRoot: true } },
    "web/prod.yaml": resource("apps/v1", "Deployment", { name: "web" }, { spec: { replicas: 3 } }),
    "web/demo.yaml": claim("patch", { resources }),
    "web/whole.yaml": claim("whole", { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "0" } } }),
    "other/demo.yaml": claim("elsewhere", { resources }),
  });
  expect(invalid(report)).toEqual([
    "elsewhere spec.accessModes fail",
    "patch spec.accessModes undetermined",
    "whole spec.resources.requests.storage fail",
  ]);
});

test("the kustomization that holds Flux's Kustomizations may read files outside its folder", async () => {
  const report = await check({
    ...remote(),
    "cluster/kustomization.yaml": { resources: ["../apps/web.yaml"] },
    "apps/web.yaml": fluxKustomization("web", "./web", { targetNamespace: "shop" }),
    "web/pod.yaml": pod("web", "true"),
  });
  expect([report.errors, report.privileged]).toEqual([[], ["shop/web"]]);
});

test("a Secret's value is not shown in a name that a chart makes", async () => {
  const spec = { chart: "./app", sourceRef: { kind: "GitRepository", name: "flux-system" } };
  const report = await check({
    ...chart("app", { "templates/pod.yaml": pod('web-{{ .Values.team | lower | replace "." "-" }}', "true") }),
    "flux.yaml": [
      helmRelease("web", { chart: { spec }, valuesFrom: [{ kind: "Secret", name: "values" }] }),
      settings("Secret", "values", { "values.yaml": "team: Hunter.Two" }),
    ],
  });
  expect(report.privileged).toEqual(["flux-system/web-[secret]"]);
  expect(JSON.stringify(report)).not.toMatch(/hunter/i);
});

test("what an unlisted object lacks is undetermined if the kustomization above it has its namesake", async () => {
  const runtime = (name, fields = {}) => resource("node.k8s.io/v1", "RuntimeClass", { name }, fields);
  const report = await check({
    "app/kustomization.yaml": { resources: ["all.yaml"] },
    "app/all.yaml": runtime("fast", { handler: "runc" }),
    "app/versions.yaml": [runtime("fast"), runtime("other")],
  });
  expect(invalid(report)).toEqual(["fast handler undetermined", "other handler fail"]);
});

test("`ignore` is offered for a broken base together with its overlay", async () => {
  const { errors } = await check({
    "prod/kustomization.yaml": { resources: ["../broken", "../sound"] },
    "broken/kustomization.yaml": { resources: ["generated.yaml"] },
    "sound/kustomization.yaml": { resources: ["web.yaml"] },
    "sound/web.yaml": workload("web"),
  });
  expect(errors.flatMap(({ needs }) => needs.map(({ entry }) => basename(entry)))).toEqual(
    expect.arrayContaining(["prod", "broken"]),
  );
  expect(JSON.stringify(errors)).not.toContain("sound");
});
