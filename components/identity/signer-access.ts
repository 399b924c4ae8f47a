import * as k8s from "@pulumi/kubernetes";
import type * as pulumi from "@pulumi/pulumi";
import { signerNameOf } from "../../kubernetes/identity";
import { bundleNameOf, generatedSecretNameOf, homeNamespaceOf } from "../../kubernetes/trust-domain";
import { sortedEntries } from "../collections";
import { generatedAmong } from "./authority-args";
import type { Trust } from "./trust-domain-args";

type Rule = k8s.types.input.rbac.v1.PolicyRule;

const RBAC = "rbac.authorization.k8s.io";
const CERTIFICATES = "certificates.k8s.io";

/** The signer's service account, whose name its workload has too. */
export interface SignerAccount {
  readonly name: string;
  readonly namespace: pulumi.Input<string>;
}

/** Gives the signer what it uses and no more. Returns the bindings. */
export function grantSignerAccess(
  account: SignerAccount,
  trust: Trust,
  opts: pulumi.CustomResourceOptions,
): pulumi.Resource[] {
  const prefix = `plimsoll:${trust.domain}:`;
  const binding = (kind: string, name: string) => ({
    roleRef: { apiGroup: RBAC, kind, name: prefix + name },
    subjects: [{ kind: "ServiceAccount", ...account }],
  });

  function inCluster(name: string, rules: Rule[]) {
    const metadata = { name: prefix + name };
    const role = new k8s.rbac.v1.ClusterRole(name, { metadata, rules }, opts);
    return new k8s.rbac.v1.ClusterRoleBinding(
      name,
      { metadata, ...binding("ClusterRole", name) },
      { ...opts, dependsOn: role },
    );
  }

  function inNamespace(name: string, namespace: pulumi.Input<string>, rules: Rule[]) {
    const metadata = { name: prefix + name, namespace };
    const role = new k8s.rbac.v1.Role(name, { metadata, rules }, opts);
    return new k8s.rbac.v1.RoleBinding(name, { metadata, ...binding("Role", name) }, { ...opts, dependsOn: role });
  }

  const secrets = sortedEntries(trust.authorities).flatMap(([, { secret }]) => secret ?? []);
  return [
    inCluster(account.name, clusterRules(trust)),
    inNamespace(account.name, homeNamespaceOf(trust.domain), homeRules(trust)),
    ...(secrets.length > 0
      ? [inNamespace(`${account.name}-secrets`, account.namespace, [rule("", "secrets", ["get"], secrets)])]
      : []),
  ];
}

function clusterRules({ domain, authorities }: Trust): Rule[] {
  const bundles = sortedEntries(authorities).map(([name]) => bundleNameOf(domain, name));
  return [
    rule(CERTIFICATES, "signers", ["sign", "attest"], [signerNameOf(domain)]),
    rule(CERTIFICATES, "podcertificaterequests", ["list", "watch"]),
    rule(CERTIFICATES, "podcertificaterequests/status", ["update"]),
    rule(CERTIFICATES, "clustertrustbundles", ["create", "patch"], bundles),
    // A retired bundle's name is no longer known here. An admission policy limits what the signer deletes.
    rule(CERTIFICATES, "clustertrustbundles", ["list", "watch", "delete"]),
    rule("", "pods", ["list"]),
    rule("", "services", ["list"]),
  ];
}

function homeRules({ domain, authorities }: Trust): Rule[] {
  const generated = generatedAmong(authorities).map((name) => generatedSecretNameOf(domain, name));
  return [
    rule("", "configmaps", ["get", "list", "watch", "update"], [domain]),
    // An empty list of names would mean all of them.
    ...(generated.length > 0 ? [rule("", "secrets", ["get", "create", "patch"], generated)] : []),
  ];
}

function rule(group: string, resource: string, verbs: string[], resourceNames?: pulumi.Input<string>[]): Rule {
  return { apiGroups: [group], resources: [resource], verbs, resourceNames };
}
