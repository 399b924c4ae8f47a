import { holdsUnknown, type Field } from "../../../lib/util/field";
import { Kind } from "../../../lib/kubernetes/kinds";
import { selectorOf } from "../../../lib/kubernetes/label-selector";
import { isKind, isSystemNamespace, nameOf, namespaceOf, type Manifest } from "../../../lib/kubernetes/manifest";
import { SetMultimap } from "../../../lib/util/multimap";
import { UNKNOWN_ELSEWHERE, type Undetermined, type Outcome, type Problem, type Rule } from "../../engine/rule";

const DIRECTIONS = [
  { type: "Ingress", rules: "ingress", peers: "from" },
  { type: "Egress", rules: "egress", peers: "to" },
] as const;

/** Stands for a policy's namespace while it is unknown, and for the scope of a cluster-wide policy. */
const ANY = "*";
const NOT_KNOWN = "not known";
const BY_PLUGIN = "by plugin";

const PLUGIN_POLICY =
  /^(?:cilium\.io\/Cilium(?:Clusterwide)?|(?:crd\.)?projectcalico\.org\/(?:Global)?|crd\.antrea\.io\/(?:Cluster)?|policy\.networking\.k8s\.io\/\w+)NetworkPolicy$/;

const LEFT_TO_PLUGIN: Undetermined = {
  undetermined: true,
  message:
    "No NetworkPolicy closes the namespace, and the network plugin's own policies, which may, are not evaluated.",
  fix: "Add a default-deny NetworkPolicy as well, or record an exception.",
};

const ALLOWS_ALL: Problem = {
  severity: "practice",
  message: "This rule opens every pod in the namespace to every peer on every port, which undoes any default deny.",
  fix: "Name the peers or the ports, or select fewer pods.",
};

export const networkPolicy: Rule = {
  id: "network-policy",
  docs: {
    summary: "Every namespace that the input creates is closed by default, in both directions.",
    why:
      "A pod that no NetworkPolicy selects can reach, and be reached from, everything. Each Namespace in the input " +
      "needs a policy that selects all its pods for Ingress and one for Egress, and no rule that opens them all " +
      "again. A namespace that the input only uses or patches belongs to another stack, whose policies cannot be " +
      "seen, so it is not judged. Where a Cilium, Calico, Antrea or admin policy may be doing the job, the verdict " +
      "is undetermined. Good practice.",
    fix: "Use `RegulatedNamespace`, or add a NetworkPolicy with `podSelector: {}` and `policyTypes: [Ingress, Egress]`, and another that allows DNS.",
    dora: "Art. 9(4)(b); RTS Art. 13(a) and (e)",
  },
  create(_settings, context) {
    /** For each namespace, the directions that are denied by default, or the reason why that is unknown. */
    const closed = new SetMultimap<string>();
    const ownNamespaces = new Set<string>();

    function decide(namespace: string): Outcome {
      const known = new Set([...closed.get(namespace), ...closed.get(ANY)]);
      const open = DIRECTIONS.filter(({ type }) => !known.has(type)).map(({ type }) => type);
      if (open.length === 0) return undefined;
      if (known.has(NOT_KNOWN)) return UNKNOWN_ELSEWHERE;
      if (known.has(BY_PLUGIN)) return { ...LEFT_TO_PLUGIN, value: open };
      return {
        severity: "practice",
        message: `No NetworkPolicy selects all the namespace's pods for ${open.join(" or ")}, so by default they are open.`,
        fix: `Add a NetworkPolicy with podSelector: {} and policyTypes: [${open.join(", ")}].`,
        value: open,
      };
    }

    const ifOwn = (namespace: string) => () => (ownNamespaces.has(namespace) ? ALLOWS_ALL : undefined);

    function addPolicy(manifest: Manifest): void {
      const spec = manifest.root.get("spec");
      const namespace = namespaceOf(manifest);
      const podSelector = spec.get("podSelector");
      const selectsAll = podSelector.isAbsent || selectorOf(podSelector)?.length === 0;
      const isUnknown = namespace === undefined || podSelector.isUnknown || holdsUnknown(spec.get("policyTypes").raw);
      if (isUnknown) return closed.add(namespace ?? ANY, NOT_KNOWN);
      for (const { type, rules, peers } of selectsAll ? DIRECTIONS : []) {
        if (!typesOf(spec).includes(type)) continue;
        closed.add(namespace, type);
        for (const rule of spec.get(rules).items()) if (opensAll(rule, peers)) context.defer(rule, ifOwn(namespace));
      }
    }

    return {
      concerns: ({ kind }) => kind === "Namespace" || kind.endsWith("NetworkPolicy"),
      object(manifest) {
        const { root, group, kind } = manifest;
        if (isKind(manifest, Kind.NetworkPolicy)) addPolicy(manifest);
        else if (PLUGIN_POLICY.test(`${group}/${kind}`)) {
          closed.add(/Cluster|Global|Admin/.test(kind) ? ANY : (namespaceOf(manifest) ?? ANY), BY_PLUGIN);
        } else if (isKind(manifest, Kind.Namespace) && !root.isPartial) {
          const name = nameOf(manifest);
          if (name === undefined || isSystemNamespace(name)) return;
          ownNamespaces.add(name);
          context.deferToEnd(root.get("metadata", "name"), decide.bind(undefined, name));
        }
      },
    };
  },
};

/** If `policyTypes` is omitted, Kubernetes assumes Ingress, and also Egress if there are egress rules. */
function typesOf(spec: Field): string[] {
  const given = spec.get("policyTypes").texts();
  if (given.length > 0 || spec.isPartial) return given;
  return spec.get("egress").items().length > 0 ? ["Ingress", "Egress"] : ["Ingress"];
}

function opensAll(rule: Field, peersKey: string): boolean {
  const isEmpty = (list: Field) => list.items().length === 0 && !list.isUnknown;
  const peers = rule.get(peersKey);
  const isAnywhere = (block: Field) =>
    /^(?:0\.0\.0\.0|::)\/0$/.test(block.get("cidr").text() ?? "") && isEmpty(block.get("except"));
  return (
    isEmpty(rule.get("ports")) && (isEmpty(peers) || peers.items().some((peer) => isAnywhere(peer.get("ipBlock"))))
  );
}
