import * as pulumi from "@pulumi/pulumi";
import { MOST_PEERS, peerAddressOf, QdrantFolder, QdrantPort } from "../../../kubernetes/ai/qdrant";
import type { OutboundPort } from "../../identity/sidecar/plan";
import type { MountedVolume } from "../../pods/volume";
import type { Program } from "../../service-pod";
import type { Qdrant } from "./args";

/** What the peers' pods and the Jobs have in common. */
export interface Keeper {
  readonly name: string;
  readonly store: Qdrant;
  readonly program: Program;
  readonly parent: pulumi.ComponentResource;
}

const SETTINGS_FOLDER = "/etc/plimsoll";
export const SETTINGS_FLAG = `--settings=${SETTINGS_FOLDER}/keeper.json`;

export function settingsVolume(json: pulumi.Input<string>): MountedVolume {
  return { volume: "settings", path: SETTINGS_FOLDER, source: { files: { "keeper.json": json } } };
}

export function historyNameOf(name: string): string {
  return `${name}-history`;
}

export function historyVolume(name: string): MountedVolume {
  return { volume: "history", path: QdrantFolder.history, source: { configMap: historyNameOf(name) } };
}

export function peersServiceOf(name: string): string {
  return `${name}-peers`;
}

/** A way to each pod that there could be, by its own name. Through the Service, a snapshot would be of any one of them. */
export function callsToPeers({ name, store }: Keeper, ports: readonly number[]): OutboundPort[] {
  return Array.from({ length: MOST_PEERS }, (_, ordinal) =>
    ports.map((port) => ({
      localAddress: peerAddressOf(ordinal),
      localPort: port,
      service: `${name}-${ordinal}.${peersServiceOf(name)}`,
      namespace: store.namespace,
      port,
      isQuiet: port === QdrantPort.peers,
    })),
  ).flat();
}

export function asJson(settings: object): pulumi.Output<string> {
  return pulumi.output(settings).apply((resolved) => JSON.stringify(resolved, undefined, 2));
}
