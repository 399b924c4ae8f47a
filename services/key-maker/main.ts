import { randomBytes } from "node:crypto";
import { parseArgs } from "node:util";
import { GeneratedKey } from "../../lib/contracts/generated-key";
import { connectInCluster } from "../../lib/client/in-cluster";
import { namespacedPath, type ApiObject } from "../../lib/client/api-object";
import { hasStatus } from "../../lib/client/json-endpoint";
import { log } from "../shared/log";
import { runService } from "../shared/run-service";

const FLAGS = {
  "service-account": { type: "string" },
  namespace: { type: "string" },
  name: { type: "string" },
} as const;

// Creates a Secret with a random key, unless it exists.
runService(async () => {
  const { "service-account": folder, namespace, name } = parseArgs({ options: FLAGS }).values;
  if (!folder || !namespace || !name)
    throw new Error("Usage: key-maker.js --service-account=FOLDER --namespace=NAME --name=NAME");
  const api = connectInCluster(folder);

  // The Job's ServiceAccount owns the Secret, so the Secret is deleted with the component.
  const { uid } = (await api.get<ApiObject>(namespacedPath(namespace, `serviceaccounts/${name}`))).metadata;
  try {
    await api.apply(
      namespacedPath(namespace, `secrets/${name}`),
      {
        apiVersion: "v1",
        kind: "Secret",
        metadata: { name, namespace, ownerReferences: [{ apiVersion: "v1", kind: "ServiceAccount", name, uid }] },
        // The API server refuses to replace the key of an immutable Secret.
        immutable: true,
        data: { [GeneratedKey.field]: btoa(randomBytes(GeneratedKey.minLength).toString("hex")) },
      },
      "plimsoll-key-maker",
    );
    log("key-generated", { name });
  } catch (error) {
    if (!hasStatus(error, 422)) throw error;
    log("key-kept", { name });
  }
});
