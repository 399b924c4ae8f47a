import { BUILT_IN_APIS, existsIn } from "../../../lib/kubernetes/releases/apis";
import { FEATURE_GATES } from "../../../lib/kubernetes/releases/feature-gates";
import { expandPath } from "../../../lib/util/field-index";
import { gatedFieldsOf } from "../../../lib/kubernetes/releases/gated-fields";
import { Field } from "../../../lib/util/field";
import { DEFAULT_MINOR as MINOR } from "../../../lib/kubernetes/version";
import { unavailableFeature } from "../../../policy-pack/rules/upgrade/unavailable-feature";
import { assess } from "../../unit/policy-pack/support/rule-table";
import { cluster as stockCluster, startCluster, type Cluster } from "../../support";
import { GATED_OBJECTS, REFUSED_OBJECTS } from "./gated-objects";

const SERVERS = [
  { name: "as it comes", gates: {}, allApis: false },
  { name: "with everything on", gates: { AllAlpha: true, AllBeta: true }, allApis: true },
  { name: "with beta features off", gates: { AllBeta: false, SELinuxMount: false }, allApis: false },
];

describe.each(SERVERS)("an API server $name", ({ gates, allApis }) => {
  let cluster: Cluster & { stop?(): Promise<void> } = stockCluster;

  beforeAll(async () => {
    const settings = Object.entries(gates).map(([gate, value]) => `${gate}=${value}`);
    if (settings.length === 0) return;
    const apiServerFlags = [`--feature-gates=${settings}`, ...(allApis ? ["--runtime-config=api/all=true"] : [])];
    cluster = await startCluster({ apiServerFlags, nodeZones: [] });
  });
  afterAll(() => cluster.stop?.());

  const raw = async (path) => (await cluster.kubectl(["get", `--raw=${path}`])).stdout;
  const dryRun = (object) =>
    cluster.kubectl(["create", "--filename=-", "--dry-run=server", "--output=json"], JSON.stringify(object));
  const reported = async (object) => {
    const { findings } = await assess([unavailableFeature], object, {
      cluster: { version: MINOR, featureGates: gates },
    });
    return findings.map(({ path }) => path);
  };

  it("serves the kinds that the table says, and no others", async () => {
    const { groups } = JSON.parse(await raw("/apis"));
    const paths = ["/api/v1", ...groups.flatMap(({ versions }) => versions.map((one) => `/apis/${one.groupVersion}`))];
    const custom = await cluster.get("customresourcedefinitions");
    const served = [];
    for (const path of paths) {
      const { groupVersion, resources } = JSON.parse(await raw(path));
      if (custom.items.some(({ spec }) => groupVersion.startsWith(`${spec.group}/`))) continue;
      served.push(...resources.filter(({ name }) => !name.includes("/")).map(({ kind }) => `${groupVersion} ${kind}`));
    }
    const expected = BUILT_IN_APIS.filter(
      (api) => !api.configFile && existsIn(api, MINOR) && (allApis || api.servedByDefault),
    );
    expect(served.sort()).toEqual(expected.map(({ apiVersion, kind }) => `${apiVersion} ${kind}`).sort());
  });

  it("has the gates that the table says, each at its stage and on or off alike", async () => {
    const samples = (await raw("/metrics")).matchAll(
      /^kubernetes_feature_enabled\{name="(?!All[AB]\w+a")(\w+)",stage="(\w*)"\} (\d)/gm,
    );
    const actual = [...samples].map(
      ([, gate, stage, on]) => `${gate} ${stage.toLowerCase() || "stable"} ${on === "1"}`,
    );
    const expected = FEATURE_GATES.names(MINOR).map(
      (gate) => `${gate} ${FEATURE_GATES.state(gate, MINOR).stage} ${FEATURE_GATES.isEnabled(gate, MINOR, gates)}`,
    );
    expect(actual.sort()).toEqual(expected.sort());
  });

  it.each(GATED_OBJECTS)("drops from a $kind the fields that the rule reports, and no others", async (object) => {
    const { exitCode, stdout, stderr } = await dryRun(object);
    expect(exitCode === 0 ? "accepted" : stderr).toBe("accepted");
    const dropped = lostPaths(Field.root(object).get("spec"), JSON.parse(stdout).spec);
    expect((await reported(object)).sort()).toEqual(dropped.sort());
  });

  it.each(REFUSED_OBJECTS)("refuses a gated value in a $kind exactly when the rule reports it", async (object) => {
    const { exitCode } = await dryRun(object);
    expect(await reported(object)).toHaveLength(exitCode === 0 ? 0 : 1);
  });

  if (allApis) {
    it("has in its schema exactly the gated fields that the table dates to this release", async () => {
      const { definitions } = JSON.parse(await raw("/openapi/v2"));
      const has = (schema, [key, ...deeper]) => {
        const resolved = definitions[schema?.$ref?.split("/").at(-1)] ?? schema;
        if (!resolved || key === undefined) return Boolean(resolved);
        return has(key === "[]" ? resolved.items : resolved.properties?.[key], deeper);
      };
      const wrong = Object.values(definitions).flatMap((schema) => {
        const [{ group = "", version = "", kind = "" } = {}] = schema["x-kubernetes-group-version-kind"] ?? [];
        const apiVersion = group ? `${group}/${version}` : version;
        return gatedFieldsOf(apiVersion, kind).flatMap(({ path, since = 0, deleted }) => {
          const exists = since <= MINOR && MINOR < (deleted?.in ?? Infinity);
          return expandPath(`spec.${path}`)
            .filter((keys) => has(schema, keys) !== exists)
            .map((keys) => `${apiVersion} ${kind} ${keys.join(".")}`);
        });
      });
      expect(wrong).toEqual([]);
    });
  }
});

/** The outermost places where what came back lacks, or has changed, what was sent. */
function lostPaths(sent: Field, kept): string[] {
  if (kept === undefined) return [sent.path];
  if (typeof sent.raw !== "object") return sent.raw === kept ? [] : [sent.path];
  return [...sent.items(), ...sent.entries()].flatMap((child) => lostPaths(child, kept[child.key]));
}
