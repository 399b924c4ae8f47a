import type * as pulumi from "@pulumi/pulumi";
import { signerNameOf } from "../../lib/contracts/identity";
import { bundleNameOf, generatedSecretNameOf, stateNamespaceOf } from "../../lib/contracts/trust-domain";
import { sortedEntries } from "../../lib/util/collections";
import { createClusterRole, createRole, type PolicyRule } from "../core/rbac";
import { generatedAuthorityNames } from "./authority-args";
import type { TrustDomainSettings } from "./trust-domain-args";

const CERTIFICATES = "certificates.k8s.io";

/** The signer's service account. Its workload has the same name. */
export interface SignerAccount {
  readonly name: string;
  readonly namespace: pulumi.Input<string>;
}

/** Grants the signer only the permissions that it uses, and returns the bindings. */
export function grantSignerAccess(
  account: SignerAccount,
  trust: TrustDomainSettings,
  opts: pulumi.CustomResourceOptions,
): pulumi.Resource[] {
  const subjects = [{ kind: "ServiceAccount", ...account }];
  const grant = (childName: string, rules: PolicyRule[]) => ({
    name: `plimsoll:${trust.domain}:${childName}`,
    rules,
    subjects,
  });
  const { name, namespace } = account;

  const bindings = [
    createClusterRole(name, grant(name, clusterRules(trust)), opts),
    createRole(name, { ...grant(name, domainNamespaceRules(trust)), namespace: stateNamespaceOf(trust.domain) }, opts),
  ];
  const secrets = sortedEntries(trust.authorities).flatMap(([, { secret }]) => secret ?? []);
  if (secrets.length === 0) return bindings;

  const readSecrets = grant(`${name}-secrets`, [rule("", "secrets", ["get"], secrets)]);
  return [...bindings, createRole(`${name}-secrets`, { ...readSecrets, namespace }, opts)];
}

function clusterRules({ domain, authorities }: TrustDomainSettings): PolicyRule[] {
  const bundles = sortedEntries(authorities).map(([name]) => bundleNameOf(domain, name));
  return [
    rule(CERTIFICATES, "signers", ["sign", "attest"], [signerNameOf(domain)]),
    rule(CERTIFICATES, "podcertificaterequests", ["list", "watch"]),
    rule(CERTIFICATES, "podcertificaterequests/status", ["update"]),
    rule(CERTIFICATES, "clustertrustbundles", ["create", "patch"], bundles),
    // The arguments do not name retired bundles, so an admission policy limits what the signer deletes.
    rule(CERTIFICATES, "clustertrustbundles", ["list", "watch", "delete"]),
    rule("", "pods", ["list"]),
    rule("", "services", ["list"]),
  ];
}

function domainNamespaceRules({ domain, authorities }: TrustDomainSettings): PolicyRule[] {
  const generated = generatedAuthorityNames(authorities).map((name) => generatedSecretNameOf(domain, name));
  return [
    rule("", "configmaps", ["get", "list", "watch", "update"], [domain]),
    // An empty `resourceNames` would allow every Secret.
    ...(generated.length > 0 ? [rule("", "secrets", ["get", "create", "patch"], generated)] : []),
  ];
}

function rule(group: string, resource: string, verbs: string[], resourceNames?: pulumi.Input<string>[]): PolicyRule {
  return { apiGroups: [group], resources: [resource], verbs, resourceNames };
}
