import { readFileSync } from "node:fs";
import { XMLParser } from "fast-xml-parser";
import { sha256 } from "../../evidence/digest";
import type { Plan } from "../../evidence/schema";
import { Field } from "../../kubernetes/field";
import type { Risk } from "../../kubernetes/upgrade-checks";
import { plural } from "../../kubernetes/wording";
import { decodeText } from "../../kubernetes/yaml/decode";
import { CannotRun, messageOf } from "../../policy-pack/cannot-run";
import type { Secrets } from "./secrets";

type Test = Plan["tests"][number];

/** A file of test results, which is copied into the record as it is. */
export function readAttachment(file: string, name: string, secrets: Secrets): Test & { readonly bytes: Buffer } {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw new CannotRun(`Cannot read the test results ${name}: ${messageOf(error)}`);
  }
  const text = decodeText(bytes);
  const key = secrets.keyIn(Buffer.concat([bytes, Buffer.from(text)]));
  const secret =
    key === undefined ? /-----BEGIN [A-Z ]*PRIVATE KEY-----/.test(text) && "a private key" : `the value of ${key}`;
  if (secret)
    throw new CannotRun(
      `${name} holds ${secret}, and nothing can be taken out of the record. Take it out of the file.`,
    );
  return { name, digest: sha256(bytes), results: junitResultsIn(text), bytes };
}

/** Undefined for any other file, and for one that was cut short. The cases are counted, since totals are often missing. */
export function junitResultsIn(text: string): Test["results"] {
  if (!text.trimStart().startsWith("<")) return undefined;
  let root: Field;
  try {
    root = Field.root(new XMLParser({ processEntities: false, isArray: () => true }).parse(text, true));
  } catch {
    return undefined;
  }
  const casesIn = (parent: Field): Field[] => [
    ...parent.get("testcase").items(),
    ...["testsuites", "testsuite"].flatMap((tag) => parent.get(tag).items().flatMap(casesIn)),
  ];
  if (!root.get("testsuites").isPresent && !root.get("testsuite").isPresent) return undefined;
  const results = { passed: 0, failed: 0, skipped: 0 };
  for (const one of casesIn(root)) {
    const has = (tag: string) => one.get(tag).isPresent;
    results[has("failure") || has("error") ? "failed" : has("skipped") ? "skipped" : "passed"]++;
  }
  return results;
}

export function risksInTests(tests: readonly Test[]): Risk[] {
  if (tests.length === 0) return [{ kind: "tests", subject: "tests", detail: "No test results are attached." }];
  return tests.flatMap(({ name, results }): Risk[] => {
    const detail = results?.failed
      ? `${plural(results.failed, "test")} failed.`
      : results?.passed === 0 && "No test passed.";
    return detail ? [{ kind: "tests", subject: name, detail }] : [];
  });
}
