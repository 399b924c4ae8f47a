import { isMap, textOf } from "../../../../lib/util/field";
import { listAt, mapAt, textAt } from "../../../../lib/util/raw-values";
import type { Deployment } from "../deployment";
import { NotFollowed, OR_EXCEPT } from "../not-followed";
import { merged, parseValue, type Values } from "../objects";
import { deployApplications, type Application } from "./application";
import { parametersOf, typeOfGenerator } from "./generators";
import { rendered } from "./parameters";

/** Whatever its Applications leave unread is reported on the ApplicationSet, since only that is in a file. */
export async function followApplicationSet(deployment: Deployment): Promise<void> {
  const applications: Application[][] = [];
  for (const generator of listAt(deployment.spec, "generators"))
    await deployment.attempt(() => void applications.push(applicationsOf(deployment, generator)));
  if (applications.flat().length + deployment.gaps.length === 0)
    throw new NotFollowed(
      "It generates no Application from what is in the input.",
      "Check its generators' paths and selectors.",
    );
  await deployApplications(deployment, applications.flat());
}

export const selectsClusters = (generators: unknown) => JSON.stringify(generators ?? []).includes('"clusters":');

function applicationsOf(deployment: Deployment, generator: unknown): Application[] {
  const { spec } = deployment;
  const isGoTemplate = spec.goTemplate === true;
  const own = withoutEmpty(mapAt(generator, typeOfGenerator(generator) ?? "", "template"));
  const template = merged(mapAt(spec, "template"), own);
  // Other fields cannot change what is deployed, so a function in them that Plimsoll lacks does no harm.
  const { source, sources, sourceHydrator, destination, syncPolicy } = mapAt(template, "spec");
  const wanted = {
    metadata: { name: textAt(template, "metadata", "name") },
    spec: { source, sources, sourceHydrator, destination, syncPolicy },
  };
  const sets = parametersOf(deployment, generator, isGoTemplate);
  // Other generators' Applications must not stand in for those of clusters that were registered by other means.
  if (sets.length + deployment.gaps.length === 0 && selectsClusters(generator))
    throw new NotFollowed(
      "One of its generators selects none of the clusters whose Secrets are in the input.",
      `Add that cluster's Secret to the input, without credentials, or ${OR_EXCEPT}`,
    );
  return sets.map((parameters) => {
    const patchText = textOf(rendered(textAt(spec, "templatePatch"), parameters, isGoTemplate));
    const patch = parseValue(patchText) ?? (/^[ \t]*[^\s#]/m.test(patchText) ? undefined : {});
    if (!isMap(patch))
      throw new NotFollowed("Its `templatePatch` does not render as a YAML map.", "Correct the patch.");
    const application = merged(rendered(wanted, parameters, isGoTemplate) as Values, patch);
    return { name: textAt(application, "metadata", "name"), spec: mapAt(application, "spec") };
  });
}

/** A generator's template must have certain fields, and an empty one stands for that of the main template. */
function withoutEmpty(map: Values): Values {
  return Object.fromEntries(
    Object.entries(map).flatMap(([key, value]) =>
      value === "" || value === null ? [] : [[key, isMap(value) ? withoutEmpty(value) : value]],
    ),
  );
}
