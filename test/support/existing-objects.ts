// Before 4.29, the Kubernetes provider takes over an object that already exists, and reports success. Users' providers
// refuse to, so a test in which it happens must fail, whichever provider runs it.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Cluster, Json } from "./cluster";
import { createsObject, duplicateObjects, failOnExistingObjects } from "./duplicate-objects";

/** How the provider refuses, from 4.29. */
const REFUSAL = /^.* already exists(?=\s+The resource already exists in the cluster\.)/gm;

const checks: (() => void)[] = [];

/**
 * Returns a function that throws if a stack under this `LocalStack` home has created an object that existed, or if the
 * output that it is given shows a refusal to. Each object is reported once.
 */
export function watchForExistingObjects(home: string, cluster?: Cluster): (output?: string) => void {
  const reported = new Set<string>();
  function check(output = "") {
    const found = statesIn(home)
      .flatMap((resources) => [...takenOver(resources, cluster), ...renderedTwice(resources)])
      .filter((problem) => !reported.has(problem));
    for (const problem of found) reported.add(problem);
    failOnExistingObjects([...found, ...(output.match(REFUSAL) ?? [])]);
  }
  checks.push(check);
  return check;
}

/** Checks every stack of this test file, since a test may run Pulumi by other means, such as `plimsoll upgrade`. */
export function checkWatchedStacks(): void {
  for (const check of checks) check();
}

/** Reads the backend's files, since `pulumi stack export` after every test would be slow. */
function statesIn(home: string): Json[][] {
  const folder = join(home, "backend/.pulumi/stacks");
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  return names
    .filter((name) => name.endsWith(".json"))
    .map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")).checkpoint.latest?.resources ?? []);
}

/** The engine notes when a resource's creation ended. The last apply before then is the one that should have created it. */
function takenOver(resources: Json[], cluster?: Cluster): string[] {
  // A cluster that has been stopped has taken its log with it.
  const applies = cluster && existsSync(cluster.folder) ? cluster.applies() : [];
  return resources.flatMap(({ urn, type, id, outputs, created }) => {
    if (!createsObject(type) || id === undefined) return [];
    const ending = `/${id.split("/").at(-1)}`;
    const apply = applies.findLast(
      ({ fieldManager, path, time }) =>
        fieldManager === outputs?.__fieldManager && path.endsWith(ending) && time <= Date.parse(created),
    );
    return apply && !apply.created ? `${urn} took over ${apply.path}.` : [];
  });
}

/** A provider that renders writes the second of two objects over the first. */
function renderedTwice(resources: Json[]): string[] {
  const folders = new Map(resources.map(({ urn, id, inputs }) => [`${urn}::${id}`, inputs?.renderYamlToDirectory]));
  return duplicateObjects(
    resources
      .filter(
        ({ custom, external, provider, delete: isReplaced }) =>
          custom && !external && !isReplaced && folders.get(provider),
      )
      .map(({ urn, type, provider, inputs }) => ({
        type,
        label: urn,
        destination: folders.get(provider),
        metadata: inputs?.metadata,
      })),
  );
}
