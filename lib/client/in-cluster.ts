import { readFileSync } from "node:fs";
import { isIPv6 } from "node:net";
import { join } from "node:path";
import { SECOND } from "../util/time";
import { clusterClock } from "./clock";
import { ClusterClient } from "./cluster-client";
import { JsonEndpoint } from "./json-endpoint";

/** The kubelet replaces the token minutes before it expires. */
const TOKEN_CACHE_MS = 10 * SECOND;

/** Returns a client that acts as the pod's service account, and sets `clusterClock` from every response. */
export function connectInCluster(serviceAccountFolder: string): ClusterClient {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = process.env;
  if (!host || !port) throw new Error("KUBERNETES_SERVICE_HOST or _PORT is not set. This program must run in a pod.");
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const read = (file: string) => readFileSync(join(serviceAccountFolder, file), "utf8");

  let token = { value: "", readAt: -Infinity };
  const endpoint = new JsonEndpoint(server, read("ca.crt"), {
    authorize({ headers }) {
      const now = performance.now();
      if (now - token.readAt > TOKEN_CACHE_MS) token = { value: read("token").trim(), readAt: now };
      headers.authorization = `Bearer ${token.value}`;
    },
    onResponse: ({ headers }) => clusterClock.observe(headers.date),
  });
  // Pages are smaller than a command's, because a service has a memory limit.
  const limits = { timeoutMs: 10 * SECOND, pageSize: 250 };
  return new ClusterClient({ context: "in-cluster", server, endpoint, ...limits, includesReason: true });
}
