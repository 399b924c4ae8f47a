import { mapAt, textAt } from "../../../lib/util/raw-values";
import { groupOf, namesOf, type Values } from "./objects";

const made = new WeakSet<Values>();

/** The source that the Flux Operator creates for a FluxInstance. Undefined for any other object. */
export function sourceOfInstance(object: Values): Values | undefined {
  if (object.kind !== "FluxInstance" || groupOf(object) !== "fluxcd.controlplane.io") return undefined;
  const [{ namespace }, sync] = [namesOf(object), mapAt(object, "spec", "sync")];
  const metadata = { name: textAt(sync, "name") || namespace, namespace };
  const ref = /^refs\/tags\//.test(textAt(sync, "ref")) ? { tag: sync.ref } : {};
  const source = { apiVersion: "source.toolkit.fluxcd.io/v1", kind: sync.kind, metadata, spec: { url: sync.url, ref } };
  made.add(source);
  return source;
}

export const isSourceOfInstance = (source: Values | undefined) => source !== undefined && made.has(source);
