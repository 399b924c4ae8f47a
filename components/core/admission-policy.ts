import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { forceFieldManager, retainOptions, sharedOptions } from "./retention";

export type ValidatingPolicySpec = k8s.types.input.admissionregistration.v1.ValidatingAdmissionPolicySpec;
export type MutatingPolicySpec = k8s.types.input.admissionregistration.v1.MutatingAdmissionPolicySpec;
type ValidatingBindingSpec = k8s.types.input.admissionregistration.v1.ValidatingAdmissionPolicyBindingSpec;
type MutatingBindingSpec = k8s.types.input.admissionregistration.v1.MutatingAdmissionPolicyBindingSpec;

type StringMap = Readonly<Record<string, pulumi.Input<string>>>;

/** An admission policy and its one binding. */
export interface AdmissionPolicy<Spec, BindingSpec> {
  /** The policy's name in the cluster. */
  readonly name: pulumi.Input<string>;
  readonly labels?: StringMap;
  /** The binding does not get these annotations. */
  readonly annotations?: StringMap;
  /** `failurePolicy` defaults to `Fail`. */
  readonly spec: Spec;
  /** The binding's name and labels default to the policy's. */
  readonly binding?: Partial<Omit<BindingSpec, "policyName">> & {
    readonly name?: pulumi.Input<string>;
    readonly labels?: StringMap;
  };
  /**
   * Set this for a policy that several stacks share or that must outlive its stack. The policy and the binding are then
   * applied as patches under this field manager, and stay in the cluster when the stack is destroyed. The binding
   * counts as shared unless it has a name of its own.
   */
  readonly fieldManager?: string;
}

export type ValidatingPolicy = AdmissionPolicy<ValidatingPolicySpec, ValidatingBindingSpec>;
export type MutatingPolicy = AdmissionPolicy<MutatingPolicySpec, MutatingBindingSpec>;

export type PolicyOptions = pulumi.CustomResourceOptions & { readonly parent: pulumi.ComponentResource };

/** A resource that needs the policy to be in force should depend on `binding`. */
export interface PolicyResources<Policy = pulumi.CustomResource> {
  readonly policy: Policy;
  readonly binding: pulumi.CustomResource;
}

/** Creates a ValidatingAdmissionPolicy and its binding. `validationActions` defaults to `Deny`. */
export function createValidatingPolicy(
  name: string,
  policy: ValidatingPolicy & { readonly fieldManager?: undefined },
  opts: PolicyOptions,
): PolicyResources<k8s.admissionregistration.v1.ValidatingAdmissionPolicy>;
export function createValidatingPolicy(name: string, policy: ValidatingPolicy, opts: PolicyOptions): PolicyResources;
export function createValidatingPolicy(name: string, policy: ValidatingPolicy, opts: PolicyOptions): PolicyResources {
  const binding = { validationActions: ["Deny"], ...policy.binding };
  return createPolicy("ValidatingAdmissionPolicy", name, { ...policy, binding }, opts);
}

/** Creates a MutatingAdmissionPolicy and its binding. Kubernetes serves these kinds from 1.36. */
export function createMutatingPolicy(name: string, policy: MutatingPolicy, opts: PolicyOptions): PolicyResources {
  return createPolicy("MutatingAdmissionPolicy", name, policy, opts);
}

type ResourceClass = new (name: string, args: object, opts: pulumi.CustomResourceOptions) => pulumi.CustomResource;

function createPolicy(
  kind: "ValidatingAdmissionPolicy" | "MutatingAdmissionPolicy",
  childName: string,
  { name, labels, annotations, spec, binding: bindingArgs, fieldManager }: ValidatingPolicy | MutatingPolicy,
  opts: PolicyOptions,
): PolicyResources {
  const suffix = fieldManager ? "Patch" : "";
  const Policy = k8s.admissionregistration.v1[`${kind}${suffix}`] as ResourceClass;
  const Binding = k8s.admissionregistration.v1[`${kind}Binding${suffix}`] as ResourceClass;
  const managed = fieldManager ? forceFieldManager(fieldManager) : undefined;
  const policyOptions = fieldManager ? { ...opts, ...sharedOptions(opts.parent) } : opts;
  const bindingOptions =
    fieldManager && bindingArgs?.name !== undefined ? { ...opts, ...retainOptions(opts.parent) } : policyOptions;

  const policy = new Policy(
    childName,
    {
      metadata: { name, labels, annotations: managed ? { ...annotations, ...managed } : annotations },
      spec: { failurePolicy: "Fail", ...spec },
    },
    policyOptions,
  );
  const { name: bindingName = name, labels: bindingLabels = labels, ...bindingSpec } = bindingArgs ?? {};
  const binding = new Binding(
    childName,
    {
      metadata: { name: bindingName, labels: bindingLabels, annotations: managed },
      spec: { policyName: name, ...bindingSpec },
    },
    pulumi.mergeOptions(bindingOptions, { dependsOn: policy }),
  );
  return { policy, binding };
}

/** An entry of `resourceRules` for version v1 of an API group. */
export function resourceRule(group: string, resources: string[], ...operations: string[]) {
  return { apiGroups: [group], apiVersions: ["v1"], resources, operations };
}

/** A `namespaceSelector` that matches one namespace. */
export function namespaceNamed(name: pulumi.Input<string>) {
  return { matchLabels: { "kubernetes.io/metadata.name": name } };
}

/** A CEL expression for an annotation of `object`. Its value is the empty string if the annotation is absent. */
export function celAnnotation(object: string, key: string): string {
  return `${object}.metadata.?annotations[?'${key}'].orValue('')`;
}
