import { X509Certificate } from "node:crypto";
import { SIDECAR_NAME } from "../../../../components/pod/sidecar/sidecar";
import { IDENTITY_FOLDER } from "../../../../components/pod/identity";
import type { Json } from "../../../support";
import type { Pod } from "./pods";
import { PORT } from "./stack";

/** What the kubelet has mounted in a pod just now. */
export async function identityOf(pod: Pod) {
  const credentials = await pod.read("app", `${IDENTITY_FOLDER}/credentials.pem`);
  const roots = certificatesIn(await pod.read("app", `${IDENTITY_FOLDER}/trust-bundle.pem`));
  const chain = certificatesIn(credentials);
  const root = roots.find((candidate) => chain.at(-1)!.verify(candidate.publicKey));
  return { credentials, leaf: chain[0], root, roots };
}

function certificatesIn(pem: string): X509Certificate[] {
  const blocks = pem.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];
  return blocks.map((block) => new X509Certificate(block));
}

/** Sends plain HTTP from the application to its own sidecar. */
export function callFrom(pod: Pod, path = "/") {
  return pod.exec("app", "wget", "-qO-", "-T", "60", `http://127.0.0.1:${PORT}${path}`);
}

export async function accessLogOf(pod: Pod): Promise<Json[]> {
  const lines = (await pod.logs(SIDECAR_NAME)).split("\n");
  return lines.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
}
