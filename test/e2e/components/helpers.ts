import { cluster, type Result } from "../../support";

export function output({ stdout, stderr }: Result): string {
  return stdout + stderr;
}

/** Fails with everything that the command printed. */
export function succeeded<T extends Result>(result: T): T {
  if (result.exitCode !== 0) throw new Error(`The command exited with ${result.exitCode}:\n${output(result)}`);
  return result;
}

/** A pod that passes restricted Pod Security, states no resources, and belongs to no Pulumi stack. */
export function strayPod(namespace: string, securityContext = {}) {
  const restricted = {
    runAsNonRoot: true,
    allowPrivilegeEscalation: false,
    capabilities: { drop: ["ALL"] },
    seccompProfile: { type: "RuntimeDefault" },
  };
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "stray", namespace },
    spec: {
      containers: [
        { name: "stray", image: "example.com/stray:1", securityContext: { ...restricted, ...securityContext } },
      ],
    },
  };
}

/** Starts a record of when pods, policies and Services come and go. Revisions come from the one etcd, so they order all kinds. */
export async function recordHistory(isWatched: (name: string) => boolean = () => true) {
  const raw = async (url: string) => succeeded(await cluster.kubectl(["get", "--raw", url])).stdout;
  const start = JSON.parse(await raw("/api/v1/namespaces")).metadata.resourceVersion;

  async function revisions(type: string, collection: string): Promise<number[]> {
    const lines = (await raw(`${collection}?watch=true&resourceVersion=${start}&timeoutSeconds=1`)).split("\n");
    const events = lines
      .filter(Boolean)
      .map((line) => JSON.parse(line))
      .filter((event) => event.type === type && isWatched(event.object.metadata.name));
    expect(events).not.toEqual([]);
    return events.map(({ object }) => Number(object.metadata.resourceVersion));
  }

  return async (type: "ADDED" | "DELETED", namespace: string) => {
    const [pods, policies, services] = await Promise.all([
      revisions(type, `/api/v1/namespaces/${namespace}/pods`),
      revisions(type, `/apis/networking.k8s.io/v1/namespaces/${namespace}/networkpolicies`),
      revisions(type, `/api/v1/namespaces/${namespace}/services`),
    ]);
    return { pods, policies, services };
  };
}

export type History = Awaited<ReturnType<typeof recordHistory>>;
