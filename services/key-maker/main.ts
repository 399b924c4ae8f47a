import { randomBytes } from "node:crypto";
import { parseArgs } from "node:util";
import { GeneratedKey } from "../../kubernetes/generated-key";
import { ApiClient } from "../shared/api-client";
import type { ApiObject } from "../shared/api-object";
import { hasStatus } from "../shared/json-endpoint";
import { log } from "../shared/log";
import { runService } from "../shared/run-service";

const FLAGS = {
  "service-account": { type: "string" },
  namespace: { type: "string" },
  name: { type: "string" },
} as const;

// Makes a Secret with a random key, unless it is there.
runService(async () => {
  const { "service-account": folder, namespace, name } = parseArgs({ options: FLAGS }).values;
  if (!folder || !namespace || !name)
    throw new Error("Usage: key-maker.js --service-account=FOLDER --namespace=NAME --name=NAME");
  const api = new ApiClient(folder);
  const inNamespace = `/api/v1/namespaces/${namespace}`;

  // The Job's ServiceAccount has the same name. As its owner, it takes the Secret with it when the component goes.
  const { uid } = (await api.get<ApiObject>(`${inNamespace}/serviceaccounts/${name}`)).metadata;
  try {
    await api.apply(
      `${inNamespace}/secrets/${name}`,
      {
        apiVersion: "v1",
        kind: "Secret",
        metadata: { name, namespace, ownerReferences: [{ apiVersion: "v1", kind: "ServiceAccount", name, uid }] },
        // The API server then refuses every key but the first.
        immutable: true,
        data: { [GeneratedKey.field]: btoa(randomBytes(GeneratedKey.leastLength).toString("hex")) },
      },
      "plimsoll-key-maker",
    );
    log("key-generated", { name });
  } catch (error) {
    if (!hasStatus(error, 422)) throw error;
    log("key-kept", { name });
  }
});
