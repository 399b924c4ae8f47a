import { holdsUnknown } from "../../../../lib/util/field";
import { Kind } from "../../../../lib/kubernetes/kinds";
import { anyKindOf, isKind, type Manifest } from "../../../../lib/kubernetes/manifest";
import { allows, rulesOf } from "../../../../lib/kubernetes/rbac";
import { isReservedSigner, isSignerName } from "../../../../lib/kubernetes/signers";
import { UNKNOWN_ELSEWHERE, type Undetermined, type Outcome, type Problem } from "../../../engine/rule";

const FIX =
  "Check its spelling. Then create a TrustDomain for it, or, if another stack runs it, list it under `signers` in plimsoll.yaml.";

const NO_SIGNER_IN_INPUT: Undetermined = {
  undetermined: true,
  message: "Nothing in the input shows that this signer exists. If it does not, the pod never starts.",
  fix: FIX,
};

const NOT_LISTED: Problem = {
  severity: "breaking",
  message:
    "This signer is neither in the input nor among the `signers` of plimsoll.yaml. Without it the pod never starts.",
  fix: FIX,
};

const NOT_AMONG_OTHERS: Problem = {
  severity: "practice",
  message: "The input has signers, but none of this name. Without it the pod never starts.",
  fix: FIX,
};

const MALFORMED: Problem = {
  severity: "breaking",
  message: "No signer can have this name, so the API server refuses the pod.",
  fix: "Give a lowercase domain, a slash and a name, such as example.com/spiffe.",
};

export const showsSigners = anyKindOf(Kind.ClusterTrustBundle, Kind.ClusterRole);

/** Kubernetes has no object for a signer. This infers signers from ClusterRoles, trust bundles and plimsoll.yaml. */
export class KnownSigners {
  /** Names, `domain/*`, or `*`. */
  private readonly ofRoles = new Set<string>();
  private readonly ofBundles = new Set<string>();
  private someUnknown = false;
  private hasUnreserved = false;

  constructor(private readonly listed: readonly string[]) {}

  add(manifest: Manifest): void {
    if (isKind(manifest, Kind.ClusterTrustBundle)) {
      const signer = manifest.root.get("spec", "signerName");
      this.someUnknown ||= signer.isUnknown;
      if (typeof signer.raw === "string" && signer.raw !== "") this.addTo(this.ofBundles, signer.raw);
    } else if (isKind(manifest, Kind.ClusterRole)) this.addRole(manifest);
  }

  /** Whether a program acts for the signer, which may then publish bundles that are not in the input. */
  isRunning(name: string): boolean {
    const patterns = [name, `${name.split("/")[0] ?? ""}/*`, "*"];
    return this.listed.includes(name) || patterns.some((pattern) => this.ofRoles.has(pattern));
  }

  /** The outcome for a pod that names this signer. Call it after all objects are added. */
  check(name: string): Outcome {
    if (!isSignerName(name)) return MALFORMED;
    if (this.isRunning(name) || this.ofBundles.has(name)) return undefined;
    if (this.someUnknown) return UNKNOWN_ELSEWHERE;
    if (this.listed.length > 0) return NOT_LISTED;
    return this.hasUnreserved ? NOT_AMONG_OTHERS : NO_SIGNER_IN_INPUT;
  }

  private addTo(names: Set<string>, name: string): void {
    names.add(name);
    this.hasUnreserved ||= !isReservedSigner(name);
  }

  private addRole(role: Manifest): void {
    const rules = role.root.get("rules").raw;
    // Most roles do not concern signers, so unknown values in them are ignored.
    const mentionsSigners = Array.isArray(rules) && JSON.stringify(rules).includes('"signers"');
    if (!mentionsSigners) return;
    this.someUnknown ||= holdsUnknown(rules);
    for (const rule of rulesOf(role)) {
      // A role with a wildcard resource belongs to an administrator, and does not show that a signer runs.
      if (!rule.resources.includes("signers") || !allows(rule, ["sign", "attest"], "certificates.k8s.io", "signers"))
        continue;
      for (const name of rule.names.length > 0 ? rule.names : ["*"]) this.addTo(this.ofRoles, name);
    }
  }
}
