import { readFileSync } from "node:fs";
import { join } from "node:path";
import { JsonEndpoint } from "../../lib/client/json-endpoint";
import { files } from "./control-plane/options";

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests reach into objects of every kind
export type Json = any;

const IDLE_TIMEOUT_MS = 60_000;

/** A test control plane's administrator. kubectl would be too slow for hundreds of objects. */
export class Admin {
  readonly server: string;
  /** In PEM. */
  readonly ca: string;
  readonly token: string;
  private readonly endpoint: JsonEndpoint;

  constructor(readonly folder: string) {
    const { clusters, users } = JSON.parse(readFileSync(join(folder, files.directKubeconfig), "utf8"));
    this.server = clusters[0].cluster.server;
    this.ca = readFileSync(clusters[0].cluster["certificate-authority"], "utf8");
    this.token = users[0].user.token;
    this.endpoint = new JsonEndpoint(this.server, this.ca);
  }

  get = <T = Json>(path: string) => this.call<T>("GET", path);
  create = (path: string, body: object) => this.call("POST", path, body);
  replace = (path: string, body: object) => this.call("PUT", path, body);
  delete = (path: string) => this.call("DELETE", path);
  patch = (path: string, body: object) =>
    this.call("PATCH", path, body, { "content-type": "application/merge-patch+json" });

  async tokenOf(namespace: string, serviceAccount: string, audiences: string[] = []): Promise<string> {
    const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${serviceAccount}/token`;
    return (await this.create(path, { spec: { audiences } })).status.token;
  }

  call<T = Json>(method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE", path: string, body?: object, headers = {}) {
    const authorized = { authorization: `Bearer ${this.token}`, ...headers };
    return this.endpoint.call<T>(path, { method, body, headers: authorized, idleTimeoutMs: IDLE_TIMEOUT_MS });
  }
}
