import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { signerNameOf } from "../../kubernetes/identity";
import { homeNamespaceOf, PlanKey, RecordKey, VerdictKey } from "../../kubernetes/trust-domain";
import type { SignerAccount } from "./signer-access";

type PolicySpec = k8s.types.input.admissionregistration.v1.ValidatingAdmissionPolicySpec;

/** The admission policies around a trust domain. Returns their bindings. */
export function createGuards(
  name: string,
  domain: string,
  signer: SignerAccount,
  opts: pulumi.CustomResourceOptions,
): pulumi.Resource[] {
  const { ValidatingAdmissionPolicy, ValidatingAdmissionPolicyBinding } = k8s.admissionregistration.v1;
  const specs = { rotation: rotationInOrder(domain), bundles: deletesOnlyOwnBundles(domain, signer) };
  return Object.entries(specs).map(([subject, spec]) => {
    const metadata = { name: `${subject}.${name}.${domain}` };
    const policy = new ValidatingAdmissionPolicy(`${name}-${subject}`, { metadata, spec }, opts);
    return new ValidatingAdmissionPolicyBinding(
      `${name}-${subject}`,
      { metadata, spec: { policyName: metadata.name, validationActions: ["Deny"] } },
      { ...opts, dependsOn: policy },
    );
  });
}

/** Compares the plan that Pulumi writes on the ledger with what the signer has recorded there. Previews meet it too. */
function rotationInOrder(domain: string): PolicySpec {
  const planned = (key: string, object = "object") => `${object}.metadata.?annotations[?'${key}'].orValue('')`;
  const recorded = (key: string, otherwise = "") => `oldObject.?data[?${key}].orValue('${otherwise}')`;
  const timeOf = (authority: string, key: string) => recorded(`${authority} + '.${key}'`, "a later time");
  const isGenerated = (object: string) => `(a in ${planned(PlanKey.generated, object)}.split(','))`;
  return {
    failurePolicy: "Fail",
    matchConstraints: {
      namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": homeNamespaceOf(domain) } },
      resourceRules: [
        {
          apiGroups: [""],
          apiVersions: ["v1"],
          resources: ["configmaps"],
          resourceNames: [domain],
          operations: ["UPDATE"],
        },
      ],
    },
    matchConditions: [
      {
        name: "plan-changes",
        expression: [PlanKey.authorities, PlanKey.generated, PlanKey.signWith, PlanKey.distrust]
          .map((key) => `${planned(key)} != ${planned(key, "oldObject")}`)
          .join(" || "),
      },
    ],
    variables: [
      { name: "authorities", expression: `${planned(PlanKey.authorities)}.split(',')` },
      { name: "distrusted", expression: `${planned(PlanKey.distrust)}.split(',')` },
      { name: "signer", expression: planned(PlanKey.signWith) },
      { name: "signable", expression: `${recorded(`'${VerdictKey.signable}'`)}.split(',')` },
      {
        name: "inUse",
        expression: `${recorded(`'${VerdictKey.inUse}'`)}.split(',').filter(a, a != '' && !(a in variables.distrusted))`,
      },
      { name: "dropped", expression: "variables.inUse.filter(a, !(a in variables.authorities))" },
      {
        name: "rekeyed",
        expression:
          `variables.authorities.filter(a, ${recorded(`a + '.${RecordKey.root}'`)} != '' && ` +
          `${isGenerated("object")} != ${isGenerated("oldObject")})`,
      },
    ],
    validations: [
      {
        expression: "size(variables.rekeyed) == 0",
        messageExpression:
          `'The authority "' + variables.rekeyed[0] + '" would get another root, which no pod trusts. ' + ` +
          `'Keep it as it was, and add the new one under another name.'`,
      },
      {
        expression: "size(variables.inUse) == 0 || variables.signer in variables.signable",
        messageExpression:
          `'It is too early to sign with "' + variables.signer + '": running pods may not trust its root yet. ' + ` +
          `(${recorded(`variables.signer + '.${RecordKey.publishedAt}'`)} == '' ` +
          `? 'First add it to authorities, keep signWith as it was, and run pulumi up.' ` +
          `: 'Switch after ' + ${timeOf("variables.signer", RecordKey.signableFrom)} + '.')`,
      },
      {
        expression: "size(variables.dropped) == 0",
        messageExpression:
          `'It is too early to retire "' + variables.dropped[0] + '": certificates from it may last until ' + ` +
          `${timeOf("variables.dropped[0]", RecordKey.inUseUntil)} + ` +
          `'. Keep it in authorities until then. If its key is lost or stolen, list it in distrust.'`,
      },
    ],
  };
}

/** Kubernetes asks for the verb `attest` before a bundle is written, but not before one is deleted. */
function deletesOnlyOwnBundles(domain: string, { name, namespace }: SignerAccount): PolicySpec {
  return {
    failurePolicy: "Fail",
    matchConstraints: {
      resourceRules: [
        {
          apiGroups: ["certificates.k8s.io"],
          apiVersions: ["v1"],
          resources: ["clustertrustbundles"],
          operations: ["DELETE"],
        },
      ],
    },
    matchConditions: [
      {
        name: "by-the-signer",
        expression: pulumi.interpolate`request.userInfo.username == 'system:serviceaccount:${namespace}:${name}'`,
      },
    ],
    validations: [
      {
        expression: `oldObject.spec.?signerName.orValue('') == '${signerNameOf(domain)}'`,
        message: "A signer may delete only its own trust bundles.",
      },
    ],
  };
}
