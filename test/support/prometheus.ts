import { freePorts } from "./control-plane/daemons";
import { Server } from "./processes";
import { program } from "./programs";
import { scratchFolder } from "./scratch";
import { until } from "./until";

/** A real Prometheus on loopback, until `stopServers`. `files` lie beside its configuration. */
export async function startPrometheus(config: object, files: Record<string, string> = {}) {
  const folder = scratchFolder({ "prometheus.yml": JSON.stringify(config), ...files });
  const [port] = await freePorts(1);
  const address = `http://127.0.0.1:${port}`;
  const flags = [
    `--config.file=${folder}/prometheus.yml`,
    `--storage.tsdb.path=${folder}/data`,
    `--web.listen-address=127.0.0.1:${port}`,
  ];
  new Server([await program("prometheus"), ...flags]);
  const ask = async (query: string) =>
    (await (await fetch(`${address}/api/v1/query?${new URLSearchParams({ query })}`)).json()).data.result;
  await until(() => ask("1"));
  return { address, ask };
}
