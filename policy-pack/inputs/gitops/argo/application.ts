import { isMap } from "../../../../lib/util/field";
import { isFolder } from "../../../../lib/util/paths";
import { listAt, mapAt, textAt } from "../../../../lib/util/raw-values";
import { peekText } from "../../../../lib/util/yaml/peek-file";
import { isChart, isKustomization } from "../../files/sources";
import { isBlank } from "../../rendered";
import type { Deployment } from "../deployment";
import { NotFollowed } from "../not-followed";
import { groupOf, keyOfObject, merged, namesOf, parseValue, withDefaultNamespace } from "../objects";
import type { SourceObject, Values } from "../objects";
import { overlayOf } from "../build";
import { pathIn, requirePathIn } from "../repositories";
import { clusterNameOf, registeredClusters, type RegisteredCluster } from "./clusters";
import { readDirectory } from "./directory";
import { renderHelmSource, type HelmContext } from "./helm";
import { buildKustomizeSource } from "./kustomize";
import { repositoryAt } from "./source";

export interface Application {
  readonly name: string;
  readonly spec: Values;
}

export const followApplication = (deployment: Deployment) => deployApplications(deployment, [deployment]);

/** All sources are rendered at once, and their objects are then added in order. */
export async function deployApplications(deployment: Deployment, applications: readonly Application[]): Promise<void> {
  const results = await Promise.all(applications.map((application) => objectsOf(deployment, application)));
  let registered: RegisteredCluster[] | undefined;
  const clusters = () => (registered ??= registeredClusters(deployment.run.catalog, deployment));
  for (const [index, { name, spec }] of applications.entries())
    deployment.deploy(results[index] ?? [], clusterNameOf(mapAt(spec, "destination"), clusters), name);
}

async function objectsOf(deployment: Deployment, { name, spec }: Application): Promise<SourceObject[]> {
  const listed = listAt(spec, "sources").filter(isMap);
  const sources =
    listed.length > 0 ? listed : [isMap(spec.source) ? spec.source : mapAt(spec, "sourceHydrator", "drySource")];
  const namespace = textAt(spec, "destination", "namespace");
  const parts = sources.map((): readonly SourceObject[] => []);
  await Promise.all(
    sources.map((source, index) =>
      deployment.attempt(async () => {
        // A source with only a `ref` supplies value files to the others.
        if (source.ref && !source.path && !source.chart) return;
        parts[index] = withDefaultNamespace(
          await readSource(deployment, source, { name, namespace, sources }),
          namespace,
        );
      }),
    ),
  );
  // Of two sources that have the same object, Argo CD applies the later.
  const lastPart = new Map(parts.flatMap((objects, index) => objects.map((object) => [identityOf(object), index])));
  const objects = parts.flatMap((part, index) => part.filter((object) => lastPart.get(identityOf(object)) === index));
  const hasNamespace = objects.some(({ value }) => value.kind === "Namespace" && namesOf(value).name === namespace);
  return hasNamespace ? objects : [...managedNamespace(deployment, spec), ...objects];
}

/** A hook that has only `generateName` is like no other object. */
function identityOf(object: SourceObject): unknown {
  return namesOf(object.value).name ? `${groupOf(object.value)}/${keyOfObject(object)}` : object;
}

async function readSource(
  deployment: Deployment,
  written: Values,
  context: HelmContext,
): Promise<readonly SourceObject[]> {
  const url = textAt(written, "repoURL");
  if (!url) throw new NotFollowed("It has no source.", "Give `source` or `sources`, with a `repoURL`.");
  if (written.plugin) throw pluginError();
  if (written.chart || (url.startsWith("oci://") && written.helm))
    return renderHelmSource(deployment, written, context);

  const path = textAt(written, "path");
  const root = deployment.locate(repositoryAt(written), path);
  const location = { root, path, folder: requirePathIn(root, path) };
  if (!isFolder(location.folder))
    throw new NotFollowed("Its path is a file, and Argo CD takes only a folder.", "Correct the path.");
  deployment.enter(location.folder);

  const source = [".argocd-source.yaml", `.argocd-source-${context.name}.yaml`].reduce((all, name) => {
    const file = pathIn(root, path, name);
    return file === undefined ? all : merged(all, overridesIn(file));
  }, written);
  if (source.plugin) throw pluginError();
  const stated = ["helm", "kustomize", "directory"].find((tool) => overlayOf(mapAt(source, tool)));
  const tool =
    stated ?? (isKustomization(location.folder) ? "kustomize" : isChart(location.folder) ? "helm" : "directory");
  if (tool === "helm") return renderHelmSource(deployment, source, context, location);
  if (tool === "kustomize") return buildKustomizeSource(deployment, mapAt(source, "kustomize"), location);
  return readDirectory(deployment, mapAt(source, "directory"), location);
}

function overridesIn(file: string): Values {
  const text = peekText(file);
  const overrides = parseValue(text);
  if (isMap(overrides) || isBlank(text)) return mapAt(overrides);
  throw new NotFollowed("A file that overrides its source is not a YAML map.", `Correct ${file}.`);
}

const pluginError = () => new NotFollowed("Its source is rendered by a plugin, which Plimsoll does not run.");

/** The labels that Argo CD gives a namespace which it creates decide what the pods in it may do. */
function managedNamespace({ object }: Deployment, spec: Values): SourceObject[] {
  const { managedNamespaceMetadata: metadata, syncOptions } = mapAt(spec, "syncPolicy");
  const name = textAt(spec, "destination", "namespace");
  if (!isMap(metadata) || !name || !listAt(syncOptions).includes("CreateNamespace=true")) return [];
  const { file, project, read } = object;
  const position = ["spec", "syncPolicy", "managedNamespaceMetadata"].reduce((at, key) => at?.at(key), object.position);
  const value = { apiVersion: "v1", kind: "Namespace", metadata: { ...metadata, name } };
  return [{ value, position, file, project, read }];
}
