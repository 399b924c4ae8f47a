import * as pulumi from "@pulumi/pulumi";
import { ENGINE_PORTS, type GatewaySettings } from "../../../lib/contracts/ai/gateway";
import { spiffeIdOf } from "../../../lib/contracts/identity";
import { parseQuantity } from "../../../lib/kubernetes/quantity";
import { sortedEntries } from "../../../lib/util/collections";
import { sha256 } from "../../../lib/util/sha256";
import type { CallArgs } from "../../pod/sidecar/args";
import type { Gateway } from "./args";

const FIRST_LOCAL_PORT = 15000;
const TOOL_PORT = 8080;

const keyHolderName = (holder: string) => `key:${holder}`;

/** Returns the gateway's settings file, and a call of the sidecar for each local port that the file names. */
export function settingsAndCallsOf(
  name: string,
  gateway: Gateway,
): { settings: pulumi.Output<string>; calls: CallArgs[] } {
  const calls: CallArgs[] = [];
  function localPortFor(call: CallArgs): number {
    const localPort = FIRST_LOCAL_PORT + calls.length;
    calls.push({ ...call, localPort });
    return localPort;
  }

  const models = sortedEntries(gateway.models).map(([model, { workload, namespace, engine, servedAs = workload }]) => {
    return [
      model,
      { port: localPortFor({ workload, namespace, port: ENGINE_PORTS[engine] }), engine, servedAs },
    ] as const;
  });
  const toolServers = sortedEntries(gateway.toolServers).map(([server, given]) => {
    const { workload = "", namespace, port = TOOL_PORT, path = "/mcp", caCertificate, credential } = given;
    const url = given.url ?? pulumi.interpolate`http://127.0.0.1:${localPortFor({ workload, namespace, port })}${path}`;
    return [
      server,
      { url, caCertificate, credential: credential && { key: credential.key, header: credential.header } },
    ] as const;
  });

  const { namespace, maxRequestBytes, approvalSeconds, auditPrompts, idleTimeoutSeconds } = gateway;
  const settings = pulumi
    .output({
      ...{ name, namespace, maxRequestBytes, approvalSeconds, auditPrompts, idleTimeoutSeconds },
      memoryLimitBytes: pulumi.output(gateway.resources.limits.memory).apply(parseQuantity),
      models: Object.fromEntries(models),
      toolServers: Object.fromEntries(toolServers),
      callers: callersOf(gateway),
    })
    .apply((resolved: GatewaySettings) => JSON.stringify(resolved, undefined, 2));
  return { settings, calls };
}

function callersOf({ callers, keyHolders, trustDomain, namespace: own }: Gateway) {
  return [
    ...callers.map(({ workload, namespace = own, ...grant }) => ({
      name: pulumi.interpolate`${namespace}/${workload}`,
      spiffeId: pulumi.output({ trustDomain, namespace, serviceAccount: workload }).apply(spiffeIdOf),
      ...grant,
    })),
    ...sortedEntries(keyHolders).map(([holder, { models, requestsPerMinute, tokensPerDay, maxOutputTokens }]) => ({
      ...{ name: keyHolderName(holder), tools: [] },
      ...{ models, requestsPerMinute, tokensPerDay, maxOutputTokens },
    })),
  ];
}

/** Returns JSON that maps the SHA-256 of each key to the name of its holder. */
export function keyHashesOf({ keyHolders }: Gateway): pulumi.Output<string> {
  const entries = sortedEntries(keyHolders).flatMap(([holder, { keys }]) =>
    keys.map((key) => key.apply((value) => [sha256(value), keyHolderName(holder)] as const)),
  );
  return pulumi.all(entries).apply((resolved) => JSON.stringify(Object.fromEntries(resolved)));
}
