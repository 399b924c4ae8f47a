import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { checkout, mustRun, program, scratchFolder } from "../../../support";
import { freePorts } from "../../../support/control-plane/daemons";
import type { Admin } from "../../../support/admin";
import { Server } from "../../../support/processes";
import { until } from "../../../support/until";

/** A real Vault in development mode, with TLS, a PKI engine, and Kubernetes auth against the test cluster. */
export async function startVault(admin: Admin, issuerBundle: string) {
  const [port] = await freePorts(1);
  const folder = scratchFolder({
    "issuer.pem": issuerBundle,
    "cluster.pem": admin.ca,
    "vault.hcl": "disable_clustering = true\n",
  });
  const vault = await program("vault");
  const address = `https://127.0.0.1:${port}`;
  const env = {
    PATH: dirname(vault) + delimiter + process.env.PATH,
    HOME: folder,
    VAULT_ADDR: address,
    VAULT_TOKEN: "test",
    VAULT_CACERT: join(folder, "vault-ca.pem"),
  };
  const shell = (script: string) => mustRun("sh", ["-ec", script], { cwd: folder, env });

  const development = ["-dev-tls", `-dev-tls-cert-dir=${folder}`, "-dev-root-token-id=test", "-dev-no-store-token"];
  const flags = [...development, `-dev-listen-address=127.0.0.1:${port}`, `-config=${folder}/vault.hcl`];
  const server = new Server([vault, "server", ...flags], { HOME: folder });
  await until(() => expect(server.stdout + server.stderr).toContain("Root Token: test"));

  await admin.create("/api/v1/namespaces/default/serviceaccounts", { metadata: { name: "vault" } });
  await admin.create("/apis/rbac.authorization.k8s.io/v1/clusterrolebindings", {
    metadata: { name: "vault-reviews-tokens" },
    roleRef: { kind: "ClusterRole", name: "system:auth-delegator" },
    subjects: [{ kind: "ServiceAccount", namespace: "default", name: "vault" }],
  });
  await shell(`
    vault secrets enable pki
    vault write pki/config/ca pem_bundle=@issuer.pem
    vault auth enable kubernetes
    vault write auth/kubernetes/config kubernetes_host=${admin.server} kubernetes_ca_cert=@cluster.pem \
      disable_local_ca_jwt=true token_reviewer_jwt=${await admin.tokenOf("default", "vault")}`);

  return { address, serverCa: readFileSync(env.VAULT_CACERT, "utf8"), shell };
}

/** The commands with which the manual prepares Vault, for another domain. */
export function documentedSetup(domain: string): string {
  const page = readFileSync(join(checkout, "docs/components/trust-domain.md"), "utf8");
  const [, commands] = /^```sh\n(vault write [^]+?)^```/m.exec(page)!;
  return commands.replaceAll("prod.example.com", domain).replaceAll("prod-example-com", domain.replaceAll(".", "-"));
}
