// Finds the images, classes and names that depend on a cloud provider.
import { nameOf } from "../../lib/kubernetes/metadata";
import { providerOf } from "../../lib/kubernetes/releases/providers";
import type { Field } from "../../lib/util/field";
import { parseImageReference } from "../../lib/kubernetes/image-reference";
import type { Manifest } from "../../lib/kubernetes/manifest";
import { imagesOf, podsOf } from "../../lib/kubernetes/pods";
import { claimsIn } from "./claims";
import { withUsers, fieldsOf } from "./objects";

const DEFAULT_CLASS = "(default)";

/** The kind of class that each field names. */
const CLASS_FIELDS = new Map([
  ["storageClassName", "StorageClass"],
  ["volumeAttributesClassName", "VolumeAttributesClass"],
  ["volumeSnapshotClassName", "VolumeSnapshotClass"],
  ["ingressClassName", "IngressClass"],
  ["kubernetes.io/ingress.class", "IngressClass"],
  ["gatewayClassName", "GatewayClass"],
  ["loadBalancerClass", "LoadBalancer"],
  ["runtimeClassName", "RuntimeClass"],
  ["deviceClassName", "DeviceClass"],
]);

/** Provider-specific names appear as the keys of these maps, as the values of these fields, and in these lists. */
const KEYED = new Map([
  ["annotations", "annotation"],
  ["labels", "label"],
  ["nodeSelector", "node label"],
]);
const VALUED = new Map([
  ["apiVersion", "API"],
  ["provisioner", "driver"],
  ["driver", "driver"],
  ["topologyKey", "node label"],
]);
const LISTED = new Map([
  ["tolerations", "taint"],
  ["matchExpressions", "node label"],
]);

export function imagesIn(objects: readonly Manifest[]) {
  const uses = objects.flatMap((object) =>
    podsOf(object)
      .flatMap(imagesOf)
      .flatMap((field) => field.text() ?? [])
      .map((image) => {
        const { registry = "", digest } = parseImageReference(image) ?? {};
        return [{ image, pinned: digest !== undefined, provider: providerOf(registry) }, object] as const;
      }),
  );
  return withUsers(uses);
}

/** Lists the classes in use. Each must exist at the new provider, or be renamed. */
export function classesIn(objects: readonly Manifest[]) {
  const uses = objects.flatMap((object) => {
    const named = fieldsOf(object.root).flatMap((field) => {
      const [kind, name] = [CLASS_FIELDS.get(String(field.key)), field.text()];
      return kind && name ? { kind, name } : [];
    });
    const claimed = claimsIn(object).flatMap(({ storageClass }) => {
      const name = storageClass.isAbsent ? DEFAULT_CLASS : storageClass.text();
      return name ? { kind: "StorageClass", name } : [];
    });
    const defaults = defaultsUsedBy(object).filter((kind) => !named.some((one) => one.kind === kind));
    return [...named, ...claimed, ...defaults.map((kind) => ({ kind, name: DEFAULT_CLASS }))].map(
      (used) => [used, object] as const,
    );
  });
  const definitions = new Map(objects.toReversed().map(({ kind, root }) => [`${kind} ${nameOf(root)}`, root]));
  return withUsers(uses).map((used) => {
    const definition = definitions.get(`${used.kind} ${used.name}`);
    return { ...used, inThisStack: definition !== undefined, driver: definition && driverOf(definition) };
  });
}

function defaultsUsedBy({ kind, root }: Manifest): string[] {
  return [
    ...(kind === "Ingress" ? ["IngressClass"] : []),
    ...(kind === "Service" && root.get("spec", "type").raw === "LoadBalancer" ? ["LoadBalancer"] : []),
  ];
}

function driverOf(definition: Field): string | undefined {
  const fields = [definition, definition.get("spec")].flatMap((part) =>
    ["provisioner", "driver", "driverName", "handler", "controller", "controllerName"].map((key) => part.get(key)),
  );
  return fields.map((field) => field.text()).find(Boolean);
}

/** Lists only the names, because an annotation's value may be an account number. */
export function providerNamesIn(objects: readonly Manifest[]) {
  const uses = objects.flatMap((object) =>
    fieldsOf(object.root)
      .flatMap(namesAt)
      .flatMap(([type, name]) => {
        const provider = providerOf(name);
        return provider === undefined ? [] : [[{ provider, type, name }, object] as const];
      }),
  );
  return withUsers(uses);
}

function namesAt(field: Field): (readonly [type: string, name: string])[] {
  const key = String(field.key);
  const of = (type: string | undefined, names: () => (string | undefined)[]) =>
    type ? names().map((name) => [type, name ?? ""] as const) : [];
  return [
    ...of(KEYED.get(key), () => field.entries().map((entry) => String(entry.key))),
    ...of(VALUED.get(key), () => [field.text()]),
    ...of(LISTED.get(key), () => field.items().map((item) => item.get("key").text())),
  ];
}
