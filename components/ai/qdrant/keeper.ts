import type * as pulumi from "@pulumi/pulumi";
import { MAX_PEERS, peerAddressOf, QdrantFolder, QdrantPort } from "../../../lib/contracts/ai/qdrant";
import type { OutboundPort } from "../../pod/sidecar/plan";
import type { MountedVolume } from "../../pod/volume";
import { historyNameOf, peersServiceOf, type QdrantContext } from "./context";

// The keeper needs these volumes and connections both beside a peer and in a Job.

const SETTINGS_FOLDER = "/etc/plimsoll";
export const SETTINGS_FLAG = `--settings=${SETTINGS_FOLDER}/keeper.json`;

export function settingsVolume(json: pulumi.Input<string>): MountedVolume {
  return { volume: "settings", path: SETTINGS_FOLDER, source: { files: { "keeper.json": json } } };
}

export function historyVolume(name: string): MountedVolume {
  return { volume: "history", path: QdrantFolder.history, source: { configMap: historyNameOf(name) } };
}

/** Returns a call to each possible peer by its own name, since a call through the Service would reach any one of them. */
export function callsToPeers({ name, store }: QdrantContext, ports: readonly number[]): OutboundPort[] {
  return Array.from({ length: MAX_PEERS }, (_, ordinal) =>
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
