import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, openSync, readFileSync, rmSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { mustRun, program, scratchFolder, type Json } from "../../../support";
import { until } from "../../../support/until";
import { project } from "./pod-volume";

export interface Identity {
  readonly credentials: string;
  readonly bundle: string;
}

export interface SidecarOptions {
  readonly identity: Identity;
  readonly resolvConf?: string;
  readonly ips?: string[];
  /** Whose shell and commands the script gets: BusyBox's, as in the default image, or this system's. */
  readonly image?: "alpine" | "system";
  /** A BusyBox command to leave out. */
  readonly without?: string;
}

/** An address on loopback that stands for a pod's, so that fixed ports do not collide. */
export const newPodIp = () => `127.${randomInt(1, 255)}.${randomInt(1, 255)}.${randomInt(1, 255)}`;

export type Sidecar = Awaited<ReturnType<typeof runSidecar>>;

/**
 * Plays the kubelet for a rendered pod's sidecar: its command, environment and files, with real nginx. The container's
 * root is a folder, so that is put before each path in the command.
 */
export async function runSidecar(
  { spec, configMap }: { spec: Json; configMap: Json },
  { identity, resolvConf = "", ips = [newPodIp()], image = "alpine", without }: SidecarOptions,
) {
  const container = spec.initContainers.find(({ name }: Json) => name === "mutual-tls");
  const root = scratchFolder({ "etc/resolv.conf": resolvConf });
  function mountOf(kind: string) {
    const volume = spec.volumes.find((one: Json) => one[kind] && container.volumeMounts.some(named(one.name)));
    return { source: volume[kind], folder: join(root, container.volumeMounts.find(named(volume.name)).mountPath) };
  }
  project(mountOf("configMap").folder, configMap.data);
  function rotate({ credentials, bundle }: Identity) {
    const { folder, source } = mountOf("projected");
    const [{ podCertificate }, { clusterTrustBundle }] = source.sources;
    project(folder, { [podCertificate.credentialBundlePath]: credentials, [clusterTrustBundle.path]: bundle });
  }
  rotate(identity);

  const fields: Json = { "status.podIPs": ips.join(",") };
  const env = container.env.map(
    ({ name, value = "", valueFrom }: Json) => `${name}=${valueFrom ? fields[valueFrom.fieldRef.fieldPath] : value}`,
  );
  const [shell, ...paths] = container.command;
  const commands = image === "alpine" ? await installBusyBox(join(root, "bin"), without) : process.env.PATH;
  // As root, nginx would change user, which it never does in a pod.
  const asNonRoot = process.getuid?.() === 0 ? ["unshare", `--map-user=${spec.securityContext.runAsUser}`] : [];
  const [command, ...args] = [
    ...[...asNonRoot, "env", "-i", `PATH=${dirname(await program("nginx"))}${delimiter}${commands}`, ...env],
    image === "alpine" ? join(root, shell) : shell,
    ...paths.map((path: string) => join(root, path)),
  ];
  const streams = ["stdout", "stderr"].map((name) => openSync(join(root, name), "a"));
  const child = spawn(command, args, { detached: true, stdio: ["ignore", ...streams] });
  const exited = once(child, "exit").then(([code]) => code);
  const errors = () => readFileSync(join(root, "stderr"), "utf8");

  /** The status of the request that the kubelet makes for an HTTP probe. */
  async function probe({ httpGet }: Json, query = "") {
    const response = await fetch(`http://${ips[0]}:${httpGet.port}${httpGet.path}${query}`);
    await response.arrayBuffer();
    return response.status;
  }

  return {
    ip: ips[0],
    spec,
    workFolder: join(root, paths[1]),
    rotate,
    probe,
    errors,
    exited,
    accessLog: (): Json[] =>
      readFileSync(join(root, "stdout"), "utf8")
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    started: () =>
      eventually(async () => {
        const status = await probe(container.startupProbe).catch(() => "no answer");
        if (status !== 204) throw new Error(`The startup probe got ${status}:\n${errors()}`);
      }),
    signal: (signal: NodeJS.Signals) => child.kill(signal),
    /** Ends the script's process group, as the end of a container would. */
    kill() {
      try {
        process.kill(-child.pid!, "SIGKILL");
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
      }
    },
  };
}

async function installBusyBox(folder: string, without?: string): Promise<string> {
  mkdirSync(folder);
  await mustRun(await program("busybox"), ["--install", "-s", folder]);
  if (without) rmSync(join(folder, without));
  return folder;
}

const named = (name: string) => (item: Json) => item.name === name;

/** Repeats a check until it stops throwing. */
export const eventually = <T>(check: () => T | Promise<T>, seconds = 30, pauseMs = 50) =>
  until(check, { seconds, pauseMs });
