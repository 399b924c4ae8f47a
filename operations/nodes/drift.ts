import { Field, isMap } from "../../lib/util/field";
import { parseJson } from "../../lib/util/json";
import { Label } from "../../lib/contracts/labels";
import { valuesByKey } from "../../lib/contracts/nodes/facts";
import { unappliedSettings } from "../../lib/kubernetes/kubelet/kubelet-settings";
import { parseMinor } from "../../lib/kubernetes/version";
import { internalAddress, isRecordedAddress, type NodeRecord } from "./members";

/** A message about one part of a node. These are fields of the JSON output, so their names are API. */
export interface NodeMessage {
  readonly part: string;
  readonly message: string;
}

const messagesFor = (part: string, messages: readonly (string | false | undefined)[]): NodeMessage[] =>
  messages.flatMap((message) => (message ? { part, message } : []));

/** Labels and taints that the record does not name belong to others, and are not drift. */
export function driftOfNode(node: Field, record: NodeRecord | undefined): NodeMessage[] {
  const machine = node.get("status", "nodeInfo", "machineID").text();
  const isReplaced = Boolean(machine && record?.machine && machine !== record.machine);
  const address = internalAddress(node);
  const isMoved = address !== undefined && !isRecordedAddress(record, address);
  return [
    ...messagesFor("node", [
      notReady(node),
      isReplaced && "It is another machine than the one that the pool set up.",
      isMoved && `Its address is ${address}, which its record does not name.`,
    ]),
    ...messagesFor("version", [wrongVersion(node, record)]),
    ...messagesFor("labels", record ? missingLabels(node, record) : []),
    ...messagesFor("taints", record ? missingTaints(node, record) : []),
  ];
}

export function driftOfKubelet(live: Field, { kubelet }: NodeRecord): NodeMessage[] {
  const dropIn = parseJson(kubelet ?? "");
  if (!isMap(dropIn)) return messagesFor("record", ["Its kubelet settings are missing, or are not JSON."]);
  return messagesFor("kubelet", unappliedSettings(Field.root(dropIn), live));
}

/** Reads drift from the output of `plimsoll-node audit`. */
export function driftOfHost(output: string, record: NodeRecord | undefined): NodeMessage[] {
  const all = valuesByKey(output);
  const applied = all("baseline").at(-1);
  return [
    ...messagesFor("baseline", [
      ...all("unfinished").map((state) => `A change of the host is unfinished: ${state}`),
      applied
        ? record &&
          applied !== record.hostSettingsDigest &&
          "The host last applied other settings than its record names."
        : "The host has applied no settings.",
    ]),
    ...all("drift").map((line) => {
      const [, part = "host", message = line] = /^([\w-]+): (.*)$/s.exec(line) ?? [];
      return { part, message };
    }),
  ];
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
