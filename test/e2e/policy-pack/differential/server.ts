import { HttpError } from "../../../../lib/client/json-endpoint";
import type { Admin } from "../../../support/admin";
import type { OpenApi } from "./mutations";

/** Admission that depends on other objects would answer before the object itself is validated. */
export const WITHOUT_CLUSTER_STATE =
  "--disable-admission-plugins=NamespaceLifecycle,PodSecurity,ServiceAccount,Priority,RuntimeClass";

/** How the server was started decides these. */
const BY_CONFIGURATION = /valid range|not configured (?:on this cluster|for dual-stack)|already allocated/;

export type Verdict = "accepted" | "undecodable" | "invalid" | "depends on the cluster";

/** An API server as the judge of objects that it never stores. */
export class Server {
  private readonly documents = new Map<string, Promise<unknown>>();

  constructor(private readonly admin: Admin) {}

  async judge(object): Promise<{ verdict: Verdict; reason?: string }> {
    const { name, namespaced } = await this.resourceOf(object);
    // Only a plain name can be put in the URL. The server refuses any other for differing from the URL's.
    const stated = object.metadata?.namespace;
    const namespace = typeof stated === "string" && /^\w[\w.-]*$/.test(stated) ? stated : "default";
    const path = `/${baseOf(object)}${namespaced ? `/namespaces/${namespace}` : ""}/${name}`;
    try {
      await this.admin.create(`${path}?dryRun=All&fieldValidation=Strict`, object);
      return { verdict: "accepted" };
    } catch (error) {
      if (!(error instanceof HttpError) || error.status === undefined) throw error;
      const { status, reason = "" } = error;
      // These say nothing about the object, and would count as refusals.
      if ([401, 429, 503, 504].includes(status)) throw error;
      if ([403, 404, 409].includes(status) || BY_CONFIGURATION.test(reason))
        return { verdict: "depends on the cluster", reason };
      return { verdict: status === 400 ? "undecodable" : "invalid", reason };
    }
  }

  async openApiOf(object): Promise<OpenApi> {
    const { schemas } = (await this.get(`/openapi/v3/${baseOf(object)}`)).components;
    function resolve(schema) {
      const reference = (schema?.allOf?.[0] ?? schema)?.$ref;
      return reference ? schemas[reference.split("/").pop()] : schema;
    }
    const isOwn = ({ group, version, kind }) =>
      kind === object.kind && [group, version].filter(Boolean).join("/") === object.apiVersion;
    return { root: Object.values(schemas).find((one) => one["x-kubernetes-group-version-kind"]?.some(isOwn)), resolve };
  }

  private async resourceOf(object) {
    const { resources } = await this.get(`/${baseOf(object)}`);
    return resources.find(({ name, kind }) => kind === object.kind && !name.includes("/"));
  }

  private get(path: string): ReturnType<Admin["get"]> {
    if (!this.documents.has(path)) this.documents.set(path, this.admin.get(path));
    return this.documents.get(path);
  }
}

const baseOf = ({ apiVersion }) => (apiVersion === "v1" ? "api/v1" : `apis/${apiVersion}`);
