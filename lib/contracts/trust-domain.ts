import { signerNameOf } from "./identity";

// What the TrustDomain component and its signer agree on.

/** Increase this when a signer from another release, such as a user's own image, could misread the settings. */
export const SETTINGS_FORMAT = 1;

export const SIGNER_PORT = 9464;

export interface SignerSettings {
  readonly format: number;
  readonly domain: string;
  readonly clusterDomain: string;
  /** Absent when every namespace is allowed. */
  readonly allowedNamespaces?: readonly string[];
  readonly certificateLifetimeSeconds: number;
  /** The namespace of the signer and of the Secrets that the authorities name. */
  readonly namespace: string;
  readonly authorities: Readonly<Record<string, AuthoritySettings>>;
}

/** With neither field, the signer generates the authority. */
export interface AuthoritySettings {
  readonly secret?: string;
  readonly vault?: VaultSettings;
}

export interface VaultSettings {
  readonly address: string;
  readonly serverCa?: string;
  readonly namespace?: string;
  readonly authMount: string;
  readonly authRole: string;
  readonly pkiMount: string;
  readonly pkiRole: string;
  readonly issuer: string;
}

/**
 * The namespace that outlives the stack. It holds the generated keys and the rotation state, which is a ConfigMap named
 * after the domain.
 */
export function stateNamespaceOf(domain: string): string {
  return `trust-${domain.replaceAll(".", "-")}`.slice(0, 63).replace(/-+$/, "");
}

export function generatedSecretNameOf(domain: string, authority: string): string {
  return `${authority}.${domain}`;
}

/** The API server demands this prefix of a signer's bundles. */
export function bundleNameOf(domain: string, authority: string): string {
  return `${signerNameOf(domain).replace("/", ":")}:${authority}`;
}

/** On a bundle that the signer published: the authority whose root it holds. */
export const AUTHORITY_LABEL = "plimsoll/authority";

/** The annotations of the state ConfigMap, in which Pulumi declares the desired state. Lists are comma-separated. */
export const RotationSpecKey = {
  authorities: "plimsoll/authorities",
  /** The authorities that the signer generates. */
  generated: "plimsoll/generated",
  signWith: "plimsoll/sign-with",
  distrust: "plimsoll/distrust",
  propagationSeconds: "plimsoll/propagation-seconds",
} as const;

/**
 * The keys of the state ConfigMap in which the signer lists the authorities that can sign and those still in use. An
 * admission policy has no clock, so it reads these lists.
 */
export const RotationStatusKey = { signable: "signable", inUse: "inUse" } as const;

/** The keys of each authority's record in the state ConfigMap, as `<authority>.<key>`. */
export const RecordKey = {
  root: "root",
  publishedAt: "publishedAt",
  signableFrom: "signableFrom",
  inUseUntil: "inUseUntil",
  /** This key remains after the rest of the record is deleted. */
  distrustedRoot: "distrustedRoot",
} as const;
