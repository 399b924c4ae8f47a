import { sign, verify, type KeyObject } from "node:crypto";
import { dsse } from "@sigstore/core";
import { Field } from "../../../lib/util/field";
import { parseJson } from "../../../lib/util/json";
import { keyIdOf } from "./keys";

const PAYLOAD_TYPE = "application/vnd.in-toto+json";

/** Signs a payload, and returns the DSSE envelope as JSON. */
export function signEnvelope(payload: Buffer, key: KeyObject): string {
  const signature = sign("sha256", dsse.preAuthEncoding(PAYLOAD_TYPE, payload), key);
  const signatures = [{ keyid: keyIdOf(key), sig: signature.toString("base64") }];
  return `${JSON.stringify({ payloadType: PAYLOAD_TYPE, payload: payload.toString("base64"), signatures })}\n`;
}

export interface Envelope {
  readonly payload: Buffer;
  readonly keyId: string;
  isSignedBy(key: KeyObject): boolean;
}

/** Returns undefined unless the text is a DSSE envelope of an in-toto statement with one signature. */
export function parseEnvelope(text: string): Envelope | undefined {
  const envelope = Field.root(parseJson(text));
  const [only, second] = envelope.get("signatures").items();
  const [payload, signature] = [envelope.get("payload"), only?.get("sig")].map((field) => decodeBase64(field?.text()));
  const keyId = only?.get("keyid").text();
  if (envelope.get("payloadType").raw !== PAYLOAD_TYPE || second || !payload || !signature || !keyId) return undefined;
  const signed = dsse.preAuthEncoding(PAYLOAD_TYPE, payload);
  return { payload, keyId, isSignedBy: (key) => verify("sha256", signed, key, signature) };
}

/** Accepts only canonical base64. Node.js skips invalid characters, so another tool could decode different bytes. */
function decodeBase64(base64: string | undefined): Buffer | undefined {
  const bytes = Buffer.from(base64 ?? "", "base64");
  return base64 && bytes.toString("base64") === base64 ? bytes : undefined;
}
