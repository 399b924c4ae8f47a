import { Field } from "../../../lib/util/field";
import { decodeText } from "../../../lib/util/yaml/decode";
import { readDocuments } from "../../../lib/util/yaml/documents";
import { CannotRender } from "../renderer-errors";
import { Budget, filesOf, type ChartFiles, type ChartSource } from "./chart-files";

/** A chart in a Helm repository or an OCI registry. `version` may be a range. */
export interface RemoteChart {
  readonly repository: string;
  readonly name: string;
  readonly version?: string;
}

export interface ChartReference extends RemoteChart {
  readonly digest?: string;
  /** The archive's own address, where it is not looked up in the repository's index. */
  readonly archive?: string;
}

export interface Dependency extends RemoteChart {
  readonly alias?: string;
  /** The version in the chart's lock file. */
  readonly locked?: string;
}

/** What Plimsoll needs to know about a chart before Helm renders it. Helm reports any mistake in these files. */
export interface Chart {
  readonly name: string;
  readonly version: string;
  readonly dependencies: readonly Dependency[];
  readonly templates: readonly string[];
  readonly values: string;
  readonly schema: string;
  /** The charts in its charts/ folder. */
  readonly subcharts: readonly Chart[];
}

const NEEDED =
  /^(?:charts\/[^/]+\/)*(?:(?:Chart|requirements)\.(?:yaml|lock)|values\.(?:yaml|schema\.json)|templates(?:\/.*)?|charts(?:\/[^/]+)?)$/;
const MAX_DEPTH = 20;

export function loadChart(source: ChartSource): Chart {
  const budget = new Budget();
  return chartOf(
    filesOf(source, budget, (path) => NEEDED.test(path)),
    budget,
    0,
  );
}

/** Helm would download what such a schema refers to. It can do without, since schemas do not change what is rendered. */
export const refersElsewhere = (schema: string) => /"\$ref"\s*:\s*"[^#]/.test(schema);

export const withSubcharts = (chart: Chart): Chart[] => [chart, ...chart.subcharts.flatMap(withSubcharts)];

function chartOf(files: ChartFiles, budget: Budget, depth: number): Chart {
  if (depth > MAX_DEPTH) throw new CannotRender({ cause: `subcharts are nested past the limit of ${MAX_DEPTH}` });
  const text = (path: string) => decodeText(files.get(path) ?? Buffer.alloc(0));
  const document = (path: string) => {
    const [first] = readDocuments(text(path));
    return Field.root(first && "value" in first ? first.value : undefined);
  };
  const metadata = document("Chart.yaml");
  // A chart of apiVersion v1 lists its dependencies in a file of their own.
  const hasRequirements = files.has("requirements.yaml");
  const listed = (hasRequirements ? document("requirements.yaml") : metadata).get("dependencies");
  const locked = dependenciesIn(document(hasRequirements ? "requirements.lock" : "Chart.lock").get("dependencies"));
  return {
    name: metadata.get("name").scalar() ?? "",
    version: metadata.get("version").scalar() ?? "",
    dependencies: dependenciesIn(listed).map((dependency, index) => ({
      ...dependency,
      locked: [locked[index], ...locked].find((entry) => entry?.name === dependency.name)?.version,
    })),
    templates: [...files.keys()].filter((path) => /^templates\/(?!NOTES\.txt$)/.test(path)).map(text),
    values: text("values.yaml"),
    schema: text("values.schema.json"),
    subcharts: subchartFiles(files, budget).map((own) => chartOf(own, budget, depth + 1)),
  };
}

function dependenciesIn(list: Field): Dependency[] {
  return list.items().map((entry) => ({
    name: entry.get("name").scalar() ?? "",
    repository: entry.get("repository").text() ?? "",
    version: entry.get("version").scalar(),
    alias: entry.get("alias").text(),
  }));
}

function subchartFiles(files: ChartFiles, budget: Budget): ChartFiles[] {
  const archives: ChartFiles[] = [];
  const folders = new Map<string, Map<string, Buffer>>();
  for (const [path, bytes] of files) {
    // Helm skips the entries whose names start with a dot or an underscore.
    const [, name, below] = /^charts\/([^._][^/]*)(?:\/(.+))?$/.exec(path) ?? [];
    if (name === undefined) continue;
    if (below !== undefined) folders.set(name, (folders.get(name) ?? new Map<string, Buffer>()).set(below, bytes));
    else if (name.endsWith(".tgz")) archives.push(filesOf(bytes, budget));
  }
  return [...folders.values(), ...archives];
}
