import { X509Certificate } from "node:crypto";
import { signerNameOf } from "../../../../lib/contracts/identity";
import { CERTIFICATES } from "../../../../services/signer/api/objects";
import { keyRequest } from "./pki";
import type { Admin, Json } from "../../../support/admin";
import { until } from "../../../support/until";

export const SERVICE_ACCOUNT = "api";

/** A namespace whose pods ask a trust domain for certificates. No kubelet runs, so this makes their requests. */
export class Tenant {
  readonly requests: string;
  private readonly key = keyRequest();

  private constructor(
    private readonly admin: Admin,
    readonly namespace: string,
    private readonly domain: string,
    private readonly serviceAccountUid: string,
  ) {
    this.requests = `${CERTIFICATES}/namespaces/${namespace}/podcertificaterequests`;
  }

  static async create(admin: Admin, namespace: string, domain: string): Promise<Tenant> {
    await admin.create("/api/v1/namespaces", { metadata: { name: namespace } });
    const account = { metadata: { name: SERVICE_ACCOUNT } };
    const { metadata } = await admin.create(`/api/v1/namespaces/${namespace}/serviceaccounts`, account);
    return new Tenant(admin, namespace, domain, metadata.uid);
  }

  pod(metadata: object = {}, spec: object = {}): Promise<Json> {
    return this.admin.create(`/api/v1/namespaces/${this.namespace}/pods`, {
      metadata: { generateName: "api-", ...metadata },
      spec: {
        nodeName: "node-1",
        serviceAccountName: SERVICE_ACCOUNT,
        containers: [{ name: "app", image: "example.com/api:1" }],
        ...spec,
      },
    });
  }

  service(name: string, spec: object): Promise<Json> {
    const service = { metadata: { name }, spec: { ports: [{ port: 443 }], ...spec } };
    return this.admin.create(`/api/v1/namespaces/${this.namespace}/services`, service);
  }

  request(pod: Json, spec: object = {}): Promise<Json> {
    return this.admin.create(this.requests, {
      metadata: { generateName: "request-" },
      spec: {
        signerName: signerNameOf(this.domain),
        podName: pod.metadata.name,
        podUID: pod.metadata.uid,
        serviceAccountName: SERVICE_ACCOUNT,
        serviceAccountUID: this.serviceAccountUid,
        nodeName: pod.spec.nodeName,
        nodeUID: "any",
        stubPKCS10Request: this.key,
        ...spec,
      },
    });
  }

  async statusOf(request: Json): Promise<Json> {
    return (await this.admin.get(`${this.requests}/${request.metadata.name}`)).status;
  }

  /** Waits for the request's one condition. */
  answerTo(request: Json): Promise<Json> {
    return until(async () => {
      const status = await this.statusOf(request);
      if (!status.conditions) throw new Error(`${request.metadata.name} is still pending.`);
      return status;
    });
  }

  async certificateFor(request: Json): Promise<{ chain: string; leaf: X509Certificate; status: Json }> {
    const status = await this.answerTo(request);
    if (status.conditions[0].type !== "Issued") throw new Error(`Not issued: ${JSON.stringify(status)}`);
    return { chain: status.certificateChain, leaf: new X509Certificate(status.certificateChain), status };
  }

  async certify(pod: Json, spec?: object) {
    return this.certificateFor(await this.request(pod, spec));
  }

  /** The domain's ClusterTrustBundles by name. */
  async bundles(): Promise<Record<string, string>> {
    const selector = `fieldSelector=spec.signerName=${signerNameOf(this.domain)}`;
    const { items } = await this.admin.get(`${CERTIFICATES}/clustertrustbundles?${selector}`);
    return Object.fromEntries(items.map(({ metadata, spec }: Json) => [metadata.name, spec.trustBundle]));
  }

  /** What the kubelet would mount as the trust bundle. */
  async roots(): Promise<string> {
    return Object.values(await this.bundles()).join("");
  }
}

/** Does the work for each item, sixteen at a time. */
export async function inParallel<T, R>(items: readonly T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  const worker = async () => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: 16 }, worker));
  return results;
}
