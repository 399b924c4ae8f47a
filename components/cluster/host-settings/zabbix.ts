import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, objectOf, refuse, secretInput } from "../../core/arguments/schema";
import { text } from "../../core/arguments/values";
import { address } from "../steps/host-args";

/** A Zabbix agent on each host, under the host's own name. */
export interface ZabbixArgs {
  /** The Zabbix servers or proxies that it answers and reports to. */
  readonly servers: pulumi.Input<string>[];
  /** A pre-shared key in hexadecimal. It is kept as a secret. Defaults to none, and so no encryption. */
  readonly psk?: pulumi.Input<string>;
  /** The name by which the server knows `psk`. Required with it. */
  readonly pskIdentity?: pulumi.Input<string>;
}

export const zabbix = objectOf<ZabbixArgs>()({
  servers: z.array(input(address)).min(1),
  psk: secretInput(text((key) => /^(?:[0-9a-f]{2}){16,256}$/i.test(key), "32 to 512 hexadecimal digits")).optional(),
  pskIdentity: input(
    text((name) => /^[!-~](?:[ -~]{0,126}[!-~])?$/.test(name), "one line of at most 128 characters"),
  ).optional(),
}).superRefine(({ psk, pskIdentity }, context) => {
  if ((psk === undefined) !== (pskIdentity === undefined))
    refuse(context, "required", [], "needs both psk and pskIdentity, or neither");
});

export function zabbixConfig({ servers, pskIdentity }: pulumi.Unwrap<z.output<typeof zabbix>>): string[] {
  const encryption = ["TLSConnect=psk", "TLSAccept=psk", "TLSPSKFile=/etc/plimsoll/zabbix.psk"];
  return [
    "# Written by Plimsoll.",
    `Server=${servers.join(",")}`,
    `ServerActive=${servers.join(",")}`,
    "PidFile=/run/zabbix/zabbix_agentd.pid",
    "LogType=system",
    ...(pskIdentity === undefined ? [] : [...encryption, `TLSPSKIdentity=${pskIdentity}`]),
  ];
}
