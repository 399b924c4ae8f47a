import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { signerNameOf } from "../../lib/contracts/identity";
import { SETTINGS_FORMAT, SIGNER_PORT, type SignerSettings } from "../../lib/contracts/trust-domain";
import { connectInCluster } from "../../lib/client/in-cluster";
import { runInformer, type InformerHandler } from "../../lib/client/informer";
import type { ClusterClient } from "../../lib/client/cluster-client";
import { CERTIFICATES, type PodCertificateRequest } from "./api/objects";
import type { Authority } from "./authorities/authority";
import { generatedAuthority } from "./authorities/generated";
import { secretAuthority } from "./authorities/secret";
import { VaultAuthority } from "./authorities/vault";
import { log, logWatchError } from "../shared/log";
import { runService } from "../shared/run-service";
import { metrics } from "./metrics";
import { RequestQueue } from "./request-queue";
import { TrustBundles } from "./rotation/trust-bundles";
import { Keyring } from "./rotation/keyring";
import { RotationStateRepair } from "./rotation/state-repair";
import { RotationStateStore } from "./rotation/state-store";
import { Signer } from "./signer";
import { serveStatus } from "../shared/status-server";

const USAGE =
  "Usage: signer.js --settings=FILE --service-account=FOLDER [--vault-tokens=FOLDER] [--host=IP] [--port=N]";
const FLAGS = {
  settings: { type: "string" },
  "service-account": { type: "string" },
  "vault-tokens": { type: "string", default: "" },
  host: { type: "string" },
  port: { type: "string", default: String(SIGNER_PORT) },
} as const;

async function main(stopping: AbortSignal): Promise<void> {
  const { values: flags } = parseArgs({ options: FLAGS });
  if (!flags.settings || !flags["service-account"]) throw new Error(USAGE);
  const settings = readSettings(flags.settings);
  const { domain } = settings;
  const signerName = signerNameOf(domain);
  const api = connectInCluster(flags["service-account"]);
  const authorities = authoritiesOf(settings, api, flags["vault-tokens"]);
  const store = new RotationStateStore(api, domain);
  const repair = new RotationStateRepair(api, store, settings);
  const keyring = new Keyring(domain, authorities, store, new TrustBundles(api, domain), repair);
  const signer = new Signer(api, keyring, settings);
  const queue = new RequestQueue((request, since) => signer.answer(request, since));

  let hasListed = false;
  const requests: InformerHandler<PodCertificateRequest> = {
    onUpdate: (request) => queue.add(request),
    onDelete: ({ metadata }) => queue.remove(metadata.uid),
    onListed(uids) {
      hasListed = true;
      queue.keepOnly(uids);
    },
    onError(error) {
      metrics.watchInterruptions.inc();
      logWatchError("requests", error);
    },
  };

  const port = await serveStatus(flags.host, Number(flags.port), {
    readinessErrors: () => [
      ...keyring.readinessErrors(),
      ...(hasListed ? [] : ["The requests have not been listed yet."]),
    ],
    updateMetrics: () => queue.updateMetrics(),
  });
  log("started", { signerName, authorities: [...authorities.keys()], port });

  await keyring.refresh();
  const running = keyring.run(stopping);
  const query = { fieldSelector: `spec.signerName=${signerName}` };
  await runInformer(api, `${CERTIFICATES}/podcertificaterequests`, query, requests, stopping);
  await Promise.all([queue.stop(), running]);
}

function readSettings(file: string): SignerSettings {
  const settings = JSON.parse(readFileSync(file, "utf8")) as SignerSettings;
  if (settings.format === SETTINGS_FORMAT) return settings;
  throw new Error("The settings are from another release of Plimsoll. Build the signer's image from that release.");
}

function authoritiesOf(settings: SignerSettings, api: ClusterClient, vaultTokens: string): Map<string, Authority> {
  return new Map(
    Object.entries(settings.authorities).map(([name, { secret, vault }]): [string, Authority] => {
      if (vault) return [name, new VaultAuthority(vault, join(vaultTokens, name, "token"))];
      if (secret) return [name, secretAuthority(api, settings.namespace, secret)];
      return [name, generatedAuthority(api, settings.domain, name)];
    }),
  );
}

runService(main);
