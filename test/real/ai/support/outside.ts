import { createHash } from "node:crypto";
import { once } from "node:events";
import { createReadStream, readdirSync, readFileSync, statSync } from "node:fs";
import { request as httpRequest, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import type { S3mini } from "s3mini";
import { startSeaweedFs } from "../../../support/s3";
import { OUTSIDE_ADDRESS } from "./lab";
import { labFolder, labRoot, programs } from "./pods";

// The servers beyond the cluster, behind one HTTPS port. Each has a name under lab.test.

export const OUTSIDE_PORT = 9443;
export const toOutside = {
  allowTo: [{ cidr: `${OUTSIDE_ADDRESS}/32`, ports: [OUTSIDE_PORT] }],
  caCertificate: labRoot,
};

export const REGISTRY = `ollama.lab.test:${OUTSIDE_PORT}`;
export const HUB = {
  endpoint: `https://hub.lab.test:${OUTSIDE_PORT}`,
  revision: "0123456789abcdef0123456789abcdef01234567",
};
export const BUCKET_URL = `https://s3.lab.test:${OUTSIDE_PORT}/backups`;

const S3_PORT = 8333;

export async function startOutside() {
  const pem = readFileSync(join(labFolder, "outside.pem"));
  const handlers = { ollama: asOllamaRegistry, hub: asHub, s3: toS3 };
  const server = createServer({ key: pem, cert: pem }, (request, response) =>
    handlers[request.headers.host.split(".")[0]](request, response),
  );
  await once(server.listen(OUTSIDE_PORT, OUTSIDE_ADDRESS), "listening");
  return { stop: () => server.close().closeAllConnections() };
}

function sendFile(file: string, { headers, method }: IncomingMessage, response: ServerResponse, more = {}): void {
  const [, from = 0, to] = /bytes=(\d+)-(\d*)/.exec(headers.range ?? "") ?? [];
  const [start, end] = [Number(from), Number(to || statSync(file).size - 1)];
  response.writeHead(headers.range ? 206 : 200, { "content-length": end - start + 1, ...more });
  if (method === "HEAD") response.end();
  else createReadStream(file, { start, end }).pipe(response);
}

/** Ollama's own store is laid out like a registry. It expects to be told where each blob is. */
function asOllamaRegistry(request: IncomingMessage, response: ServerResponse): void {
  const [, model, kind, reference] = /^\/v2\/library\/(\w+)\/(manifests|blobs)\/([\w:]+)/.exec(request.url);
  const file =
    kind === "blobs"
      ? join("blobs", reference.replace(":", "-"))
      : join("manifests/registry.ollama.ai/library", model, reference);
  sendFile(join(programs.models, "ollama", file), request, response, { location: `https://${REGISTRY}${request.url}` });
}

/** Hugging Face's routes for one repository, which has a pickle too. */
function asHub(request: IncomingMessage, response: ServerResponse): void {
  const folder = join(programs.models, "hub/chat");
  const names = [...readdirSync(folder).filter((name) => statSync(join(folder, name)).isFile()), "pytorch_model.bin"];
  const fileOf = (name: string) => join(folder, name.endsWith(".bin") ? "config.json" : name);
  const idOf = (name: string) => createHash("sha1").update(name).digest("hex");
  const [, name] = /\/resolve\/\w+\/([^?]+)/.exec(request.url) ?? [];
  if (name)
    return sendFile(fileOf(name), request, response, { "x-repo-commit": HUB.revision, etag: `"${idOf(name)}"` });
  const tree = names.map((path) => ({ type: "file", path, oid: idOf(path), size: statSync(fileOf(path)).size }));
  const info = { id: "lab/chat", sha: HUB.revision, siblings: names.map((rfilename) => ({ rfilename })) };
  response.end(JSON.stringify(request.url.includes("/tree/") ? tree : info));
}

function toS3(request: IncomingMessage, response: ServerResponse): void {
  const { method, url: path, headers } = request;
  const onward = httpRequest({ host: "127.0.0.1", port: S3_PORT, method, path, headers }, (answer) => {
    answer.pipe(response.writeHead(answer.statusCode, answer.headers));
  });
  request.pipe(onward.on("error", () => response.destroy()));
}

/** SeaweedFS, with one empty bucket. */
export async function startS3(): Promise<S3mini> {
  return (await startSeaweedFs(programs.weed, S3_PORT)).createBucket("backups");
}
