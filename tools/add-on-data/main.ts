// Usage: ts-node tools/add-on-data/main.ts CHECKOUT, where CHECKOUT is a clone of endoflife-date/endoflife.date.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CORE_SCHEMA, load } from "js-yaml";
import type { ReleaseTable } from "../../lib/kubernetes/add-ons/definition";
import { checkout } from "../checkout";

/** These add-ons have the same name there, and the same version numbers. */
const PRODUCTS = [
  ...["argo-cd", "calico", "cert-manager", "cilium", "contour", "flux", "gatekeeper", "istio"],
  ...["karpenter", "keda", "kuma", "kyverno", "longhorn", "metallb", "traefik"],
];

interface Release {
  readonly releaseCycle: string;
  readonly eol: string | boolean;
  readonly supportedKubernetesVersions?: string;
  readonly supportedK8sVersions?: string;
}

const [clone] = process.argv.slice(2);
if (clone === undefined) throw new Error("Give the folder of a clone of endoflife-date/endoflife.date.");
const git = (...args: string[]) => execFileSync("git", ["-C", clone, ...args], { encoding: "utf8" }).trim();
const date = git("log", "-1", "--format=%cs");

function tableOf(product: string): ReleaseTable {
  const [, frontMatter = ""] = git("show", `HEAD:products/${product}.md`).split(/^---$/m);
  const { releases } = load(frontMatter, { schema: CORE_SCHEMA }) as { releases: Release[] };
  const ranges = releases.flatMap(({ releaseCycle, supportedKubernetesVersions, supportedK8sVersions }) => {
    // An open range, such as 1.17+, does not say what was tested.
    const range = /^(1\.\d+) - (1\.\d+)$/.exec(supportedKubernetesVersions ?? supportedK8sVersions ?? "");
    return range ? [[releaseCycle, range.slice(1).join("-")] as const] : [];
  });
  return {
    source: `https://endoflife.date/${product}`,
    date,
    tested: Object.fromEntries(ranges),
    endOfLife: Object.fromEntries(releases.flatMap(({ releaseCycle, eol }) => (eol ? [[releaseCycle, eol]] : []))),
  };
}

const lines = PRODUCTS.map((product) => `  "${product}": ${JSON.stringify([tableOf(product)])}`);
writeFileSync(join(checkout, "lib/kubernetes/add-ons/lifetimes.generated.json"), `{\n${lines.join(",\n")}\n}\n`);
