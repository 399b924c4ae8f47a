import type { Field } from "../../../lib/util/field";
import { subPathMountsOf, isReservedSigner, projectionsOf } from "../../../lib/kubernetes/signers";
import { indexMounts } from "../../../lib/kubernetes/volume-mounts";
import { pick } from "../../engine/finding-value";
import { KnownSigners, showsSigners } from "./shared/known-signers";
import type { Problem, RuleContext, Rule } from "../../engine/rule";

const KEY_TYPES = ["RSA3072", "RSA4096", "ECDSAP256", "ECDSAP384", "ECDSAP521", "ED25519"];
const FILES = ["credentialBundlePath", "keyPath", "certificateChainPath"];
const LIFETIME_SECONDS = { shortest: 3600, longest: 91 * 86_400 };

const RESERVED: Problem = {
  severity: "breaking",
  message: "Kubernetes has no signer of its own for pod certificates, so the pod never starts.",
  fix: "Create a TrustDomain, and give its signerName.",
};

const SUB_PATH_MOUNT: Problem = {
  severity: "breaking",
  message:
    "A file mounted by subPath is never renewed, so the container keeps its first certificate until that expires.",
  fix: "Mount the whole volume on a folder of its own.",
};

const refused = (fault: string, fix: string): Problem => ({
  severity: "breaking",
  message: `${fault}, so the API server refuses the pod.`,
  fix,
});

export const podCertificate: Rule = {
  id: "pod-certificate",
  docs: {
    summary: "A pod's certificate has a signer, and reaches the container each time it is renewed.",
    why:
      "Kubernetes ships no signer, and a pod that names one which does not run stays in ContainerCreating. A signer " +
      "is known from a ClusterRole that may `sign` or `attest` for it, from a ClusterTrustBundle, or from `signers` " +
      "in plimsoll.yaml. Any other is mandatory if `signers` is set, a matter of good practice if the input has " +
      "other signers, and otherwise undetermined. Also mandatory: a `kubernetes.io` signer, a source that the API " +
      "server refuses, and a `subPath` mount, which never sees a renewal (an init container may have one).",
    fix: "Use `TrustDomain`, or list the signers that other stacks run under `signers`. Mount the volume whole.",
    dora: "Art. 9(4)(d); RTS Art. 7(1) and (5)",
  },
  create(settings, context) {
    const signers = new KnownSigners(settings.signers);
    return {
      concerns: showsSigners,
      object: (manifest) => signers.add(manifest),
      pod(pod) {
        const mountsOf = indexMounts(pod);
        for (const { source, volume } of projectionsOf(pod, "podCertificate")) {
          const signer = source.get("signerName");
          const name = signer.isAbsent ? "" : signer.text();
          if (name !== undefined && isReservedSigner(name)) context.report(signer, RESERVED);
          else if (name !== undefined) context.defer(signer, signers.check.bind(signers, name));

          checkSource(source, context);
          const files = FILES.flatMap((key) => source.get(key).text() ?? []);
          for (const subPath of subPathMountsOf(mountsOf(volume), files)) context.report(subPath, SUB_PATH_MOUNT);
        }
      },
    };
  },
};

function checkSource(source: Field, context: RuleContext): void {
  const keyType = source.get("keyType");
  if (keyType.isAbsent || (keyType.isPresent && !KEY_TYPES.includes(keyType.text() ?? "")))
    context.report(
      keyType,
      refused("The key type is not one that Kubernetes knows", `Give one of: ${KEY_TYPES.join(", ")}.`),
    );

  const { shortest, longest } = LIFETIME_SECONDS;
  const lifetime = source.get("maxExpirationSeconds");
  const seconds = lifetime.number() ?? shortest;
  if (seconds < shortest || seconds > longest)
    context.report(lifetime, refused("The lifetime is out of range", `Give ${shortest} to ${longest} seconds.`));

  if (FILES.every((key) => source.get(key).isAbsent))
    context.report(source, {
      ...refused("The certificate is written to no file", "Give a credentialBundlePath."),
      value: pick(source, ["signerName"]),
    });
}
