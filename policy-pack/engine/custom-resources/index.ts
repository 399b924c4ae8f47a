import { Kind } from "../../../lib/kubernetes/kinds";
import type { Manifest } from "../../../lib/kubernetes/manifest";
import { podFragmentsOf } from "../../../lib/kubernetes/pod-fragments";
import { podsOf, type Pod } from "../../../lib/kubernetes/pods";
import { apiLifecycle } from "../../../lib/kubernetes/releases/apis";
import type { Field } from "../../../lib/util/field";
import type { Contents, Unreadable } from "../contents";
import type { Gap } from "./gap";
import { findUnreadFields } from "./unread-fields";
import { gapOfKind } from "./unread-kinds";

const CONFIGURATION_FILES = [Kind.KubeletConfiguration, Kind.KubeProxyConfiguration];

/** Whether the kind is neither served by Kubernetes itself, nor a component's configuration that the rules know. */
export function isCustomResource({ apiVersion, group, kind }: Manifest): boolean {
  if (apiVersion === "" || apiLifecycle(apiVersion, kind)) return false;
  return !CONFIGURATION_FILES.some((known) => known.kind === kind && known.group === group);
}

/** Policies name privileges and objects in order to match them. Sources are fetched for another object to deploy. */
const DEPLOYS_NOTHING =
  /(?:^|\.)(?:kyverno\.io|gatekeeper\.sh|kubewarden\.io|kargo\.akuity\.io|backstage\.io|(?:source|image|notification)\.toolkit\.fluxcd\.io)$/;

/** Whether the manifest is a custom resource that no adapter has read, and whose fields may be meant for pods. */
export function mayDeploy(manifest: Manifest, contents: Contents): boolean {
  return isCustomResource(manifest) && !contents.isUnderstood(manifest) && !DEPLOYS_NOTHING.test(manifest.group);
}

/** The containers of these run on a cloud's own services. */
const OF_CLOUD = /\.(?:cnrm\.cloud\.google\.com|services\.k8s\.aws|azure\.com)$/;
const POD_LISTS = ["containers", "initContainers", "ephemeralContainers", "volumes"];

/** A custom resource's own pods: those that list containers, and those that are made of an operator's fields. */
export function ownPodsOf(manifest: Manifest, contents: Contents): Pod[] {
  const wrapped = contents.valuesRead;
  const pods = podsOf(manifest, wrapped);
  if (!mayDeploy(manifest, contents) || OF_CLOUD.test(manifest.group)) return pods;
  const judged = new Set(
    pods.flatMap(({ spec }) => (spec.isPartial ? POD_LISTS.map((list) => spec.get(list).raw) : [spec.raw])),
  );
  return [...pods, ...podFragmentsOf(manifest, (value) => judged.has(value) || wrapped?.has(value) === true)];
}

/** The parts of a custom resource that deploy or configure something, and that neither an adapter nor a rule read. */
export function unreadPartsOf(manifest: Manifest, pods: readonly Pod[], contents: Contents): (Gap & Unreadable)[] {
  const { root, group } = manifest;
  const ofKind = gapOfKind(manifest);
  if (ofKind) return [{ ...ofKind, field: root }];
  if (DEPLOYS_NOTHING.test(group)) return [];

  let read: ReadonlySet<string> | undefined;
  // One finding for each sort of gap is enough to send someone to look.
  const parts = new Map<Gap, Field>();
  findUnreadFields(root.raw, (keys, gap) => {
    if (parts.has(gap)) return;
    read ??= pathsRead(pods, contents);
    let field = root;
    for (const key of keys) if (read.has((field = field.get(key)).path)) return;
    parts.set(gap, field);
  });
  return [...parts].map(([gap, field]) => ({ ...gap, field }));
}

function pathsRead(pods: readonly Pod[], { manifests, scripts, unreadable, fieldsRead }: Contents): Set<string> {
  const fields = [
    ...pods.flatMap((pod) => pod.fieldsRead ?? pod.spec),
    ...manifests.map(({ root }) => root),
    ...scripts,
    ...fieldsRead,
  ];
  return new Set([...fields, ...unreadable.map(({ field }) => field)].map(({ path }) => path));
}
