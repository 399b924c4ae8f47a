import { UNKNOWN } from "../../../../../lib/util/field";
import { podCertificate } from "../../../../../policy-pack/rules/identity/pod-certificate";
import { bundle, certificate, projecting, SIGNER, signerRole, SOURCE } from "../../support/identity";
import { access, clusterRole, pod } from "../../support/objects";
import { advisory, mandatory, patch, ruleTable, undetermined } from "../../support/rule-table";

const asking = (fields = {}, mount = {}) => projecting([certificate(fields)], mount);
const settings = { signers: [SIGNER] };
const at = (field) => `${SOURCE}.podCertificate.${field}`;
const MOUNT = "spec.containers[0].volumeMounts[0]";

const { containers, volumes } = asking({}, { subPath: "tls" }).spec;

ruleTable(podCertificate, {
  passing: {
    "a pod with no certificate": { given: pod() },
    "a signer that a role acts for": { given: [asking(), signerRole(SIGNER)] },
    "a role for the signer's whole domain": { given: [asking(), signerRole("example.com/*")] },
    "a signer with a bundle": { given: [asking(), bundle()] },
    "a signer that plimsoll.yaml lists": { given: asking(), settings },
    "a key and a chain in two files": {
      given: asking({ credentialBundlePath: undefined, keyPath: "key", certificateChainPath: "chain" }),
      settings,
    },
    "the longest lifetime": { given: asking({ maxExpirationSeconds: 7_862_400 }), settings },
    "a subPath to another source's file": {
      given: projecting([certificate(), { configMap: { name: "settings" } }], { subPath: "tls.conf" }),
      settings,
    },
    "a subPath in an init container": { given: pod({ initContainers: containers, volumes }), settings },
    "a patch of the lifetime alone": { given: patch(projecting([{ podCertificate: { maxExpirationSeconds: 3600 } }])) },
  },
  failing: {
    "no signer in sight": { given: asking(), finds: undetermined(at("signerName"), { fix: "`signers`" }) },
    "an administrator's role, which is no signer": {
      given: [asking(), clusterRole(access(["*"], ["*"], ["*"])), signerRole("kubernetes.io/kubelet-serving")],
      finds: undetermined(at("signerName")),
    },
    "a signer unlike those of the input": {
      given: [asking({ signerName: "example.com/spife" }), signerRole(SIGNER)],
      finds: advisory(at("signerName"), { message: "none of this name" }),
    },
    "a signer that is not listed": {
      given: asking({ signerName: "example.org/spiffe" }),
      settings,
      finds: mandatory(at("signerName"), { message: "never starts" }),
    },
    "a signer that may be one whose name is unknown": {
      given: [asking({ signerName: "example.org/spiffe" }), signerRole(UNKNOWN)],
      settings,
      finds: [
        undetermined(at("signerName"), { message: "another resource" }),
        undetermined("rules[0].resourceNames[0]"),
      ],
    },
    "the signer that Kubernetes reserves but lacks": {
      given: asking({ signerName: "kubernetes.io/kube-apiserver-client-pod" }),
      finds: mandatory(at("signerName"), { message: "no signer of its own" }),
    },
    "a domain in place of a signer": {
      given: asking({ signerName: "example.com" }),
      finds: mandatory(at("signerName"), { message: "refuses" }),
    },
    "a source that the API server refuses": {
      given: asking({ keyType: "RSA2048", maxExpirationSeconds: 600, credentialBundlePath: undefined }),
      settings,
      finds: [mandatory(at("keyType")), mandatory(at("maxExpirationSeconds")), mandatory(`${SOURCE}.podCertificate`)],
    },
    "a subPath to the file": {
      given: asking({}, { subPath: "tls/credentials.pem" }),
      settings,
      finds: mandatory(`${MOUNT}.subPath`, { message: "never renewed" }),
    },
    "a subPath to its folder": {
      given: asking({}, { subPath: "./tls/" }),
      settings,
      finds: mandatory(`${MOUNT}.subPath`),
    },
    "a subPath from a variable": {
      given: asking({}, { subPathExpr: "$(FILE)" }),
      settings,
      finds: mandatory(`${MOUNT}.subPathExpr`),
    },
    "an unknown signer name": { given: asking({ signerName: UNKNOWN }), finds: undetermined(at("signerName")) },
  },
});
