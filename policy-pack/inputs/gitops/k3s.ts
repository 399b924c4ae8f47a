import { textOf } from "../../../lib/util/field";
import { listAt, mapAt, textAt } from "../../../lib/util/raw-values";
import type { Deployment } from "./deployment";
import { NotFollowed, OR_EXCEPT } from "./not-followed";
import { withDefaultNamespace, type Values } from "./objects";
import { renderChart, type Release } from "./release";
import { valuesFrom } from "./values-from";

/** The HelmChart of k3s and RKE2. A HelmChartConfig of the same name overrides its values. */
export async function followHelmChart(deployment: Deployment): Promise<void> {
  const { spec, name } = deployment;
  const config = deployment.find("HelmChartConfig", name);
  const namespace = textAt(spec, "targetNamespace") || deployment.namespace || "default";
  const objects = await renderChart(deployment, {
    chart: chartOf(spec),
    release: name,
    namespace,
    values: [spec, mapAt(config, "spec")].flatMap((one) => valuesOf(deployment, one)),
    set: Object.entries(mapAt(spec, "set")).map(([key, value]) => ({
      name: key,
      value: textOf(value),
      as: typeof value === "string" && !/^(?:true|false|null)$/i.test(value) ? "string" : undefined,
    })),
  });
  deployment.deploy(withDefaultNamespace(objects, namespace));
  if (config) deployment.run.appliedConfigs.add(config);
}

export function followHelmChartConfig({ run, object }: Deployment): void {
  if (run.appliedConfigs.has(object.value)) return;
  throw new NotFollowed(
    "It gives values to a HelmChart that was not rendered.",
    `Add that HelmChart to the input, from the server's manifests folder if it is a packaged one, or ${OR_EXCEPT}`,
  );
}

function valuesOf(deployment: Deployment, spec: Values): (string | Values)[] {
  const secrets = listAt(spec, "valuesSecrets").flatMap((secret) =>
    listAt(secret, "keys").flatMap(
      (key) =>
        valuesFrom(deployment, { kind: "Secret", name: textAt(secret, "name"), key: textOf(key), isOptional: false }) ??
        [],
    ),
  );
  return [textAt(spec, "valuesContent"), mapAt(spec, "values"), ...secrets];
}

/** `chart` is a name in `repo`, an OCI reference, or the address of an archive. It is never a local path. */
function chartOf(spec: Values): Release["chart"] {
  if (textAt(spec, "chartContent")) return Buffer.from(textAt(spec, "chartContent"), "base64");
  const [chart, version] = [textAt(spec, "chart"), textAt(spec, "version") || undefined];
  const [, repository, name] = /^(oci:\/\/.+)\/([^/:@]+)$/.exec(chart) ?? [];
  if (repository !== undefined && name !== undefined) return { repository, name, version };
  if (/^(?:oci|https?):\/\//.test(chart)) return chart;
  return { repository: textAt(spec, "repo"), name: chart.replace(/^[\w-]+\//, ""), version };
}
