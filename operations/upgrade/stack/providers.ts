// Checks that Pulumi will change the planned cluster. Pulumi's provider does not see the `context` option.
import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { connect } from "../../../lib/client/kubeconfig";
import { clusterIdFrom } from "../../inventory/ownership";
import { listAll } from "../../../lib/client/fields";
import { RefusalError } from "../../evidence/record/errors";
import { typeAndNameOf } from "../../pulumi/steps";
import type { Inventory } from "../../../lib/contracts/inventory";
import type { Risk } from "../../../lib/contracts/upgrade-checks";
import { isDefaultProvider } from "../../pulumi/engine";
import { withScratchFile } from "../../../lib/util/scratch-file";
import type { StackSnapshot } from "./fingerprint";

export const rendersToFiles = ({ config }: StackSnapshot) => config["kubernetes:renderYamlToDirectory"] !== undefined;

export async function requireDefaultProviderAt(snapshot: StackSnapshot, planned: Inventory): Promise<void> {
  const { context, id } = await defaultProviderCluster(snapshot);
  if (id === planned.id) return;
  throw new RefusalError(
    `Pulumi would change the cluster of the context "${context}", which is not the one planned for as "${planned.context}". ` +
      "Name the stack's cluster with `pulumi config set kubernetes:context NAME`.",
  );
}

/** An explicit provider has its own kubeconfig, which may be secret or unknown, so it cannot be checked. */
export function risksInProviders(providers: readonly string[]): Risk[] {
  return providers
    .filter((urn) => !isDefaultProvider(urn))
    .map((urn) => ({
      kind: "not-inspected",
      subject: `provider ${typeAndNameOf(urn)[1]}`,
      detail: "The program configures it, so it was not checked to lead to this cluster.",
    }));
}

function defaultProviderCluster({
  config,
  project,
}: StackSnapshot): Promise<{ context: string; id: string | undefined }> {
  const [given, context] = ["kubeconfig", "context"].map((key) => config[`kubernetes:${key}`]?.value || undefined);
  return withScratchFile(async (file) => {
    // The provider takes a kubeconfig's path or its text.
    const isText = given !== undefined && /[\n{]/.test(given);
    if (isText) writeFileSync(file, given);
    const kubeconfig = isText ? file : given && resolve(project.folder, given.replace(/^~(?=\/)/, homedir()));
    const client = await connect({ kubeconfig, context });
    return { context: client.context, id: clusterIdFrom(await listAll(client, "/api/v1/namespaces")) };
  });
}
