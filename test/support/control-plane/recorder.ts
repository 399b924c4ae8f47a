import { once } from "node:events";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { Agent, createServer, request } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import type { Credentials } from "./credentials";
import { files } from "./options";

export interface ApiWarning {
  /** Method and path. */
  readonly request: string;
  readonly userAgent: string;
  readonly text: string;
}

/** A server-side apply that the API server accepted, and that was no dry run. */
export interface Apply {
  readonly path: string;
  readonly fieldManager: string;
  /** Whether it created the object. */
  readonly created: boolean;
  /** In milliseconds since the epoch. */
  readonly time: number;
}

/**
 * Starts a proxy that records two things which Pulumi's provider discards: the API server's warnings, and whether an
 * apply created its object. Returns its port.
 */
export async function startRecorder(apiPort: number, credentials: Credentials, folder: string): Promise<number> {
  const cert = readFileSync(credentials.certificate);
  const agent = new Agent({ ca: cert, keepAlive: true });
  const record = (log: string, entry: ApiWarning | Apply) =>
    appendFileSync(join(folder, log), `${JSON.stringify(entry)}\n`);
  for (const log of [files.warnings, files.applies]) writeFileSync(join(folder, log), "");

  const server = createServer({ cert, key: readFileSync(credentials.key), keepAliveTimeout: 0 }, (incoming, reply) => {
    const { method, url: path, headers } = incoming;
    const { pathname, searchParams } = new URL(path ?? "", "https://127.0.0.1");
    const isApply = headers["content-type"]?.startsWith("application/apply-patch") && !searchParams.has("dryRun");
    const forwarded = request({ host: "127.0.0.1", port: apiPort, agent, method, path, headers }, (response) => {
      for (const header of response.headersDistinct.warning ?? []) {
        record(files.warnings, {
          request: `${method} ${pathname}`,
          userAgent: headers["user-agent"] ?? "",
          text: header.replace(/^\d+ \S+ "(.*)"$/, "$1").replace(/\\(.)/g, "$1"),
        });
      }
      if (isApply && (response.statusCode === 200 || response.statusCode === 201)) {
        record(files.applies, {
          path: decodeURIComponent(pathname),
          fieldManager: searchParams.get("fieldManager") ?? "",
          created: response.statusCode === 201,
          time: Date.now(),
        });
      }
      // A watch sends its headers long before its first event.
      reply.writeHead(response.statusCode ?? 502, response.rawHeaders).flushHeaders();
      pipeline(response, reply, () => undefined);
    });
    incoming.pipe(forwarded).on("error", () => reply.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}
