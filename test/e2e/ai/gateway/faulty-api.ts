import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { createServer, request } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Admin } from "../../../support/admin";

/** Answers a PUT. `store` passes it on to the API server, and gives that status. */
export type Fault = (response: ServerResponse, store: () => Promise<number>) => unknown;

/** The real API server behind a proxy, which meets each PUT with the next of `faults`, while there are any. */
export async function faultyApi({ folder, server: origin, ca }: Admin, faults: Fault[]): Promise<string> {
  const [cert, key] = ["apiserver.crt", "apiserver.key"].map((file) => readFileSync(join(folder, file)));
  const server = createServer({ cert, key }, async (incoming, response) => {
    const { method, url, headers } = incoming;
    const body = await buffer(incoming);
    const forward = async () => (await once(request(origin + url, { method, headers, ca }).end(body), "response"))[0];
    const fault = method === "PUT" && faults.shift();
    if (fault) return void fault(response, async () => (await forward()).resume().statusCode);
    const answer = await forward();
    answer.pipe(response.writeHead(answer.statusCode, answer.headers));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
