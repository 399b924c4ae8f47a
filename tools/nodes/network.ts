import { writeFileSync } from "node:fs";
import { mustRun } from "../run";

// All of this belongs inside the cluster's network namespace, which has no route out.

const BRIDGE = "guests";

/** The namespace's own address, where the API server listens. */
export const HOST_ADDRESS = "10.0.0.1";

/** A guest's place on the network. */
export interface Port {
  readonly tap: string;
  readonly mac: string;
  readonly address: string;
  readonly podCidr: string;
}

const ip = (...args: string[]) => mustRun("ip", args);

export async function makeBridge(): Promise<void> {
  await ip("link", "set", "lo", "up");
  await ip("link", "add", BRIDGE, "address", "52:54:00:00:00:00", "up", "type", "bridge");
  await ip("address", "add", `${HOST_ADDRESS}/24`, "dev", BRIDGE);
  // Pods on different guests reach each other through the routes below.
  writeFileSync("/proc/sys/net/ipv4/ip_forward", "1");
}

/** The port with this number, from 1 to 99. */
export function portOf(number: number): Port {
  return {
    tap: `tap${number}`,
    mac: `52:54:00:00:00:${String(number).padStart(2, "0")}`,
    address: `10.0.0.${100 + number}`,
    podCidr: `10.244.${number}.0/24`,
  };
}

export async function addPort(number: number): Promise<Port> {
  const port = portOf(number);
  await ip("tuntap", "add", port.tap, "mode", "tap");
  await ip("link", "set", port.tap, "master", BRIDGE, "up");
  await ip("route", "add", port.podCidr, "via", port.address);
  return port;
}

/** The guest's side of a port, for systemd-networkd. */
export function networkdConfig({ mac, address }: Port): string {
  return `[Match]\nMACAddress=${mac}\n\n[Network]\nAddress=${address}/24\nGateway=${HOST_ADDRESS}\n`;
}

/** The guest's CNI configuration. Routed, not bridged, so that every packet between two pods passes its firewall. */
export function podNetworkFiles({ podCidr }: Port): Record<string, string> {
  const plugins = [{ type: "ptp", ipam: { type: "host-local", subnet: podCidr, routes: [{ dst: "0.0.0.0/0" }] } }];
  return { "/etc/cni/net.d/10-pods.conflist": JSON.stringify({ cniVersion: "1.0.0", name: "pods", plugins }) };
}
