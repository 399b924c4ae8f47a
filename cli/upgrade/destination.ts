// Which cluster Pulumi will change. Its provider never hears of --context, so that must be held against it.
import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { ClusterClient } from "../../cluster/client";
import { clusterIdFrom } from "../../cluster/inventory/ownership";
import { listAll } from "../../cluster/list";
import { Refusal } from "../../evidence/errors";
import { typeAndNameOf } from "../../evidence/steps";
import type { Inventory } from "../../kubernetes/inventory";
import type { Risk } from "../../kubernetes/upgrade-checks";
import { isDefaultProvider } from "../pulumi/engine";
import { withScratchFile } from "../scratch";
import type { Situation } from "./situation";

export const rendersToFiles = ({ config }: Situation) => config["kubernetes:renderYamlToDirectory"] !== undefined;

export async function requireDefaultProviderAt(situation: Situation, planned: Inventory): Promise<void> {
  const { context, id } = await reachedByDefault(situation);
  if (id === planned.id) return;
  throw new Refusal(
    `Pulumi would change the cluster of the context "${context}", which is not the one planned for as "${planned.context}". ` +
      "Name the stack's cluster with `pulumi config set kubernetes:context NAME`.",
  );
}

/** A provider that the program makes has its own kubeconfig, which may be secret or not known yet. */
export function risksInProviders(providers: readonly string[]): Risk[] {
  return providers
    .filter((urn) => !isDefaultProvider(urn))
    .map((urn) => ({
      kind: "not-inspected",
      subject: `provider ${typeAndNameOf(urn)[1]}`,
      detail: "The program configures it, so it was not checked to lead to this cluster.",
    }));
}

function reachedByDefault({ config, project }: Situation): Promise<{ context: string; id: string | undefined }> {
  const [given, context] = ["kubeconfig", "context"].map((key) => config[`kubernetes:${key}`]?.value || undefined);
  return withScratchFile(async (file) => {
    // The provider takes a kubeconfig's path or its text.
    const isText = given !== undefined && /[\n{]/.test(given);
    if (isText) writeFileSync(file, given);
    const kubeconfig = isText ? file : given && resolve(project.folder, given.replace(/^~(?=\/)/, homedir()));
    const client = await ClusterClient.connect({ kubeconfig, context });
    return { context: client.context, id: clusterIdFrom(await listAll(client, "/api/v1/namespaces")) };
  });
}
