import { once } from "node:events";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { Agent, createServer, request } from "node:https";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream";
import type { Credentials } from "./credentials";

export interface ApiWarning {
  /** Method and path. */
  readonly request: string;
  readonly userAgent: string;
  readonly text: string;
}

/**
 * Pulumi's provider throws the API server's warnings away, and the server logs only some kinds. They exist only as
 * response headers, so this passes requests through and notes those. Returns its port.
 */
export async function recordWarnings(apiPort: number, credentials: Credentials, log: string): Promise<number> {
  const cert = readFileSync(credentials.certificate);
  const agent = new Agent({ ca: cert, keepAlive: true });
  writeFileSync(log, "");

  const server = createServer({ cert, key: readFileSync(credentials.key), keepAliveTimeout: 0 }, (incoming, reply) => {
    const { method, url: path, headers } = incoming;
    const forwarded = request({ host: "127.0.0.1", port: apiPort, agent, method, path, headers }, (response) => {
      for (const header of response.headersDistinct.warning ?? []) {
        const warning: ApiWarning = {
          request: `${method} ${path?.split("?")[0]}`,
          userAgent: headers["user-agent"] ?? "",
          text: header.replace(/^\d+ \S+ "(.*)"$/, "$1").replace(/\\(.)/g, "$1"),
        };
        appendFileSync(log, `${JSON.stringify(warning)}\n`);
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
