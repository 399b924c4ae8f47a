import { dirname, join } from "node:path";
import { peerAddressOf, QdrantFolder } from "../../../../lib/contracts/ai/qdrant";
import { checkout, cluster, scratchFolder, type Json } from "../../../support";
import { Admin } from "../../../support/admin";
import { Server } from "../../../support/processes";
import { S3_KEYS } from "../../../support/s3";

export const CLUSTER_ID = "5f0c1a9e";

/** In a pod, the sidecar listens at the first peer's fixed address. Two test runs could not both do so. */
const redirectTo = (address: string) => `
  const http = require("node:http"), { request } = http;
  http.request = (url, ...rest) => request(url.replace("${peerAddressOf(0)}", "${address}"), ...rest);`;

const WITH_HISTORY = `mount -t tmpfs tmpfs ${dirname(QdrantFolder.history)}; mkdir ${QdrantFolder.history}
  printf ${CLUSTER_ID} >${QdrantFolder.history}/founded; exec "$@"`;

/** Runs the keeper's bundle as a Job's container would, with mounts of its own. */
export async function runKeeper(verb: string, settings: object, qdrantAddress: string) {
  const admin = new Admin(cluster.folder);
  const folder = scratchFolder({
    "settings.json": JSON.stringify(settings),
    "redirect.js": redirectTo(qdrantAddress),
    "ca.crt": admin.ca,
    token: admin.token,
  });
  const { hostname: KUBERNETES_SERVICE_HOST, port: KUBERNETES_SERVICE_PORT } = new URL(admin.server);
  const job = new Server(
    [
      ...["unshare", "--map-root-user", "--mount", "sh", "-ec", WITH_HISTORY, "sh"],
      ...[process.execPath, `--require=${folder}/redirect.js`, join(checkout, "dist/services/qdrant-keeper.js")],
      ...[verb, `--settings=${folder}/settings.json`, `--service-account=${folder}`],
    ],
    { ...S3_KEYS, KUBERNETES_SERVICE_HOST, KUBERNETES_SERVICE_PORT },
  );
  const exitCode = await job.exited;
  const lines: Json[] = (job.stdout.match(/.+/g) ?? []).map((line) => JSON.parse(line));
  const logged = (name: string) => lines.filter(({ event }) => event === name);
  return { exitCode, output: job.stdout + job.stderr, logged };
}
