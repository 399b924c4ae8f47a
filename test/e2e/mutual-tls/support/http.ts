import { once } from "node:events";
import * as http from "node:http";
import * as https from "node:https";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { Json } from "../../../support";

/** An application on loopback. It answers with the request that it got, unless `handlers` has its path. */
export async function startApplication(handlers: Record<string, http.RequestListener> = {}) {
  const seen: string[] = [];
  const server = http.createServer(async (request, response) => {
    const { method, url = "", headers, httpVersion } = request;
    seen.push(`${method} ${url}`);
    if (handlers[url]) return handlers[url](request, response);
    const body = await text(request).catch(() => "");
    response.end(JSON.stringify({ method, url, headers, httpVersion, body }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    server,
    seen,
    port: (server.address() as AddressInfo).port,
    stop: () => server.close().closeAllConnections(),
  };
}

/** Starts a request, over TLS if `ca` is given. Its path is sent as it is written. */
export function open(options: https.RequestOptions): http.ClientRequest {
  return (options.ca ? https : http).request({ host: "127.0.0.1", agent: false, ...options });
}

export async function send({ body, ...options }: https.RequestOptions & { body?: string }) {
  const [response] = await once(open(options).end(body), "response");
  const answer = await text(response);
  return {
    status: response.statusCode as number,
    text: answer,
    /** What the application got. */
    get echo(): Json {
      return JSON.parse(answer);
    },
  };
}
