import { UNKNOWN } from "../../../../../lib/util/field";
import { trustBundle } from "../../../../../policy-pack/rules/identity/trust-bundle";
import {
  bundle,
  MALFORMED_BUNDLES,
  projecting,
  ROOT_TO_2036,
  ROOT_TO_JUNE_2027,
  SIGNER,
  signerRole,
  SOURCE,
} from "../../support/identity";
import { advisory, mandatory, patch, ruleTable, undetermined } from "../../support/rule-table";

const asking = (fields = {}, mount = {}) =>
  projecting([{ clusterTrustBundle: { signerName: SIGNER, labelSelector: {}, path: "ca.pem", ...fields } }], mount);
const live = { labelSelector: { matchLabels: { state: "live" } } };
const old = bundle({ trustBundle: ROOT_TO_JUNE_2027 }, { name: "example.com:spiffe:old" });
const on = (today) => ({ today });
const settings = on("2027-01-01");
const [PEM, SELECTION] = ["spec.trustBundle", `${SOURCE}.clusterTrustBundle`];

const dated = (cases) =>
  Object.fromEntries(Object.entries<object>(cases).map(([name, one]) => [name, { settings, ...one }]));

ruleTable(trustBundle, {
  passing: dated({
    "two roots, with comments and CRLF": {
      given: bundle({
        trustBundle: `# Ours\n${ROOT_TO_2036}\n# Theirs\n${ROOT_TO_JUNE_2027}`.replaceAll("\n", "\r\n"),
      }),
    },
    "a bundle with no signer": { given: bundle({ signerName: undefined }, { name: "company" }) },
    "a root with 31 days left": { given: old, settings: on("2027-05-30") },
    "an expiring root beside its successor": { given: [old, bundle()], settings: on("2027-06-20") },
    "a patch of a bundle's labels": { given: patch({ ...bundle(), spec: undefined }) },
    "every bundle of a signer": { given: [asking(), bundle()] },
    "every bundle of a signer that publishes its own": { given: [asking(), signerRole(SIGNER)] },
    "a selector that matches": { given: [asking(live), old, bundle({}, { labels: { state: "live" } })] },
    "an optional source": { given: [asking({ ...live, optional: true }), bundle()] },
    "the API server's root": { given: asking({ signerName: "kubernetes.io/kube-apiserver-serving" }) },
    "a bundle by name": { given: projecting([{ clusterTrustBundle: { name: "company", path: "ca.pem" } }]) },
  }),
  failing: dated({
    ...Object.fromEntries(
      Object.entries(MALFORMED_BUNDLES).map(([name, [pem, message]]) => [
        name,
        { given: bundle({ trustBundle: pem }), finds: mandatory(PEM, { message }) },
      ]),
    ),
    "a root that is cut short": {
      given: bundle({ trustBundle: ROOT_TO_2036 + ROOT_TO_JUNE_2027.slice(0, 200) }),
      finds: mandatory(PEM, { message: "cannot be read" }),
    },
    "more than 1 MiB": {
      given: bundle({ trustBundle: ROOT_TO_2036 + "#".repeat(2 ** 20) }),
      finds: mandatory(PEM, { message: "1 MiB" }),
    },
    "a name without the signer": { given: bundle({}, { name: "a" }), finds: mandatory("metadata.name") },
    "a colon without a signer": { given: bundle({ signerName: undefined }), finds: mandatory("metadata.name") },
    "an expiring root": { given: old, settings: on("2027-06-01"), finds: advisory(PEM, { message: "30 days" }) },
    "an expired root": { given: old, settings: on("2027-07-01"), finds: mandatory(PEM, { message: "has expired" }) },
    "no selector": {
      given: [asking({ labelSelector: undefined }), bundle()],
      finds: mandatory(`${SELECTION}.labelSelector`, { fix: "labelSelector: {}" }),
    },
    "no selector on an optional source": {
      given: asking({ labelSelector: undefined, optional: true }),
      finds: advisory(`${SELECTION}.labelSelector`),
    },
    "a selector that matches nothing": { given: [asking(live), bundle()], finds: mandatory(SELECTION) },
    "a selector for bundles that the signer publishes": {
      given: [asking(live), signerRole(SIGNER)],
      finds: undetermined(SELECTION, { message: "cannot be seen" }),
    },
    "a bundle whose labels are unknown": {
      given: [asking(live), bundle({}, { labels: UNKNOWN })],
      finds: undetermined(SELECTION, { message: "another resource" }),
    },
    "no signer in sight": { given: asking(), finds: undetermined(SELECTION) },
    "a signer that is not listed": {
      given: asking(),
      settings: { signers: ["example.org/spiffe"] },
      finds: mandatory(SELECTION),
    },
    "a subPath": {
      given: [asking({}, { subPath: "ca.pem" }), bundle()],
      finds: mandatory("spec.containers[0].volumeMounts[0].subPath"),
    },
    "an unknown bundle": { given: bundle({ trustBundle: UNKNOWN }), finds: undetermined(PEM) },
  }),
});
