import { GATEWAY_DEFAULTS, GatewayPort } from "../../../lib/contracts/ai/gateway";
import { sortedEntries } from "../../../lib/util/collections";
import { DRAIN_SECONDS } from "../../pod/sidecar/sidecar";
import type { SecretKeyArgs } from "../../pod/container-args";
import { mountAll, type MountedVolume } from "../../pod/volume";
import { SERVICE_ACCOUNT_FOLDER, statusProbes, type Program } from "../../workloads/service-pod";
import type { Workload } from "../../workloads/hardened-workload-args";
import { placementOf } from "../../pod/placement";
import { withMetricsPort, workloadOf } from "../shared/pods";
import type { Gateway } from "./args";
import { keyHashesOf, settingsAndCallsOf } from "./settings";

const Folder = { settings: "/etc/plimsoll", keys: "/var/run/secrets/keys", tools: "/var/run/secrets/tools" };

/** A stopping pod needs time to leave the Service, to drain, and then to write the last audit lines and counts. */
const GRACE_SECONDS = DRAIN_SECONDS + GATEWAY_DEFAULTS.drainSeconds + 30;

export function gatewayWorkload(
  name: string,
  gateway: Gateway,
  program: Program,
  envFromSecrets: Record<string, SecretKeyArgs>,
): Workload {
  const { settings, calls } = settingsAndCallsOf(name, gateway);
  const takesKeys = gateway.ingress.length > 0;
  const toolServers = sortedEntries(gateway.toolServers);
  const mounted: MountedVolume[] = [
    { volume: "settings", path: Folder.settings, source: { files: { "gateway.json": settings } } },
    ...(takesKeys
      ? [
          {
            volume: "keys",
            path: Folder.keys,
            source: { secretFiles: { "hashes.json": keyHashesOf(gateway) } },
          },
        ]
      : []),
    ...toolServers.flatMap(([server, { credential }]) =>
      credential
        ? { volume: `tools-${server}`, path: `${Folder.tools}/${server}`, source: { secret: credential.secret } }
        : [],
    ),
  ];
  const { mounts, volumes } = mountAll(mounted);

  const workload = workloadOf(name, gateway, {
    container: {
      ...program.container,
      args: [
        `--settings=${Folder.settings}/gateway.json`,
        `--service-account=${SERVICE_ACCOUNT_FOLDER}`,
        `--credentials=${Folder.tools}`,
        ...(takesKeys ? [`--key-hashes=${Folder.keys}/hashes.json`] : []),
      ],
      envFromSecrets,
      resources: gateway.resources,
      ports: [
        { name: "http", port: GatewayPort.identity },
        ...(takesKeys ? [{ name: "keys", port: GatewayPort.key }] : []),
      ],
      mounts: [...program.container.mounts, ...mounts],
      ...statusProbes(GatewayPort.status),
    },
    volumes: { ...program.volumes, ...volumes },
    replicas: gateway.replicas,
    automountServiceAccountToken: true,
    terminationGracePeriodSeconds: GRACE_SECONDS,
    trustDomain: gateway.trustDomain,
    // The sidecar passes every route, so that the gateway refuses a wrong one in OpenAI's format and with an audit line.
    callers: gateway.callers.map(({ workload: caller, namespace }) => ({ workload: caller, namespace })),
    calls,
    allowFrom: gateway.ingress.map((peer) => ({ ...peer, ports: ["keys"] })),
    allowTo: toolServers.flatMap(([, { allowTo = [] }]) => allowTo),
    ...placementOf(gateway),
  });
  return withMetricsPort(workload, gateway.metricsFrom, GatewayPort.status);
}
