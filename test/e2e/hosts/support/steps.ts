import { filesFor, payloadOf, type Values } from "../../../../components/cluster/steps/payload";
import type { Sandbox } from "./sandbox";

/** Runs one script as a step would, with no engine around it. */
export const runScript = (host: Sandbox, script: string, values: Values, action = "create") =>
  host.run(`bash -s ${script} ${action}`, payloadOf(filesFor(script, values)));

/** Every file on a host with its size and time, but for the list of stand-ins' calls. */
export async function fingerprintOf(host: Sandbox): Promise<string> {
  const folders = "/etc /var /run /boot /opt /root /tmp /usr/local /dev/shm";
  return (await host.run(`find ${folders} -mindepth 1 ! -name stand-in-calls -printf '%p %s %C@\\n'`)).output;
}
