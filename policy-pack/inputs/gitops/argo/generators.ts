import { matches, selectorOf } from "../../../../lib/kubernetes/label-selector";
import { Field, isMap, textOf } from "../../../../lib/util/field";
import { listAt, mapAt, textAt } from "../../../../lib/util/raw-values";
import type { Deployment } from "../deployment";
import { FollowLimit, NotFollowed, OR_EXCEPT, pastLimit } from "../not-followed";
import { merged, parseValue, type Values } from "../objects";
import { IN_CLUSTER, isInCluster, registeredClusters } from "./clusters";
import { gitParameters } from "./git-generator";
import { normalized } from "./go-functions";
import { flattened, rendered } from "./parameters";

type Generate = (deployment: Deployment, spec: Values, isGoTemplate: boolean) => Values[];

const GENERATORS: Readonly<Record<string, Generate>> = {
  list: listParameters,
  git: gitParameters,
  clusters: clusterParameters,
  matrix: matrixParameters,
  merge: mergeParameters,
};

export const typeOfGenerator = (generator: unknown) =>
  Object.keys(GENERATORS).find((type) => isMap(generator) && isMap(generator[type]));

/** One set of parameters for each Application. They are nested for Go templates, and flat for the older syntax. */
export function parametersOf(
  deployment: Deployment,
  generator: unknown,
  isGoTemplate: boolean,
  outer?: Values,
): Values[] {
  deployment.countSource();
  const type = typeOfGenerator(generator);
  if (type === undefined)
    throw new NotFollowed(
      "One of its generators asks another system, such as a Git server or a plugin, so its Applications are not known.",
    );
  // In a matrix, the second generator may use the parameters of the first.
  const { values = {}, ...written } = mapAt(generator, type);
  const spec = outer ? (rendered({ ...written, template: undefined }, outer, isGoTemplate) as Values) : written;
  const selector = selectorOf(Field.root(generator).get("selector")) ?? [];
  return (GENERATORS[type]?.(deployment, spec, isGoTemplate) ?? [])
    .map((parameters) => {
      const extra = { values: rendered(values, { ...outer, ...parameters }, isGoTemplate) };
      if (Object.keys(mapAt(extra, "values")).length === 0) return parameters;
      return merged(parameters, isGoTemplate ? extra : flattened(extra));
    })
    .filter((parameters) => selector.length === 0 || matches(selector, flattened(parameters)));
}

function listParameters(_deployment: Deployment, spec: Values, isGoTemplate: boolean): Values[] {
  const elements = [listAt(spec, "elements"), parseValue(textAt(spec, "elementsYaml"))].flat().filter(isMap);
  return isGoTemplate ? elements : elements.map((element) => flattened(element));
}

function clusterParameters(deployment: Deployment, spec: Values, isGoTemplate: boolean): Values[] {
  const registered = registeredClusters(deployment.run.catalog, deployment);
  if (registered.length === 0) {
    deployment.gaps.push({
      reason: "It deploys to the clusters that are registered with Argo CD, and their Secrets are not in the input.",
      fix: `Add those Secrets to the input, with their labels, \`name\` and \`server\` and without credentials, or ${OR_EXCEPT}`,
    });
  }
  const selector = selectorOf(Field.root(spec).get("selector")) ?? [];
  // Argo CD's own cluster needs no Secret, and then has no labels to select.
  const isImplied = selector.length === 0 && !registered.some(({ server }) => isInCluster(server));
  const clusters = [
    ...registered.filter(({ metadata }) => matches(selector, metadata.labels)),
    ...(isImplied ? [{ ...IN_CLUSTER, project: "" }] : []),
  ].map((cluster) => ({ ...cluster, nameNormalized: normalized(cluster.name) }));
  if (spec.flatList === true) return [{ clusters }];
  return isGoTemplate ? clusters : clusters.map((cluster) => flattened(cluster));
}

function matrixParameters(deployment: Deployment, spec: Values, isGoTemplate: boolean): Values[] {
  const [first, second, third] = listAt(spec, "generators");
  if (!second || third) throw new NotFollowed("Its matrix does not have exactly two generators.", "Give it two.");
  let count = 0;
  return parametersOf(deployment, first, isGoTemplate).flatMap((outer) => {
    const inner = parametersOf(deployment, second, isGoTemplate, outer);
    if ((count += inner.length + 1) > FollowLimit.sources) throw pastLimit("sources", FollowLimit.sources);
    return inner.map((parameters) => merged(parameters, outer));
  });
}

function mergeParameters(deployment: Deployment, spec: Values, isGoTemplate: boolean): Values[] {
  const keyOf = (parameters: Values) => {
    const flat = flattened(parameters);
    return JSON.stringify(listAt(spec, "mergeKeys").map((key) => flat[textOf(key)]));
  };
  const [base = [], ...overrides] = listAt(spec, "generators").map((one) =>
    parametersOf(deployment, one, isGoTemplate),
  );
  const byKey = overrides.map((sets) => new Map(sets.map((parameters) => [keyOf(parameters), parameters])));
  return base.map((parameters) =>
    byKey.reduce((all, sets) => merged(all, sets.get(keyOf(parameters)) ?? {}), parameters),
  );
}
