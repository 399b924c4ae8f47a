import { readFileSync } from "node:fs";
import { load } from "js-yaml";
import { z } from "zod";

export interface ChosenCluster {
  readonly kubeconfig: string;
  readonly context: string;
  readonly server: string;
}

const kubeconfigSchema = z.object({
  "current-context": z.string().optional(),
  contexts: z.array(z.object({ name: z.string(), context: z.object({ cluster: z.string() }) })),
  clusters: z.array(z.object({ name: z.string(), cluster: z.object({ server: z.string() }) })),
});

/** The cluster that a kubeconfig's current context points at. */
export function clusterIn(kubeconfig: string): ChosenCluster {
  const file = kubeconfigSchema.safeParse(readYaml(kubeconfig)).data;
  if (!file) throw new Error(`${kubeconfig} is not a kubeconfig: it must list \`clusters\` and \`contexts\`.`);
  const context = file.contexts.find(({ name }) => name === file["current-context"]);
  const cluster = file.clusters.find(({ name }) => name === context?.context.cluster);
  if (!context || !cluster) {
    throw new Error(
      `${kubeconfig} has no current context that names one of its clusters. ` +
        `Choose one with \`kubectl --kubeconfig ${kubeconfig} config use-context NAME\`.`,
    );
  }
  return { kubeconfig, context: context.name, server: cluster.cluster.server };
}

function readYaml(file: string): unknown {
  try {
    return load(readFileSync(file, "utf8"));
  } catch (error) {
    // A parser's message quotes the file, which holds credentials.
    const reason = (error as NodeJS.ErrnoException).code ?? "not valid YAML";
    throw new Error(`Cannot read the kubeconfig ${file} (${reason}). Check the path given to --kubeconfig.`, {
      cause: error,
    });
  }
}
