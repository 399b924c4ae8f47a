import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest, type RequestOptions } from "node:https";
import { text } from "node:stream/consumers";
import type { KubeConfig } from "@kubernetes/client-node";

export interface ClusterAddress {
  /** Defaults to the files that kubectl reads. */
  readonly kubeconfig?: string;
  /** Defaults to the kubeconfig's current one. */
  readonly context?: string;
}

/** The cluster could not be reached, or refused a request. */
export class ClusterError extends Error {
  constructor(
    message: string,
    /** The HTTP status, if the API server answered. */
    readonly status?: number,
    /** The API server's own words for a refusal. */
    readonly reason?: string,
  ) {
    super(message);
  }
}

interface Call {
  readonly method: "GET" | "PATCH" | "POST";
  readonly path: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string;
  readonly patienceMs?: number;
}

const SILENCE_LIMIT_MS = 60_000;
const ATTEMPTS_WHEN_THROTTLED = 5;
const PAGE_SIZE = 500;

/**
 * Talks to an API server. Only `patch` writes.
 *
 * The official client does the connecting and the credentials. Its typed calls are not used, because they drop the
 * fields that are newer than it is.
 */
export class ClusterClient {
  private constructor(
    readonly context: string,
    private readonly server: string,
    private readonly authorize: (options: RequestOptions) => Promise<void>,
  ) {}

  static async connect({ kubeconfig, context }: ClusterAddress): Promise<ClusterClient> {
    const config = await readKubeconfig(kubeconfig);
    const name = context ?? config.getCurrentContext();
    const known = contextsOf(config);
    config.setCurrentContext(name);
    const server = known.includes(name) ? config.getCurrentCluster()?.server : undefined;
    if (!server)
      throw new ClusterError(
        `The kubeconfig has no context "${name}" with a cluster. It has: ${known.join(", ") || "none"}.`,
      );
    return new ClusterClient(name, server.replace(/\/$/, ""), (options) => config.applyToHTTPSOptions(options));
  }

  getText(path: string, accept = "*/*", patienceMs?: number): Promise<string> {
    return this.request({ method: "GET", path, headers: { accept }, patienceMs });
  }

  async get<Body>(path: string, accept = "application/json"): Promise<Body> {
    const body = await this.getText(path, accept);
    try {
      return JSON.parse(body) as Body;
    } catch {
      throw new ClusterError(
        `${this.server} did not answer GET ${path} with JSON. Check that the context names an API server.`,
      );
    }
  }

  /** A collection, a page at a time. */
  async *list(path: string, query: Readonly<Record<string, string>> = {}): AsyncGenerator<Record<string, unknown>[]> {
    let next: string | undefined = "";
    do {
      const search: URLSearchParams = new URLSearchParams({ limit: String(PAGE_SIZE), ...query, continue: next });
      const page = await this.get<{ items: Record<string, unknown>[] | null; metadata?: { continue?: string } }>(
        `${path}?${search.toString()}`,
      );
      yield page.items ?? [];
      next = page.metadata?.continue;
    } while (next);
  }

  /** The name by which the API server knows this client. Asking writes nothing. */
  async userName(): Promise<string> {
    const review = await this.request({
      method: "POST",
      path: "/apis/authentication.k8s.io/v1/selfsubjectreviews",
      headers: { accept: "application/json", "content-type": "application/json" },
      body: "{}",
    });
    return (JSON.parse(review) as { status: { userInfo: { username: string } } }).status.userInfo.username;
  }

  /** Applies a strategic merge patch, or to a custom resource, which takes none, a plain one. */
  async patch(path: string, patch: object, { dryRun = false, isCustom = false } = {}): Promise<void> {
    await this.request({
      method: "PATCH",
      path: `${path}?fieldManager=plimsoll${dryRun ? "&dryRun=All" : ""}`,
      headers: {
        accept: "application/json",
        "content-type": `application/${isCustom ? "" : "strategic-"}merge-patch+json`,
      },
      body: JSON.stringify(patch),
    });
  }

  private async request(call: Call): Promise<string> {
    for (let attempt = 1; ; attempt++) {
      const { status, body, retryAfterSeconds } = await this.send(call);
      if (status === 200 || status === 201) return body;
      if (status !== 429 || attempt === ATTEMPTS_WHEN_THROTTLED) {
        throw new ClusterError(
          `The cluster "${this.context}" answered ${status} to ${call.method} ${call.path.replace(/\?.*/, "")}.`,
          status,
          reasonIn(body),
        );
      }
      await new Promise((resolve) => setTimeout(resolve, 1000 * Math.min(retryAfterSeconds || 1, 10)));
    }
  }

  private async send({ method, path, headers, body, patienceMs = SILENCE_LIMIT_MS }: Call) {
    const url = new URL(this.server + path);
    const options: RequestOptions = {
      method,
      headers: { ...headers, "user-agent": "plimsoll" },
      timeout: patienceMs,
    };
    try {
      await this.authorize(options);
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        const request = (url.protocol === "http:" ? httpRequest : httpsRequest)(url, options, resolve);
        request.on("timeout", () => request.destroy(new Error(`no answer in ${patienceMs / 1000} s`)));
        request.on("error", reject).end(body);
      });
      return {
        status: response.statusCode ?? 0,
        body: await text(response),
        retryAfterSeconds: Number(response.headers["retry-after"]),
      };
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      throw new ClusterError(
        `Cannot reach the cluster "${this.context}" at ${this.server}: ${message || (code ?? "")}`,
      );
    }
  }
}

export async function contextsIn(kubeconfig: string | undefined): Promise<{ all: string[]; current: string }> {
  const config = await readKubeconfig(kubeconfig);
  return { all: contextsOf(config), current: config.getCurrentContext() };
}

async function readKubeconfig(file: string | undefined): Promise<KubeConfig> {
  const config = new (await import("@kubernetes/client-node")).KubeConfig();
  try {
    if (file === undefined) config.loadFromDefault();
    else config.loadFromFile(file);
    return config;
  } catch (error) {
    // A parser's message quotes the file, which holds credentials.
    const { code } = error as NodeJS.ErrnoException;
    throw new ClusterError(
      `Cannot read ${file ?? "the kubeconfig"}: ${code === "ENOENT" ? "there is no such file" : (code ?? "it is not a valid kubeconfig")}.`,
    );
  }
}

/** With no kubeconfig at all, the library makes up a context for port 8080 of this machine. */
function contextsOf(config: KubeConfig): string[] {
  return config.getContexts().flatMap(({ name }) => (name === "loaded-context" ? [] : name));
}

function reasonIn(body: string): string | undefined {
  try {
    const { message } = JSON.parse(body) as { message?: unknown };
    return typeof message === "string" ? message : undefined;
  } catch {
    return undefined;
  }
}
