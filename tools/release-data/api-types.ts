import { existsSync, readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Minor } from "../../lib/kubernetes/version";
import { readGoCode } from "./go-modules";

/** What a Go type declares about its own life. Upstream may stop serving an alpha version sooner than it says. */
export interface DeclaredLifecycle {
  introduced?: Minor;
  deprecated?: Minor;
  removed?: Minor;
  replacementGroup?: string;
}

/** Every kind that a module defines a client for, by "apiVersion Kind". */
export function readApiTypes(moduleFolder: string): Map<string, DeclaredLifecycle> {
  const packages = readdirSync(moduleFolder, { recursive: true, encoding: "utf8" })
    .filter((path) => /^(?:pkg\/apis\/)?\w+\/v\d\w*\/register\.go$/.test(path.replaceAll("\\", "/")))
    .map((path) => join(moduleFolder, dirname(path)));
  return new Map(packages.flatMap(readPackage));
}

function readPackage(folder: string): [string, DeclaredLifecycle][] {
  const register = readGoCode(join(folder, "register.go"));
  const group = /GroupName = "(.*)"/.exec(register)?.[1];
  const version = /Version: "(\w+)"/.exec(register)?.[1];
  if (group === undefined || version === undefined) throw new Error(`Found no API group and version in ${folder}.`);

  const lifecycleFile = join(folder, "zz_generated.prerelease-lifecycle.go");
  const lifecycleCode = existsSync(lifecycleFile) ? readGoCode(lifecycleFile) : "";
  return resourceTypes(folder)
    .filter(({ kind }) => register.includes(`&${kind}{}`))
    .map(({ kind, comments }) => [
      `${group && `${group}/`}${version} ${kind}`,
      declaredLifecycle(kind, lifecycleCode, comments),
    ]);
}

/** Types with a client and verbs are resources. The rest are lists, webhook payloads or bodies of subresources. */
function resourceTypes(folder: string): { kind: string; comments: string }[] {
  return readdirSync(folder)
    .filter((name) => /^types.*\.go$/.test(name))
    .flatMap((name) => [
      ...readFileSync(join(folder, name), "utf8").matchAll(/^\/\/ \+genclient$([^]*?)^type (\w+) struct/gm),
    ])
    .map(([, comments = "", kind = ""]) => ({ kind, comments }))
    .filter(({ comments }) => !comments.includes("+genclient:noVerbs"));
}

function declaredLifecycle(kind: string, code: string, comments: string): DeclaredLifecycle {
  const returned = (method: string, value: string) =>
    new RegExp(`\\(in \\*${kind}\\) APILifecycle${method}\\(.*\\s+return ${value}`).exec(code)?.[1];
  const minor = (text: string | undefined) => (text === undefined ? undefined : Number(text));
  // A stable kind is never removed, and declares its deprecation only in its comment.
  const deprecatedInComment = /Deprecated: This API is deprecated in v1\.(\d+)/.exec(comments)?.[1];
  return {
    introduced: minor(returned("Introduced", "1, (\\d+)")),
    deprecated: minor(returned("Deprecated", "1, (\\d+)") ?? deprecatedInComment),
    removed: minor(returned("Removed", "1, (\\d+)")),
    replacementGroup: returned("Replacement", '.*Group: "([^"]*)"'),
  };
}
