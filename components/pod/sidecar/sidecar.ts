import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { DefaultImage } from "../../../lib/contracts/images/defaults";
import { packageFile } from "../../../lib/util/package-file";
import { ResizeRestart } from "../container-args";
import { IDENTITY_FOLDER } from "../identity";
import { withReadinessProbe } from "../pod";
import { APP_CONTAINER, type Pod } from "../pod-args";
import type { MutualTlsArgs } from "./args";
import { HEALTH_PATH, HEALTH_PORT, probePortOf, type SidecarPlan } from "./plan";
import { probesOf, withProbesThroughSidecar } from "./probes";
import { renderTrustedHeaders } from "./trusted-headers";
import { addressOf, listenerOf, renderWorkloadConf } from "./workload-conf";

/** Names the container, and the volume that holds its configuration. */
export const SIDECAR_NAME = "mutual-tls";

const SETTINGS_FOLDER = "/etc/mutual-tls";
const DEFAULT_RESOURCES = { requests: { cpu: "50m", memory: "64Mi" }, limits: { cpu: "1", memory: "256Mi" } };

/** Time for a stopping pod to leave its Service, and then for callers to give up their connections to it. */
export const DRAIN_SECONDS = 10;

/** Adds the sidecar as the first container to start, and redirects probes through it. The pod must have a `trustDomain`. */
export function withMutualTls(given: Pod, plan: SidecarPlan, settings: MutualTlsArgs = {}): Pod {
  const pod = { ...given, container: withReadinessProbe(given.container) };
  const { inbound } = plan;
  const workloadConf = pulumi
    .output({ plan, probes: probesOf(pod) })
    .apply((resolved) => renderWorkloadConf(resolved.plan, resolved.probes));
  const files = { ...shippedFiles(), "trusted-headers.conf": renderTrustedHeaders(), "workload.conf": workloadConf };
  // The delay counts towards the grace period, and the application needs some of that too.
  const drainSeconds = pulumi
    .output(pod.terminationGracePeriodSeconds)
    .apply((grace) => Math.min(DRAIN_SECONDS, Math.floor(grace / 2)));

  return {
    ...pod,
    container: {
      ...withProbesThroughSidecar(APP_CONTAINER, pod.container, inbound),
      stopDelaySeconds: pod.container.stopDelaySeconds ?? (inbound.length > 0 ? drainSeconds : undefined),
    },
    sidecars: [
      sidecarContainer(plan, settings),
      ...pod.sidecars.map((sidecar) => withProbesThroughSidecar(sidecar.name, sidecar, inbound)),
    ],
    volumes: { ...pod.volumes, [SIDECAR_NAME]: { files } },
  };
}

function sidecarContainer(
  { inbound, outbound }: SidecarPlan,
  { image = DefaultImage.nginx, resources = DEFAULT_RESOURCES }: MutualTlsArgs,
): Pod["sidecars"][number] {
  const words = (list: pulumi.Input<string | number>[]) => pulumi.all(list).apply((items) => items.join(" "));
  const health = { http: { path: HEALTH_PATH, port: HEALTH_PORT }, timeoutSeconds: 5 };
  return {
    name: SIDECAR_NAME,
    image,
    command: ["/bin/sh", `${SETTINGS_FOLDER}/entry.sh`, "/tmp/nginx", IDENTITY_FOLDER, "/etc/resolv.conf"],
    resources: { requests: resources.requests, limits: resources.limits ?? resources.requests },
    env: {
      POD_PORTS: words([HEALTH_PORT, ...inbound.flatMap(({ port }, index) => [port, probePortOf(index)])]),
      CALLS: words(outbound.map((call) => pulumi.output(call).apply((to) => `${listenerOf(to)}=${addressOf(to)}`))),
    },
    envFromFields: { POD_IPS: "status.podIPs" },
    mounts: [{ volume: SIDECAR_NAME, path: SETTINGS_FOLDER, readOnly: true }],
    startupProbe: { ...health, periodSeconds: 1, failureThreshold: 120 },
    livenessProbe: health,
    // nginx does not read its memory limit at start, and a restart would close every connection.
    resizePolicy: { memory: ResizeRestart.NotRequired },
    ports: [],
    devices: {},
    secretEnv: {},
    envFromSecrets: {},
  };
}

function shippedFiles(): Record<string, string> {
  const folder = packageFile("components/pod/sidecar/files");
  return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}
