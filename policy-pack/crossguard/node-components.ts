import { Field, textOf, UNKNOWN } from "../../kubernetes/field";
import { Kind } from "../../kubernetes/kinds";
import { impliedManifest, manifestAt } from "../../kubernetes/manifest";
import { Contents } from "../../kubernetes/node-config/contents";
import { isOwnPayload } from "../../kubernetes/node-config/own-payload";
import { pulumiNameOf } from "../finding";
import { unopenedSubject, type Subject } from "../subject";
import type { Resource } from "./resource-subjects";

/** A child that holds a component's settings as Kubernetes documents, each under the argument that it comes from. */
export const DECLARED_SETTINGS = "plimsoll:nodes:DeclaredSettings";

/** Where, in one of those documents, the argument's own value stands. */
const PLACE_OF_VALUE =
  /^(\w+)\.(?:status\.nodeInfo\.\w+$|nodeRegistration\.kubeletExtraArgs)|^(version)\.kubernetesVersion$|^(kubeProxyMode)\.mode$/;

/** The settings as their component's, so that findings and exceptions name what the user wrote. */
export function declaredSubject(resource: Resource, documents: Record<string, unknown>): Subject {
  const urn = resource.opts.parent ?? resource.urn;
  const identity = { kind: typesOf(urn).at(-1)?.split(":").at(-1) ?? "", name: pulumiNameOf(urn), urn };
  const root = Field.root(documents, { partial: true });
  const contents = new Contents();
  for (const document of root.entries()) {
    // Of all the documents, only the kubelet's can be unknown as a whole.
    const manifest = document.isUnknown ? impliedManifest(document, Kind.KubeletConfiguration) : manifestAt(document);
    if (manifest) contents.manifests.push(manifest);
  }
  if (contents.manifests.length === 0) {
    return unopenedSubject(identity, {
      reason: "Pulumi did not show the pack its settings.",
      fix: "Unset PULUMI_NODEJS_SKIP_COMPONENT_INPUTS.",
    });
  }
  return { identity, root, contents, shownPath: (path) => path.replace(PLACE_OF_VALUE, "$1$2$3") };
}

const NODE_COMPONENT = /^plimsoll:index:(?:NodePool|ControlPlaneBaseline|NftablesKubeProxy)$/;
const STEP_COMMAND = /^(?:sudo -n )?bash -s [\w/-]+\.sh (?:create|update)$/;

/** Whether a Command runs one of those components' own scripts, which apply only what the component has declared. */
export function isOwnStep({ type, urn }: Resource, props: Record<string, unknown>): boolean {
  return (
    type === "command:remote:Command" &&
    typesOf(urn).some((ancestor) => NODE_COMPONENT.test(ancestor)) &&
    // These two are known even when all the rest is not.
    props.logging === "stderr" &&
    props.addPreviousOutputInEnv === false &&
    [props.create, props.update].every((line) => line === UNKNOWN || STEP_COMMAND.test(textOf(line))) &&
    (props.stdin === UNKNOWN || isOwnPayload(props.stdin))
  );
}

/** The types of a resource's ancestors, and last its own. */
function typesOf(urn: string): string[] {
  return urn.split("::")[2]?.split("$") ?? [];
}
