import { Field, textOf, UNKNOWN } from "../../lib/util/field";
import { Kind } from "../../lib/kubernetes/kinds";
import { impliedManifest, manifestAt } from "../../lib/kubernetes/manifest";
import { Contents } from "../engine/contents";
import { isHostScriptBundle } from "../inputs/embedded/host-script-bundle";
import { pulumiNameOf } from "../engine/finding";
import { notInspectedSubject, type Subject } from "../engine/subject";
import { typeNameOf, type Resource } from "./resource";

/** The type of the child in which a node component declares its settings as Kubernetes documents, keyed by argument. */
export const DECLARED_SETTINGS = "plimsoll:nodes:DeclaredSettings";

/** Matches the path of an argument's value within those documents, and captures the argument's name. */
const ARGUMENT_PATH =
  /^(\w+)\.(?:status\.nodeInfo\.\w+$|nodeRegistration\.kubeletExtraArgs)|^(version)\.kubernetesVersion$|^(kubeProxyMode)\.mode$/;

/** Attributes the settings to their component, so that findings and exceptions name what the user wrote. */
export function declaredSubject(resource: Resource, documents: Record<string, unknown>): Subject {
  const urn = resource.opts.parent ?? resource.urn;
  const identity = { kind: typeNameOf(typesOf(urn).at(-1) ?? ""), name: pulumiNameOf(urn), urn };
  const root = Field.root(documents, { partial: true });
  const contents = new Contents();
  for (const document of root.entries()) {
    // Of all the documents, only the kubelet's can be unknown as a whole.
    const manifest = document.isUnknown ? impliedManifest(document, Kind.KubeletConfiguration) : manifestAt(document);
    // kubeadm never reads these: they only carry a version and flags, in a shape of their own.
    if (manifest?.group === Kind.JoinConfiguration.group) contents.manifests.push(impliedManifest(document, manifest));
    else if (manifest) contents.manifests.push(manifest);
  }
  if (contents.manifests.length === 0) {
    return notInspectedSubject(identity, {
      reason: "Pulumi did not show the pack its settings.",
      fix: "Unset PULUMI_NODEJS_SKIP_COMPONENT_INPUTS.",
    });
  }
  return { identity, root, contents, shownPath: (path) => path.replace(ARGUMENT_PATH, "$1$2$3") };
}

const NODE_COMPONENT = /^plimsoll:index:(?:NodePool|ControlPlaneBaseline|NftablesKubeProxy)$/;
const STEP_COMMAND = /^(?:sudo -n )?bash -s [\w/-]+\.sh (?:create|update)$/;

/** Whether a Command runs a node component's own script. Those apply only settings that are checked elsewhere. */
export function isOwnStep({ type, urn }: Resource, props: Record<string, unknown>): boolean {
  return (
    type === "command:remote:Command" &&
    typesOf(urn).some((ancestor) => NODE_COMPONENT.test(ancestor)) &&
    // These two properties are known at preview even when all others are not.
    props.logging === "stderr" &&
    props.addPreviousOutputInEnv === false &&
    [props.create, props.update].every((line) => line === UNKNOWN || STEP_COMMAND.test(textOf(line))) &&
    (props.stdin === UNKNOWN || isHostScriptBundle(props.stdin))
  );
}

/** The types of a resource's ancestors, followed by its own. */
function typesOf(urn: string): string[] {
  return urn.split("::")[2]?.split("$") ?? [];
}
