import type { MountArgs, SidecarArgs, VolumeArgs } from "plimsoll";
import { vaultAddress } from "./site";

const SECRETS = "/vault/secrets";

interface VaultAgent {
  readonly sidecar: SidecarArgs;
  readonly volumes: Record<string, VolumeArgs>;
  /** For the application's container. */
  readonly mount: MountArgs;
  readonly credentialsFile: string;
}

/** A sidecar that logs in to Vault as the pod, and keeps the secret at `secretPath` fresh in a file. */
export function vaultAgent(role: string, secretPath: string): VaultAgent {
  const credentialsFile = `${SECRETS}/credentials.json`;
  const configuration = {
    vault: { address: vaultAddress },
    auto_auth: { method: [{ type: "kubernetes", config: { role, token_path: "/vault/identity/token" } }] },
    template: [
      { destination: credentialsFile, contents: `{{ with secret "${secretPath}" }}{{ .Data | toJSON }}{{ end }}` },
    ],
  };
  return {
    sidecar: {
      name: "vault-agent",
      image: "hashicorp/vault:1.20.4",
      command: ["vault", "agent", "-config=/vault/config/agent.json"],
      resources: { requests: { cpu: "50m", memory: "64Mi" }, limits: { cpu: "250m", memory: "128Mi" } },
      mounts: [
        { volume: "vault-config", path: "/vault/config" },
        { volume: "vault-identity", path: "/vault/identity" },
        { volume: "vault-secrets", path: SECRETS },
      ],
      // The application starts only once its credentials are there.
      startupProbe: { command: ["test", "-s", credentialsFile], periodSeconds: 2, failureThreshold: 60 },
    },
    volumes: {
      "vault-config": { files: { "agent.json": JSON.stringify(configuration, undefined, 2) } },
      "vault-identity": { serviceAccountToken: { audience: "vault" } },
      "vault-secrets": { scratch: { size: "1Mi", inMemory: true } },
    },
    mount: { volume: "vault-secrets", path: SECRETS, readOnly: true },
    credentialsFile,
  };
}
