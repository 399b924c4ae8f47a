import { sha256 } from "../../lib/util/sha256";
import { UNKNOWN } from "../../lib/util/field";
import { subjectOf } from "../inputs/object-subject";
import type { Subject } from "../engine/subject";
import { hostSubjectOf } from "./host-subject";
import { DECLARED_SETTINGS, declaredSubject, isOwnStep } from "./node-components";
import type { Operation } from "./operation";
import { RELEASE, releaseSubjects } from "./release-subjects";
import { EXPANDS_TO_CHILDREN, type Resource } from "./resource";

/** The subjects that one Pulumi resource yields. */
export async function subjectsOfResource(resource: Resource, operation: Operation): Promise<Subject[]> {
  const { type, urn, props } = resource;
  if (EXPANDS_TO_CHILDREN.test(type) || type.startsWith("pulumi:")) return [];
  if (type === DECLARED_SETTINGS) return [declaredSubject(resource, props)];
  if (isOwnStep(resource, props)) return [];
  const [provider, module = "", typeName = ""] = type.split(":");
  if (provider !== "kubernetes") return [(await hostSubjectOf(resource, operation.folder)) ?? []].flat();

  const cluster = clusterOf(resource);
  if (type === RELEASE) return releaseSubjects(resource, operation, cluster);

  // A patch's token ends in Patch and its kind does not.
  const partial = typeName.endsWith("Patch") && props.kind !== typeName;
  const object = {
    ...props,
    apiVersion: typeof props.apiVersion === "string" ? props.apiVersion : module.replace(/^core\//, ""),
    kind: typeof props.kind === "string" ? props.kind : typeName.replace(/Patch$/, ""),
  };
  return [subjectOf(object, { urn, partial, cluster }) ?? []].flat();
}

const clusterByProvider = new Map<string, string>();

/** Identifies a resource's cluster. Providers that differ only in options such as the namespace share one. */
function clusterOf({ provider }: Resource): string {
  if (!provider) return "";
  let cluster = clusterByProvider.get(provider.urn);
  if (cluster === undefined) {
    const { kubeconfig, context, cluster: name, renderYamlToDirectory } = provider.props;
    const address = [kubeconfig, context, name, renderYamlToDirectory];
    cluster = address.includes(UNKNOWN) ? provider.urn : sha256(JSON.stringify(address));
    clusterByProvider.set(provider.urn, cluster);
  }
  return cluster;
}
