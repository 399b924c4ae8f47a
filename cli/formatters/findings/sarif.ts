import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { printableJson } from "../../../lib/util/printable";
import { SECRET } from "../../../policy-pack/crossguard/redaction";
import {
  blocks,
  describeCoverage,
  describeException,
  describeUnusedException,
  pulumiNameOf,
  type Finding,
} from "../../../policy-pack/engine/finding";
import { DOCUMENTED } from "../../../policy-pack/rules";
import { sha256 } from "../../../lib/util/sha256";
import { VERSION } from "../../../lib/util/package";
import { jsonList } from "./json";
import { describeObject } from "../../../operations/check/report";
import { STANDARD_INPUT } from "../../../policy-pack/inputs/files/read";
import { describeClusters, describeOutcome, type Format } from "./common";

const RULE_INDEX = new Map(DOCUMENTED.map(({ id }, index) => [id, index]));

export const formatSarif: Format = function* (report) {
  const { target, profile, sources, summary, findings, exceptions, errors, customKinds, ignored } = report;
  const { addOns, unrecognisedImages, auditLogs } = report;
  const tool = { driver: { name: "Plimsoll", version: VERSION, rules: DOCUMENTED.map(ruleOf) } };
  const invocation = {
    executionSuccessful: errors.length === 0,
    toolExecutionNotifications: errors.map((error) => ({
      level: "error",
      message: { text: error.message },
      locations: [locationOf(error)],
    })),
    toolConfigurationNotifications: exceptions
      .flatMap((use) => describeUnusedException(use) ?? [])
      .map((text) => ({ level: "warning", message: { text } })),
  };
  const coverage = `${describeOutcome(report)} ${describeCoverage(summary)}.`;

  yield '{"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [{\n';
  yield `  "tool": ${printableJson(tool)},\n  "results": `;
  yield* jsonList(findings, resultOf);
  yield `,\n  "invocations": [${printableJson(invocation)}],\n`;
  yield `  "properties": ${printableJson({ target, profile, sources, exceptions, coverage, customKinds, ignored, addOns, unrecognisedImages, auditLogs, summary })}\n}]}\n`;
};

function ruleOf({ id, docs }: (typeof DOCUMENTED)[number]) {
  return {
    id,
    shortDescription: { text: docs.summary },
    fullDescription: { text: docs.why },
    help: { text: docs.fix, markdown: `${docs.why}\n\n**Fix:** ${docs.fix}` },
    properties: { dora: docs.dora },
  };
}

function resultOf(finding: Finding) {
  const { rule, verdict, level, kind, namespace, name, path, file, cluster, message, fix, exception } = finding;
  // If an object's name is secret, only its Pulumi name distinguishes it from others.
  const alias = name === SECRET || namespace === SECRET ? [`(${pulumiNameOf(finding.urn ?? "")})`] : [];
  const object = [describeObject(finding), ...alias, describeClusters(cluster ? [cluster] : [])].join(" ").trim();
  const location = [object, path].filter(Boolean).join(" ");
  const identity = JSON.stringify([rule, file, kind, namespace, name, path, ...alias]);
  return {
    ruleId: rule,
    ruleIndex: RULE_INDEX.get(rule),
    level: blocks(finding) ? "error" : verdict === "fail" ? "warning" : "note",
    // SARIF reads braces as placeholders unless they are doubled.
    message: { text: `${location && `${location}: `}${message} Fix: ${fix}`.replace(/[{}]/g, "$&$&") },
    locations: [
      {
        ...locationOf(finding),
        ...(location && { logicalLocations: [{ fullyQualifiedName: location, kind: "resource" }] }),
      },
    ],
    // The fingerprint omits the line, so that an alert survives an edit above it.
    partialFingerprints: { "plimsoll/v1": sha256(identity).slice(0, 32) },
    ...(verdict === "excepted" && {
      suppressions: [
        exception ? { kind: "external", justification: describeException(exception) } : { kind: "inSource" },
      ],
    }),
    properties: { verdict, level, cluster },
  };
}

function locationOf({ file, line }: { readonly file?: string; readonly line?: number }) {
  if (file === undefined) return {};
  return {
    physicalLocation: {
      artifactLocation: { uri: uriOf(file) },
      ...(line !== undefined && { region: { startLine: line } }),
    },
  };
}

/** Code scanning matches files by their path from the working folder. */
function uriOf(file: string): string {
  if (file === STANDARD_INPUT) return "stdin";
  const path = relative(process.cwd(), file);
  const isOutside = isAbsolute(path) || path.split(sep)[0] === "..";
  return isOutside ? pathToFileURL(file).href : path.split(sep).map(encodeURIComponent).join("/") || ".";
}
