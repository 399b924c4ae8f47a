import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { program } from "../../support";

const digestOf = (text: string) => `sha256:${createHash("sha256").update(text).digest("hex")}`;

/** Starts an empty OCI registry on loopback. */
export async function startRegistry() {
  const server = spawn(await program("registry"), ["-port=0"], { stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(server, "exit");
  const [firstLine] = await once(server.stderr, "data");
  const port = /serving on port (\d+)/.exec(String(firstLine))?.[1];
  if (!port) throw new Error(`The registry did not start: ${firstLine}`);
  const host = `127.0.0.1:${port}`;

  async function send(method: string, path: string, body: string, type: string) {
    const response = await fetch(`http://${host}/v2/${path}`, { method, body, headers: { "content-type": type } });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
  }

  return {
    host,
    /** Pushes a new image, tagged v1, and returns its name with its digest. */
    async push(repository: string, content = repository): Promise<string> {
      const config = JSON.stringify({ author: content });
      const mediaType = "application/vnd.oci.image.manifest.v1+json";
      const manifest = JSON.stringify({
        schemaVersion: 2,
        mediaType,
        config: {
          mediaType: "application/vnd.oci.image.config.v1+json",
          digest: digestOf(config),
          size: config.length,
        },
        layers: [],
      });
      await send("POST", `${repository}/blobs/uploads/?digest=${digestOf(config)}`, config, "application/octet-stream");
      await send("PUT", `${repository}/manifests/v1`, manifest, mediaType);
      return `${host}/${repository}@${digestOf(manifest)}`;
    },
    async stop(): Promise<void> {
      server.kill();
      await exited;
    },
  };
}
