import { isIP, SocketAddress } from "node:net";
import { Field, isMap } from "../../kubernetes/field";
import { parseJson } from "../../kubernetes/json";
import { Label } from "../../kubernetes/labels";
import { valuesByKey } from "../../kubernetes/nodes/facts";
import { unappliedSettings } from "../../kubernetes/nodes/kubelet-settings";
import { parseMinor } from "../../kubernetes/version";
import type { NodeRecord } from "./members";

/** A sentence about one part of a node. These field names are the JSON output's, and so are API. */
export interface Remark {
  readonly part: string;
  readonly message: string;
}

const about = (part: string, messages: readonly (string | false | undefined)[]): Remark[] =>
  messages.flatMap((message) => (message ? { part, message } : []));

/** Labels and taints that the record does not name belong to others, and are no drift. */
export function driftOfNode(node: Field, record: NodeRecord | undefined): Remark[] {
  const machine = node.get("status", "nodeInfo", "machineID").text();
  const isReplaced = Boolean(machine && record?.machine && machine !== record.machine);
  const address = internalAddress(node);
  const isMoved = address !== undefined && !mayClaim(record, address);
  return [
    ...about("node", [
      notReady(node),
      isReplaced && "It is another machine than the one that the pool set up.",
      isMoved && `Its address is ${address}, which its record does not name.`,
    ]),
    ...about("version", [wrongVersion(node, record)]),
    ...about("labels", record ? missingLabels(node, record) : []),
    ...about("taints", record ? missingTaints(node, record) : []),
  ];
}

export function driftOfKubelet(live: Field, { kubelet }: NodeRecord): Remark[] {
  const dropIn = parseJson(kubelet ?? "");
  if (!isMap(dropIn)) return about("record", ["Its kubelet settings are missing, or are not JSON."]);
  return about("kubelet", unappliedSettings(Field.root(dropIn), live));
}

/** From what `plimsoll-node audit` prints. */
export function driftOfHost(output: string, record: NodeRecord | undefined): Remark[] {
  const all = valuesByKey(output);
  const baseline = all("baseline").at(-1);
  return [
    ...about("baseline", [
      ...all("unfinished").map((state) => `A change of the host is unfinished: ${state}`),
      baseline
        ? record && baseline !== record.baseline && "The host last applied other settings than its record names."
        : "The host has applied no settings.",
    ]),
    ...all("drift").map((line) => {
      const [, part = "host", message = line] = /^([\w-]+): (.*)$/s.exec(line) ?? [];
      return { part, message };
    }),
  ];
}

/** As the node itself reports it, so it may be any text. */
export function internalAddress(node: Field): string | undefined {
  const addresses = node.get("status", "addresses").items();
  return addresses.flatMap((each) => (each.get("type").raw === "InternalIP" ? each.get("address").text() : []))[0];
}

export function mayClaim(record: NodeRecord | undefined, address: string): boolean {
  const canonical = (name: string) =>
    isIP(name) === 6 ? new SocketAddress({ address: name, family: "ipv6" }).address : name;
  return !record || record.names.map(canonical).includes(canonical(address));
}

function notReady(node: Field): string | undefined {
  const conditions = node.get("status", "conditions").items();
  const ready = conditions.find((condition) => condition.get("type").raw === "Ready");
  if (ready?.get("status").raw === "True") return undefined;
  return `It is not Ready: ${ready?.get("message").text() ?? "it reports no reason."}`;
}

function wrongVersion(node: Field, record: NodeRecord | undefined): string | undefined {
  const running = node.get("status", "nodeInfo", "kubeletVersion").text()?.replace(/^v/, "") || "unknown";
  const wanted = record ? record.version : node.get("metadata", "labels", Label.kubeletVersion).text();
  if (wanted === undefined) return record && "Its record names no version.";
  // The label names only the minor.
  const matches = record ? running.replace(/\+.*/, "") === wanted : parseMinor(running) === parseMinor(wanted);
  return matches ? undefined : `The kubelet is ${running}, and should be ${wanted}.`;
}

function missingLabels(node: Field, { pool, labels }: NodeRecord): string[] {
  return [...new Set([`${Label.pool}=${pool}`, ...labels])].flatMap((label) => {
    const [key = "", wanted = ""] = label.split("=");
    const actual = node.get("metadata", "labels", key).text();
    if (actual === wanted) return [];
    return actual === undefined ? `${label} is missing.` : `${key} is "${actual}", and should be "${wanted}".`;
  });
}

function missingTaints(node: Field, { taints }: NodeRecord): string[] {
  const actual = node
    .get("spec", "taints")
    .items()
    .map((taint) => {
      const [key = "", value, effect = ""] = ["key", "value", "effect"].map((name) => taint.get(name).text());
      return `${key}${value ? `=${value}` : ""}:${effect}`;
    });
  return taints.filter((taint) => !actual.includes(taint)).map((taint) => `${taint} is missing.`);
}
