import { X509Certificate } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { VaultSettings } from "../../../lib/contracts/trust-domain";
import { clusterClock } from "../../../lib/client/clock";
import { hasStatus, JsonEndpoint } from "../../../lib/client/json-endpoint";
import { MINUTE, SECOND } from "../../../lib/util/time";
import type { Certificate, LeafTemplate } from "../x509/certificates";
import { chainOf, type Chain } from "../x509/chain";
import { validateLeaf } from "../x509/leaf-check";
import { certificatesIn, toPem } from "../x509/pem";
import type { Authority, Issuer } from "./authority";

/** A role's default `not_before_duration`. Kubernetes counts it as part of the lifetime. */
const VAULT_BACKDATING = 30 * SECOND;

interface Session {
  readonly token: string;
  /** A value of `performance.now()`, which a jump of the clock does not affect. */
  readonly renewAt: number;
}

/** A PKI engine in Vault or OpenBao, which signs every leaf itself. */
export class VaultAuthority implements Authority {
  private readonly endpoint: JsonEndpoint;
  private readonly issuerPath: string;
  private readonly headers: Record<string, string>;
  private session?: Session;
  private loggingIn?: Promise<Session>;

  constructor(
    private readonly settings: VaultSettings,
    private readonly serviceAccountTokenFile: string,
  ) {
    this.endpoint = new JsonEndpoint(new URL(settings.address).origin, settings.serverCa);
    this.issuerPath = `/v1/${settings.pkiMount}/issuer/${settings.issuer}`;
    this.headers = settings.namespace === undefined ? {} : { "x-vault-namespace": settings.namespace };
  }

  async load(): Promise<Issuer> {
    // The chain is public, but a signer that cannot log in must not report that it is ready.
    await this.token();
    const { data } = await this.endpoint.call<{ data: { certificate: string; ca_chain: string[] } }>(
      `${this.issuerPath}/json`,
      { headers: this.headers },
    );
    const chain = chainOf(new X509Certificate(data.certificate), certificatesIn(data.ca_chain.join("\n")));
    return { chain, sign: (template) => this.sign(template, chain) };
  }

  private async sign(template: LeafTemplate, chain: Chain): Promise<Certificate> {
    // Vault uses its own clock, and by default refuses a leaf that would outlive the issuer.
    const ttl = Math.min(
      template.notAfter.getTime() - template.notBefore.getTime() - VAULT_BACKDATING,
      chain.notAfter.getTime() - clusterClock.now() - MINUTE,
    );
    const body = {
      csr: toPem("CERTIFICATE REQUEST", template.request.der),
      common_name: template.spiffeId,
      exclude_cn_from_sans: true,
      uri_sans: template.spiffeId,
      alt_names: template.dnsNames.join(","),
      ttl: `${Math.floor(ttl / SECOND)}s`,
    };
    const headers = { ...this.headers, "x-vault-token": await this.token() };
    try {
      const { data } = await this.endpoint.call<{ data: { certificate: string } }>(
        `${this.issuerPath}/sign/${this.settings.pkiRole}`,
        { method: "POST", headers, body },
      );
      return validateLeaf(new X509Certificate(data.certificate), template, chain);
    } catch (error) {
      if (hasStatus(error, 403)) this.session = undefined;
      throw error;
    }
  }

  private async token(): Promise<string> {
    if (this.session && performance.now() < this.session.renewAt) return this.session.token;
    this.loggingIn ??= this.logIn().finally(() => (this.loggingIn = undefined));
    this.session = await this.loggingIn;
    return this.session.token;
  }

  private async logIn(): Promise<Session> {
    const jwt = (await readFile(this.serviceAccountTokenFile, "utf8")).trim();
    const { auth } = await this.endpoint.call<{ auth: { client_token: string; lease_duration: number } }>(
      `/v1/auth/${this.settings.authMount}/login`,
      { method: "POST", headers: this.headers, body: { role: this.settings.authRole, jwt } },
    );
    return { token: auth.client_token, renewAt: performance.now() + (auth.lease_duration * SECOND) / 2 };
  }
}
