import type { Manifest } from "../../../../lib/kubernetes/manifest";
import { schemasOf } from "../../../../lib/kubernetes/schemas/built-in";
import { invalid, type Fault } from "../../../../lib/kubernetes/schemas/fault";
import { metadataFaults } from "../../../../lib/kubernetes/schemas/structure";
import { unknownTypeFault } from "../../../../lib/kubernetes/schemas/unknown-type";
import { isMap, valueAt, type Field } from "../../../../lib/util/field";
import { restore, store } from "../../../../lib/util/stored-value";
import type { Origin, Outcome, RuleContext, Undetermined } from "../../../engine/rule";
import { placeOf, type Candidates, type CustomDefinitions, type Place } from "../shared/custom-definitions";
import { circumstancesOf, findingsOf, type Circumstances } from "./findings";
import type { Server } from "./server";

type Findings = (readonly [Field, Outcome])[];

/** What is kept about an object until every definition has been read. */
interface Pending extends Pick<Manifest, "apiVersion" | "group" | "kind"> {
  readonly place: Place;
  readonly circumstances: Circumstances;
}

/** These have a namespace, but are files for other programs, or follow the rules of another API server. */
const OWN_METADATA = /(?:^|\.)(?:backstage\.io|openshift\.io|config\.k8s\.io|kpt\.dev|kuttl\.dev|kyverno\.io)$/;

const TOO_COSTLY: Undetermined = {
  undetermined: true,
  message: "Checking the object against its CustomResourceDefinition takes too much work.",
  fix: "Check it with `kubectl apply --dry-run=server`, then record an exception.",
};

const FOREIGN = "This is by the definition in another overlay or cluster.";

/** Checks the objects whose type is not built in. */
export class CustomResources {
  private readonly typeFaults = new Map<string, Fault | undefined>();

  constructor(
    private readonly server: Server,
    private readonly definitions: CustomDefinitions,
    private readonly context: RuleContext,
  ) {}

  check(manifest: Manifest, origin: Origin): void {
    const { root, apiVersion, group, kind } = manifest;
    const pending = {
      apiVersion,
      group,
      kind,
      place: placeOf(origin),
      circumstances: circumstancesOf(manifest, origin),
    };
    // A further definition can only accept more, so an object that passes now need not be kept.
    const candidates = this.candidatesFor(pending);
    if (candidates.areOwn && this.findings(root, pending, candidates).length === 0) return;
    // Asking for a line replaces the parser's events, which the position would keep in memory, with a compact outline.
    // eslint-disable-next-line @typescript-eslint/no-unused-expressions
    root.line;
    this.context.deferFindings(this.findLater.bind(this, root.withValue(undefined), store(root.raw), pending));
  }

  private candidatesFor({ kind, group, place }: Pending): Candidates {
    return this.definitions.candidatesFor(`${kind}.${group}`, place);
  }

  private findLater(emptyRoot: Field, text: string, pending: Pending): Findings {
    return this.findings(emptyRoot.withValue(restore(text)), pending, this.candidatesFor(pending));
  }

  private findings(root: Field, pending: Pending, { definitions, areForeign }: Candidates): Findings {
    const { apiVersion, circumstances } = pending;
    const object = root.raw as Record<string, unknown>;
    if (definitions.length === 0) return findingsOf(root, this.faultsWithoutDefinition(object, pending), circumstances);

    const ofMetadata = this.metadataFaults(object, pending);
    const withFaults = (faults: readonly Fault[]): Findings =>
      findingsOf(root, [...ofMetadata, ...faults], circumstances).map(([field, problem]) => [
        field,
        areForeign && problem.severity === "breaking" && !field.path.startsWith("metadata")
          ? { ...problem, severity: "practice", message: `${problem.message} ${FOREIGN}` }
          : problem,
      ]);
    if (definitions.some(({ served }) => !served)) return withFaults([]);
    const versions = new Set(definitions.flatMap(({ served }) => served?.get(apiVersion) ?? []));
    if (versions.size === 0)
      return withFaults([notServed(definitions.flatMap(({ served }) => [...(served?.keys() ?? [])]))]);

    const results = [...versions].map((version): Findings => {
      const faults = version.load().faultsOf(object, this.server.minor);
      return faults ? withFaults(faults) : [[root, TOO_COSTLY]];
    });
    // The text breaks a tie, so that the order of the input does not.
    const textOf = (findings: Findings) => JSON.stringify(findings.map(([{ path }, outcome]) => [path, outcome]));
    return results.sort((a, b) => a.length - b.length || (textOf(a) < textOf(b) ? -1 : 1))[0] ?? [];
  }

  private faultsWithoutDefinition(object: Record<string, unknown>, pending: Pending): Fault[] {
    const { apiVersion, group, kind, place } = pending;
    // Some programs number the format of their own files as v1.
    if (place.isLive || (apiVersion === "v1" && !isMap(object.metadata))) return [];
    const type = `${apiVersion} ${kind}`;
    if (!this.typeFaults.has(type)) this.typeFaults.set(type, unknownTypeFault(apiVersion, kind, this.server.minor));
    const fault = this.typeFaults.get(type);
    if (fault) return [fault];
    // Many programs read files that look like objects. A namespace shows that this one is meant for a cluster.
    const isForCluster = group.includes(".") && typeof valueAt(object, ["metadata", "namespace"]) === "string";
    return isForCluster && !OWN_METADATA.test(group) ? this.metadataFaults(object, pending) : [];
  }

  private metadataFaults(object: Record<string, unknown>, { apiVersion, group, kind }: Pending): Fault[] {
    const faults = metadataFaults(object, schemasOf(this.server.minor));
    return this.server.validate(object, { group, version: apiVersion.slice(group.length + 1), kind }, faults) ?? [];
  }
}

function notServed(served: readonly string[]): Fault {
  const others = [...new Set(served.flatMap((one) => /(?<=\/)v\d+(?:(?:alpha|beta)\d+)?$/.exec(one) ?? []))]
    .sort()
    .join(" or ");
  return invalid(
    ["apiVersion"],
    "The CustomResourceDefinition of this kind does not serve this version.",
    others === "" ? "Use a version that it serves." : `Use ${others}. Fields may differ between versions.`,
  );
}
