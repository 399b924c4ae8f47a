import { createHash } from "node:crypto";
import type { ResourceValidationArgs } from "@pulumi/policy";
import { UNKNOWN } from "../../kubernetes/field";
import { subjectOf, type Subject } from "../subject";
import { hostSubjectOf } from "./host-subject";
import { DECLARED_SETTINGS, declaredSubject, isOwnStep } from "./node-components";
import type { Operation } from "./operation";
import { plainProps } from "./plain-props";
import { releaseSubjects } from "./release-subjects";

export type Resource = Pick<ResourceValidationArgs, "type" | "urn" | "name" | "props" | "provider" | "opts">;

/** These are judged through their children, of which they have none while an argument is unknown. */
export const EXPANDS_TO_CHILDREN =
  /^kubernetes:(?:helm\.sh\/v\d:Chart|yaml(?:\/v2)?:Config(?:File|Group)|kustomize(?:\/v2)?:Directory)$/;

/** What there is to judge in one Pulumi resource. */
export async function subjectsOfResource(resource: Resource, operation: Operation): Promise<Subject[]> {
  const { type, urn } = resource;
  if (EXPANDS_TO_CHILDREN.test(type) || type.startsWith("pulumi:")) return [];
  const props = plainProps(resource.props);
  if (type === DECLARED_SETTINGS) return [declaredSubject(resource, props)];
  if (isOwnStep(resource, props)) return [];
  const [provider, module = "", typeName = ""] = type.split(":");
  if (provider !== "kubernetes") return [(await hostSubjectOf(resource, props, operation.folder)) ?? []].flat();

  const cluster = clusterOf(resource);
  if (type === "kubernetes:helm.sh/v3:Release") return releaseSubjects(resource, props, operation, cluster);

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

/** Providers that differ only in their default namespace or the like reach the same cluster. */
function clusterOf({ provider }: Resource): string {
  if (!provider) return "";
  let cluster = clusterByProvider.get(provider.urn);
  if (cluster === undefined) {
    const { kubeconfig, context, cluster: name, renderYamlToDirectory } = plainProps(provider.props);
    const address = [kubeconfig, context, name, renderYamlToDirectory];
    cluster = address.includes(UNKNOWN)
      ? provider.urn
      : createHash("sha256").update(JSON.stringify(address)).digest("hex");
    clusterByProvider.set(provider.urn, cluster);
  }
  return cluster;
}
