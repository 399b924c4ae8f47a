import * as pulumi from "@pulumi/pulumi";
import { signerNameOf } from "../../lib/contracts/identity";
import { stateNamespaceOf, RotationSpecKey, RecordKey, RotationStatusKey } from "../../lib/contracts/trust-domain";
import {
  celAnnotation,
  createValidatingPolicy,
  namespaceNamed,
  resourceRule,
  type PolicyOptions,
  type ValidatingPolicySpec,
} from "../core/admission-policy";
import type { SignerAccount } from "./signer-access";

/** Creates a trust domain's admission policies, and returns their bindings. */
export function createAdmissionPolicies(
  name: string,
  domain: string,
  signer: SignerAccount,
  opts: PolicyOptions,
): pulumi.Resource[] {
  const specs = { rotation: rotationPolicy(domain), bundles: bundleDeletionPolicy(domain, signer) };
  return Object.entries(specs).map(
    ([purpose, spec]) =>
      createValidatingPolicy(`${name}-${purpose}`, { name: `${purpose}.${name}.${domain}`, spec }, opts).binding,
  );
}

/**
 * Refuses a rotation step that comes too early, also at preview. It compares the plan in the state ConfigMap's
 * annotations, which Pulumi writes, with the ConfigMap's data, which the signer writes.
 */
function rotationPolicy(domain: string): ValidatingPolicySpec {
  const planned = (key: string, object = "object") => celAnnotation(object, key);
  const recorded = (key: string, otherwise = "") => `oldObject.?data[?${key}].orValue('${otherwise}')`;
  const timeOf = (authority: string, key: string) => recorded(`${authority} + '.${key}'`, "a later time");
  const isGenerated = (object: string) => `(a in ${planned(RotationSpecKey.generated, object)}.split(','))`;
  return {
    matchConstraints: {
      namespaceSelector: namespaceNamed(stateNamespaceOf(domain)),
      resourceRules: [{ ...resourceRule("", ["configmaps"], "UPDATE"), resourceNames: [domain] }],
    },
    matchConditions: [
      {
        name: "plan-changes",
        expression: [
          RotationSpecKey.authorities,
          RotationSpecKey.generated,
          RotationSpecKey.signWith,
          RotationSpecKey.distrust,
        ]
          .map((key) => `${planned(key)} != ${planned(key, "oldObject")}`)
          .join(" || "),
      },
    ],
    variables: [
      { name: "authorities", expression: `${planned(RotationSpecKey.authorities)}.split(',')` },
      { name: "distrusted", expression: `${planned(RotationSpecKey.distrust)}.split(',')` },
      { name: "signer", expression: planned(RotationSpecKey.signWith) },
      { name: "signable", expression: `${recorded(`'${RotationStatusKey.signable}'`)}.split(',')` },
      {
        name: "inUse",
        expression: `${recorded(`'${RotationStatusKey.inUse}'`)}.split(',').filter(a, a != '' && !(a in variables.distrusted))`,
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

/** Kubernetes requires the verb `attest` to write a signer's bundle but not to delete it, so RBAC alone is not enough. */
function bundleDeletionPolicy(domain: string, { name, namespace }: SignerAccount): ValidatingPolicySpec {
  return {
    matchConstraints: { resourceRules: [resourceRule("certificates.k8s.io", ["clustertrustbundles"], "DELETE")] },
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
