import type { Field } from "../../../lib/util/field";
import { Kind } from "../../../lib/kubernetes/kinds";
import { LabelIndex } from "../../../lib/kubernetes/label-index";
import { labelsOf, selectorOf, type Labels, type Selector } from "../../../lib/kubernetes/label-selector";
import { isKind, type Manifest } from "../../../lib/kubernetes/manifest";
import { subPathMountsOf, isReservedSigner, projectionsOf } from "../../../lib/kubernetes/signers";
import { readTrustBundle, type BundleError } from "../../../lib/kubernetes/trust-bundle";
import { indexMounts } from "../../../lib/kubernetes/volume-mounts";
import { KnownSigners, showsSigners } from "./shared/known-signers";
import { UNKNOWN_ELSEWHERE, type Undetermined, type Outcome, type Problem, type Rule } from "../../engine/rule";

const WARNING_DAYS = 30;
const DAY_MS = 86_400_000;
const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/g;

const BUNDLE_ERRORS: Readonly<Record<BundleError, readonly [message: string, fix: string]>> = {
  "too-large": ["The bundle is over 1 MiB.", "Split it into several bundles of one signer."],
  empty: ["The bundle holds no certificate in PEM.", "Give the PEM text itself, neither encoded again nor indented."],
  "private-key": ["The bundle holds a private key.", "Take it out, and treat that key as disclosed."],
  "other-block": ["The bundle holds a PEM block that is not a CERTIFICATE.", "Keep only the CA certificates."],
  damaged: ["A certificate in the bundle cannot be read.", "Copy it again, whole and with no PEM headers."],
  "not-a-ca": ["A certificate in the bundle is not a CA's.", "Give the root that issued it."],
  repeated: ["The bundle holds a certificate twice.", "Keep one copy."],
};

const NO_SELECTOR = {
  message: "With a signerName but no labelSelector, no bundle is selected.",
  fix: "Add labelSelector: {} to select all of the signer's bundles.",
};

const NO_MATCH: Problem = {
  severity: "breaking",
  message: "The selector matches none of the signer's bundles, so the pod never starts.",
  fix: "Match the labels of a ClusterTrustBundle, or give labelSelector: {}.",
};

const MAY_MATCH: Undetermined = {
  undetermined: true,
  message: "The selector matches no bundle in the input, and those that the signer publishes itself cannot be seen.",
  fix: "Give labelSelector: {}, which also follows a rotation, or record an exception.",
};

const SUB_PATH_MOUNT: Problem = {
  severity: "breaking",
  message: "A file mounted by subPath is never renewed, so the container misses a new root and keeps a withdrawn one.",
  fix: "Mount the whole volume on a folder of its own.",
};

const NEW_ROOT = "Publish a new root beside it, switch the signer to that, and then retire this one.";

export const trustBundle: Rule = {
  id: "trust-bundle",
  docs: {
    summary: "A trust bundle holds sound, current roots, and the pods that ask for it get it.",
    why:
      "Mandatory: a ClusterTrustBundle that is malformed, misnamed or wholly expired; a `signerName` with no " +
      "`labelSelector`, which selects nothing (good practice if the source is `optional`); a selector that matches " +
      "none of that signer's bundles in the input (undetermined if the signer may publish others); and a `subPath` " +
      `mount, which misses a rotation. A bundle whose last root ends within ${WARNING_DAYS} days is a matter of good ` +
      "practice. Expiry is not reported where another bundle of the same signer lasts longer than that. Signers are " +
      "known as for `pod-certificate`. A bundle that a pod asks for by `name` may be another stack's, and is not looked for.",
    fix: "Use `TrustDomain`, which publishes and rotates bundles. In a pod, give `labelSelector: {}` and mount the volume whole.",
    dora: "Art. 9(4)(d); RTS Art. 7(1) and (5)",
  },
  create(settings, context) {
    const signers = new KnownSigners(settings.signers);
    const bundlesBySigner = new Map<string, LabelIndex<{ readonly labels: Labels }>>();
    const withUnknownLabels = new Set<string>();
    const withLastingRoot = new Set<string>();
    let hasUnknownBundle = false;
    const today = Date.parse(settings.today);

    function addLabels(signer: string, labels: Labels | undefined): void {
      const bundles = bundlesBySigner.get(signer) ?? new LabelIndex();
      bundlesBySigner.set(signer, bundles);
      if (labels) bundles.add({ labels });
      else withUnknownLabels.add(signer);
    }

    function addBundle({ root }: Manifest): void {
      const signerField = root.get("spec", "signerName");
      const signer = signerField.text() ?? "";
      const field = root.get("spec", "trustBundle");
      hasUnknownBundle ||= signerField.isUnknown || field.isUnknown;
      if (signer) addLabels(signer, labelsOf(root.get("metadata")));
      context.report(root.get("metadata", "name"), checkName(root));

      const pem = field.isAbsent ? "" : field.text();
      if (pem === undefined) return;
      const bundle = readTrustBundle(pem);
      // The baseline value holds only the certificates, because the text may also hold a private key.
      const certificates = pem.match(CERTIFICATE)?.map((block) => block.replace(/\s/g, ""));
      if ("fault" in bundle) {
        const [message, fix] = BUNDLE_ERRORS[bundle.fault];
        return context.report(field, {
          severity: "breaking",
          message,
          fix,
          value: { fault: bundle.fault, certificates },
        });
      }
      const daysLeft = (Math.max(...bundle.expiries.map(Number)) - today) / DAY_MS;
      if (signerField.isUnknown) return;
      if (daysLeft <= WARNING_DAYS) context.defer(field, checkExpiry.bind(undefined, signer, daysLeft, certificates));
      else if (signer) withLastingRoot.add(signer);
    }

    function checkExpiry(signer: string, daysLeft: number, value: unknown): Outcome {
      if (withLastingRoot.has(signer)) return undefined;
      if (signer && hasUnknownBundle) return UNKNOWN_ELSEWHERE;
      return daysLeft < 0
        ? { severity: "breaking", message: "Every root in the bundle has expired.", fix: NEW_ROOT, value }
        : {
            severity: "practice",
            message: `The bundle's last root expires within ${WARNING_DAYS} days.`,
            fix: NEW_ROOT,
            value,
          };
    }

    function checkSelector(signer: string, selector: Selector): Outcome {
      const bundles = bundlesBySigner.get(signer);
      if (bundles && (selector.length === 0 || bundles.hasMatch(selector))) return undefined;
      if (hasUnknownBundle || withUnknownLabels.has(signer)) return UNKNOWN_ELSEWHERE;
      // The controller manager publishes the API server's own root.
      if (signers.isRunning(signer) || isReservedSigner(signer)) return selector.length === 0 ? undefined : MAY_MATCH;
      return bundles ? NO_MATCH : signers.check(signer);
    }

    function checkSelection(source: Field): void {
      const signer = source.get("signerName").text();
      if (!signer) return;
      const field = source.get("labelSelector");
      const optional = source.get("optional");
      const isOptional = optional.boolean() ?? optional.isUnknown;
      if (field.isAbsent)
        return context.report(field, { severity: isOptional ? "practice" : "breaking", ...NO_SELECTOR, value: signer });
      const selector = selectorOf(field);
      if (selector && !isOptional) context.defer(source, checkSelector.bind(undefined, signer, selector));
    }

    return {
      concerns: showsSigners,
      object(manifest) {
        signers.add(manifest);
        if (isKind(manifest, Kind.ClusterTrustBundle)) addBundle(manifest);
      },
      pod(pod) {
        const mountsOf = indexMounts(pod);
        for (const { source, volume } of projectionsOf(pod, "clusterTrustBundle")) {
          checkSelection(source);
          const files = [source.get("path").text() ?? []].flat();
          for (const subPath of subPathMountsOf(mountsOf(volume), files)) context.report(subPath, SUB_PATH_MOUNT);
        }
      },
    };
  },
};

function checkName(bundle: Field): Outcome {
  const signer = bundle.get("spec", "signerName");
  const name = bundle.get("metadata", "name").text() ?? bundle.get("metadata", "generateName").text();
  const signerName = signer.isAbsent ? "" : signer.text();
  if (name === undefined || signerName === undefined) return undefined;
  const prefix = signerName && `${signerName.replaceAll("/", ":")}:`;
  if (name.startsWith(prefix) && !name.slice(prefix.length).includes(":")) return undefined;
  return {
    severity: "breaking",
    message: "The name does not fit the bundle's signer, so the API server refuses it.",
    fix: "For the signer example.com/spiffe, name it example.com:spiffe:NAME. With no signer, use no colon.",
    value: { signerName },
  };
}
