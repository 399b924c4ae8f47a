import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, objectOf, refuse } from "../core/arguments/schema";
import { objectName, text } from "../core/arguments/values";
import { sortedEntries } from "../../lib/util/collections";

/** Where a certificate authority is kept. With neither field, the signer generates one inside the cluster. */
export interface AuthorityArgs {
  /** The name of a Secret in the signer's namespace, with an intermediate in `tls.crt` and `tls.key` and its root in `ca.crt`. Pulumi never reads it. Defaults to none. */
  readonly secret?: pulumi.Input<string>;
  /** A PKI engine in Vault or OpenBao. It signs every certificate, so its key never enters the cluster. Defaults to none. */
  readonly vault?: VaultAuthorityArgs;
}

/** A PKI engine in Vault or OpenBao, and how the signer logs in to it with its service account. */
export interface VaultAuthorityArgs {
  /** The address of the server, such as "https://vault.example.com:8200". */
  readonly address: pulumi.Input<string>;
  /** The PEM certificates of the CAs that the server's certificate is verified with. Defaults to the public CAs. */
  readonly serverCa?: pulumi.Input<string>;
  /** The namespace within Vault. Defaults to the root namespace. */
  readonly namespace?: pulumi.Input<string>;
  /** The path of the Kubernetes auth method. Defaults to "kubernetes". */
  readonly authMount?: pulumi.Input<string>;
  /** The auth method's role that the signer's service account logs in with. */
  readonly authRole: pulumi.Input<string>;
  /** The audience of the token that the signer logs in with. Defaults to "vault". */
  readonly audience?: pulumi.Input<string>;
  /** The path of the PKI engine. Defaults to "pki". */
  readonly pkiMount?: pulumi.Input<string>;
  /** The PKI engine's role that signs the certificates. */
  readonly pkiRole: pulumi.Input<string>;
  /** The name or ID of the engine's issuer. Defaults to "default". */
  readonly issuer?: pulumi.Input<string>;
}

const SEGMENT = String.raw`\w[\w.-]*`;
const vaultName = input(
  text((name) => new RegExp(`^${SEGMENT}$`).test(name), 'letters, digits and inner "-", "_" or "."'),
);
const vaultPath = input(
  text(
    (path) => new RegExp(`^${SEGMENT}(?:/${SEGMENT})*$`).test(path),
    'a path with no "/" at either end, such as "pki/workloads"',
  ),
);

const vault = objectOf<VaultAuthorityArgs>()({
  address: input(
    text(
      (address) => /^https:\/\/[^/?#@]+\/?$/.test(address) && URL.canParse(address),
      'an https address with no path, such as "https://vault.example.com:8200"',
    ),
  ),
  serverCa: input(
    text(
      (pem) => /^(?:\s*-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----)+\s*$/.test(pem),
      "one or more PEM certificates, and nothing else",
    ),
  ).optional(),
  namespace: vaultPath.optional(),
  authMount: vaultPath.prefault("kubernetes"),
  authRole: vaultName,
  audience: input(z.string().min(1)).prefault("vault"),
  pkiMount: vaultPath.prefault("pki"),
  pkiRole: vaultName,
  issuer: vaultName.prefault("default"),
});

export const authority = objectOf<AuthorityArgs>()({
  secret: input(objectName).optional(),
  vault: vault.optional(),
}).superRefine((given, context) => {
  if (given.secret !== undefined && given.vault) {
    refuse(context, "conflict", [], "has both secret and vault: give each its own authority");
  }
});

/** Returns the sorted names of the authorities that the signer generates. */
export function generatedAuthorityNames(authorities: Readonly<Record<string, AuthorityArgs>>): string[] {
  return sortedEntries(authorities).flatMap(([name, { secret, vault }]) =>
    secret === undefined && !vault ? name : [],
  );
}
