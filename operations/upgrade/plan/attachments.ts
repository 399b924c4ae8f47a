import { readFileSync } from "node:fs";
import { sha256 } from "../../../lib/util/sha256";
import type { Plan } from "../../evidence/record/schema";
import type { Risk } from "../../../lib/contracts/upgrade-checks";
import { plural } from "../../../lib/util/wording";
import { decodeText } from "../../../lib/util/yaml/decode";
import { UsageError, messageOf } from "../../../lib/util/errors";
import { readJunit } from "./junit";
import type { Secrets } from "../stack/secrets";

type Test = Plan["tests"][number] & {
  /** The reason that the results cannot be trusted. */
  readonly fault?: string;
};

/** Reads a file of test results, which is copied into the record unchanged. Throws if it holds a secret. */
export function readAttachment(file: string, name: string, secrets: Secrets): Test & { readonly bytes: Buffer } {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw new UsageError(`Cannot read the test results ${name}: ${messageOf(error)}`);
  }
  const text = decodeText(bytes);
  // In UTF-16 without a byte order mark, as in a log that PowerShell appended to, a NUL follows each ASCII character.
  const searched = text.replaceAll("\0", "");
  const key = secrets.keyIn(Buffer.concat([bytes, Buffer.from(searched)]));
  const secret =
    key === undefined ? /-----BEGIN [A-Z ]*PRIVATE KEY-----/.test(searched) && "a private key" : `the value of ${key}`;
  if (secret)
    throw new UsageError(
      `${name} holds ${secret}, and nothing can be taken out of the record. Take it out of the file.`,
    );
  const read = readJunit(name, text);
  return { name, digest: sha256(bytes), bytes, ...(typeof read === "string" ? { fault: read } : { results: read }) };
}

export function risksInTests(tests: readonly Test[]): Risk[] {
  if (tests.length === 0) return [{ kind: "tests", subject: "tests", detail: "No test results are attached." }];
  return tests.flatMap(({ name: subject, results, fault }): Risk | [] => {
    if (fault !== undefined) return { kind: "tests", subject, detail: `${fault} None of its tests count.` };
    if (!results)
      return { kind: "not-inspected", subject, detail: "It is not JUnit XML, so its results were not read." };
    if (results.failed > 0) return { kind: "tests", subject, detail: `${plural(results.failed, "test")} failed.` };
    return results.passed === 0 ? { kind: "tests", subject, detail: "No test passed." } : [];
  });
}
