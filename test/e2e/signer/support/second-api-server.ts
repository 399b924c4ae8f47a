import { readFileSync } from "node:fs";
import { join } from "node:path";
import { JsonEndpoint } from "../../../../lib/client/json-endpoint";
import { program } from "../../../support";
import { freePorts } from "../../../support/control-plane/daemons";
import { files } from "../../../support/control-plane/options";
import type { Admin } from "../../../support/admin";
import { Server } from "../../../support/processes";
import { until } from "../../../support/until";

/** Another API server of the shared cluster, which a test may stop and start without disturbing the rest. */
export async function secondApiServer({ folder, ca, token }: Admin) {
  const [port] = await freePorts(1);
  const address = `https://127.0.0.1:${port}`;
  const command = [
    await program("kube-apiserver"),
    ...JSON.parse(readFileSync(join(folder, files.apiServerFlags), "utf8")),
    `--secure-port=${port}`,
    // It then ends its watches in good order when it is stopped.
    "--shutdown-watch-termination-grace-period=5s",
  ];
  return {
    address,
    async start(): Promise<Server> {
      const server = new Server(command);
      const headers = { authorization: `Bearer ${token}` };
      await until(async () => (await new JsonEndpoint(address, ca).open("/readyz", { headers })).destroy());
      return server;
    },
  };
}
