import { once } from "node:events";
import type { AddressInfo, ListenOptions, Server } from "node:net";

export const LOOPBACK = "127.0.0.1";

/** Starts the server and returns its port, which the system chooses if `port` is 0. */
export async function listen(server: Server, options: ListenOptions): Promise<number> {
  await once(server.listen(options), "listening");
  return (server.address() as AddressInfo).port;
}
