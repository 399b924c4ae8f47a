// Services must not import this file: the kubeconfig library does not fit in their bundles.
import type { KubeConfig } from "@kubernetes/client-node";
import { MINUTE } from "../util/time";
import { ClusterClient, ClusterError } from "./cluster-client";
import { JsonEndpoint } from "./json-endpoint";

export interface ClusterAddress {
  /** Defaults to the files that kubectl reads. */
  readonly kubeconfig?: string;
  /** Defaults to the kubeconfig's current context. */
  readonly context?: string;
}

/** Returns a client with a kubeconfig's credentials. The official library supplies those, and TLS and proxy settings. */
export async function connect(address: ClusterAddress): Promise<ClusterClient> {
  const config = await readKubeconfig(address.kubeconfig);
  const context = address.context ?? config.getCurrentContext();
  const known = contextsOf(config);
  config.setCurrentContext(context);
  const server = known.includes(context) ? config.getCurrentCluster()?.server.replace(/\/$/, "") : undefined;
  if (!server) {
    throw new ClusterError(
      `The kubeconfig has no context "${context}" with a cluster. It has: ${known.join(", ") || "none"}.`,
    );
  }
  const endpoint = new JsonEndpoint(server, undefined, {
    authorize: (options) => config.applyToHTTPSOptions(options).catch(hideCredentials),
  });
  // Errors name the server, and its URL may hold a password.
  const shown = server.replace(/\/\/[^/]*@/, "//");
  return new ClusterClient({
    context,
    server: shown,
    endpoint,
    timeoutMs: MINUTE,
    pageSize: 500,
    includesReason: false,
  });
}

export async function contextsIn(kubeconfig: string | undefined): Promise<{ all: string[]; current: string }> {
  const config = await readKubeconfig(kubeconfig);
  return { all: contextsOf(config), current: config.getCurrentContext() };
}

async function readKubeconfig(file: string | undefined): Promise<KubeConfig> {
  // The library is slow to load, so commands that read no cluster do not load it.
  const config = new (await import("@kubernetes/client-node")).KubeConfig();
  try {
    if (file === undefined) config.loadFromDefault();
    else config.loadFromFile(file);
    return config;
  } catch (error) {
    // The parser's message is left out, because it quotes the file, which holds credentials.
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === "ENOENT" ? "there is no such file" : (code ?? "it is not a valid kubeconfig");
    throw new ClusterError(`Cannot read ${file ?? "the kubeconfig"}: ${cause}.`);
  }
}

/** The JSON parser's message quotes what a credential plugin printed, which may be a token. */
function hideCredentials(error: unknown): never {
  if ((error as Error).name !== "SyntaxError") throw error;
  throw new Error("the credential plugin did not print JSON. Check the user's `exec` command in the kubeconfig.");
}

/** Leaves out the context for localhost:8080 that the library invents when it finds no kubeconfig. */
function contextsOf(config: KubeConfig): string[] {
  return config.getContexts().flatMap(({ name }) => (name === "loaded-context" ? [] : name));
}
