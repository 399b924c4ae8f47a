import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Admin, Json } from "./admin";
import { Server } from "./processes";
import { until } from "./until";

const SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";

export interface Deployment {
  readonly namespace: string;
  readonly name: string;
}

export interface ReplicaOptions {
  readonly apiServer?: string;
  /** After the pod's own. Default: a status port of its own, on loopback. */
  readonly flags?: readonly string[];
  /** Changes a mounted file. */
  readonly edit?: (content: string) => string;
  /** Variables beside the pod's own. */
  readonly env?: Readonly<Record<string, string>>;
}

export const ON_LOOPBACK = ["--host=127.0.0.1", "--port=0"];

/**
 * One of a service's pods, as a process. KWOK runs no containers, so this does the kubelet's part: the command, the
 * files and the service account are those of the Deployment in the cluster.
 */
export class Replica extends Server {
  /** Returns what starts one. That is instant, so that several can race. */
  static async prepare(admin: Admin, { namespace, name }: Deployment, apiServer?: string): Promise<() => Replica> {
    const { spec } = await admin.get(`/apis/apps/v1/namespaces/${namespace}/deployments/${name}`);
    return Replica.preparePod(admin, namespace, spec.template.spec, { apiServer });
  }

  static async preparePod(admin: Admin, namespace: string, pod: Json, given: ReplicaOptions): Promise<() => Replica> {
    const { apiServer = admin.server, flags = ON_LOOPBACK, edit = (content) => content } = given;
    const root = mkdtempSync(join(admin.folder, "replica-"));
    for (const [path, content] of await filesOf(admin, namespace, pod)) {
      mkdirSync(dirname(root + path), { recursive: true });
      writeFileSync(root + path, edit(content));
    }

    const [{ command, args, env: variables = [] }] = pod.containers;
    const words = [...command, ...args].map((word: string) => word.replace(/(?<=^|=)\//, `${root}/`));
    const { hostname, port } = new URL(apiServer);
    const env: Record<string, string> = { KUBERNETES_SERVICE_HOST: hostname, KUBERNETES_SERVICE_PORT: port };
    for (const { name, valueFrom } of variables) {
      env[name] = (await secretIn(admin, namespace, valueFrom.secretKeyRef.name))[valueFrom.secretKeyRef.key] ?? "";
    }
    return () => new Replica([...words, ...flags], { ...env, ...given.env });
  }

  static async start(admin: Admin, deployment: Deployment, apiServer?: string): Promise<Replica> {
    return (await Replica.prepare(admin, deployment, apiServer))().ready();
  }

  /** The lines that it has logged. Throws if one is not JSON. */
  events(event?: string): Json[] {
    const lines = this.stdout.split("\n").slice(0, -1);
    return lines.map((line) => JSON.parse(line)).filter((line) => event === undefined || line.event === event);
  }

  async ask(path: string): Promise<{ status: number; body: string }> {
    const [started] = this.events("started");
    if (!started) throw new Error(`The service has not started.\n${this.stdout}${this.stderr}`);
    const response = await fetch(`http://127.0.0.1:${started.port}${path}`);
    return { status: response.status, body: await response.text() };
  }

  async ready(): Promise<this> {
    await until(async () => {
      const { status, body } = await this.ask("/readyz");
      if (status !== 200) throw new Error(`The service is not ready. ${body}`);
    });
    return this;
  }

  /** A sample by its name, with its labels and without `plimsoll_signer_`. */
  async metric(name: string): Promise<number | undefined> {
    const prefix = `plimsoll_signer_${name} `;
    const line = (await this.ask("/metrics")).body.split("\n").find((sample) => sample.startsWith(prefix));
    return line === undefined ? undefined : Number(line.slice(prefix.length));
  }
}

async function secretIn(admin: Admin, namespace: string, name: string): Promise<Record<string, string>> {
  const { data } = await admin.get(`/api/v1/namespaces/${namespace}/secrets/${name}`);
  return Object.fromEntries(Object.entries<string>(data).map(([key, value]) => [key, atob(value)]));
}

async function filesOf(admin: Admin, namespace: string, pod: Json): Promise<Map<string, string>> {
  const token = (...audiences: string[]) => admin.tokenOf(namespace, pod.serviceAccountName, audiences);
  const files = new Map<string, string>();
  if (pod.automountServiceAccountToken) {
    files.set(`${SERVICE_ACCOUNT}/token`, await token()).set(`${SERVICE_ACCOUNT}/ca.crt`, admin.ca);
  }
  for (const { name, mountPath } of pod.containers[0].volumeMounts) {
    const { configMap, secret, projected } = pod.volumes.find((volume: Json) => volume.name === name);
    if (configMap) {
      const { data } = await admin.get(`/api/v1/namespaces/${namespace}/configmaps/${configMap.name}`);
      for (const [key, content] of Object.entries<string>(data)) files.set(`${mountPath}/${key}`, content);
    }
    for (const [key, content] of Object.entries(secret ? await secretIn(admin, namespace, secret.secretName) : {})) {
      files.set(`${mountPath}/${key}`, content);
    }
    for (const { serviceAccountToken } of projected?.sources.filter((source: Json) => source.serviceAccountToken) ??
      []) {
      files.set(`${mountPath}/${serviceAccountToken.path}`, await token(serviceAccountToken.audience));
    }
  }
  return files;
}
