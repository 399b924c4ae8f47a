// ConfigMaps and Secrets.
import { isMap } from "../../../util/field";
import { parseJson } from "../../../util/json";
import { dataKey } from "../checks/formats";
import { bytesIn } from "../checks/metadata";
import { fields, mapOf } from "../checks/structure";
import type { Relation, Validation } from "../checks/validation";
import { child, isAbsent, isEmpty, type Values } from "../checks/values";

const MAX_BYTES = 2 ** 20;

const keys = mapOf(dataKey);

function checkSize(bytes: number, key: string, run: Validation): void {
  if (bytes > MAX_BYTES) run.fail([key], "The data is larger than 1 MiB in all.", "Split it, or put it in a volume.");
}

export const configMap = fields({ data: keys, binaryData: keys }, ({ data, binaryData }, run) => {
  checkSize(bytesIn(data) + bytesIn(binaryData, "base64"), data ? "data" : "binaryData", run);
  if (!isMap(binaryData)) return;
  for (const key in binaryData) {
    if (typeof binaryData[key] === "string" && typeof child(data, key) === "string")
      run.fail(["binaryData", key], "This key is also in data.", "Keep one of the two.");
  }
});

/** For each type of Secret, the keys that it needs. Of those in one inner list, one is enough. */
const REQUIRED_KEYS = new Map<unknown, readonly (readonly string[])[]>([
  ["kubernetes.io/tls", [["tls.crt"], ["tls.key"]]],
  ["kubernetes.io/basic-auth", [["username", "password"]]],
  ["kubernetes.io/ssh-auth", [["ssh-privatekey"]]],
  ["kubernetes.io/dockerconfigjson", [[".dockerconfigjson"]]],
  ["kubernetes.io/dockercfg", [[".dockercfg"]]],
]);

const ACCOUNT_ANNOTATION = "kubernetes.io/service-account.name";

const fitsType: Relation = (secret, run) => {
  const { type, data, stringData, metadata } = secret;
  if (
    type === "kubernetes.io/service-account-token" &&
    isEmpty(child(child(metadata, "annotations"), ACCOUNT_ANNOTATION))
  ) {
    const message = "A token's Secret must name its service account.";
    run.fail(["metadata", "annotations", ACCOUNT_ANNOTATION], message, "Add this annotation.");
  }
  for (const choices of REQUIRED_KEYS.get(type) ?? []) {
    // The API server reads a null value as an empty one, which most types allow.
    if (choices.every((key) => child(data, key) === undefined && child(stringData, key) === undefined))
      run.fail(
        ["data", ...choices.slice(0, 1)],
        "A Secret of this type needs this key.",
        `Add ${choices.join(" or ")}.`,
      );
    else if (choices[0]?.startsWith(".docker")) checkJson(secret, choices[0], run);
  }
};

/** A value in stringData replaces that in data. */
function checkJson(secret: Values, key: string, run: Validation): void {
  const field = isAbsent(child(secret.stringData, key)) ? "data" : "stringData";
  const value = child(secret[field], key);
  if (typeof value !== "string") return;
  if (!isJsonMap(field === "data" ? Buffer.from(value, "base64").toString() : value))
    run.fail([field, key], "This does not hold a JSON object.", "Make it with kubectl create secret docker-registry.");
}

function isJsonMap(text: string): boolean {
  const value = parseJson(text);
  return value === null || isMap(value);
}

export const secret = fields({ data: keys, stringData: keys }, fitsType, ({ data, stringData }, run) => {
  const kept =
    isMap(data) && isMap(stringData) ? Object.entries(data).filter(([key]) => !(key in stringData)) : undefined;
  checkSize(
    bytesIn(kept ? Object.fromEntries(kept) : data, "base64") + bytesIn(stringData),
    data ? "data" : "stringData",
    run,
  );
});
