import { UNKNOWN } from "../../../../../lib/util/field";
import { networkPolicy } from "../../../../../policy-pack/rules/tenancy/network-policy";
import { deployment, namespace, object } from "../../support/objects";
import { advisory, patch, ruleTable, undetermined } from "../../support/rule-table";

const policy = (spec, metadata = {}) =>
  object("networking.k8s.io/v1", "NetworkPolicy", { spec: { podSelector: {}, ...spec } }, metadata);
const both = { policyTypes: ["Ingress", "Egress"] };
const dns = { egress: [{ ports: [{ port: 53, protocol: "UDP" }] }] };
const NAME = "metadata.name";

ruleTable(networkPolicy, {
  passing: {
    "a default deny": { given: [namespace(), policy(both)] },
    "one policy for each direction": {
      given: [namespace(), policy({ policyTypes: ["Ingress"] }), policy({ policyTypes: ["Egress"], ...dns })],
    },
    "types that follow from the rules": { given: [namespace(), policy(dns)] },
    "one open workload in a closed namespace": {
      given: [namespace(), policy(both), policy({ podSelector: { matchLabels: { app: "web" } }, ingress: [{}] })],
    },
    "a namespace that another stack owns": { given: [deployment(), patch(namespace()), policy({ ingress: [{}] })] },
    "kube-system": { given: namespace({}, "kube-system") },
  },
  failing: {
    "no policy": { given: namespace(), finds: advisory(NAME, { message: "Ingress or Egress" }) },
    "ingress alone": { given: [namespace(), policy({})], finds: advisory(NAME, { message: "for Egress," }) },
    "a policy for some pods": {
      given: [namespace(), policy({ ...both, podSelector: { matchLabels: { app: "api" } } })],
      finds: advisory(NAME),
    },
    "a policy in another namespace": {
      given: [namespace(), policy(both, { namespace: "other" })],
      finds: advisory(NAME),
    },
    "rules that open it again": {
      given: [namespace(), policy({ ...both, ingress: [{}], egress: [{ to: [{ ipBlock: { cidr: "0.0.0.0/0" } }] }] })],
      finds: [advisory("spec.ingress[0]"), advisory("spec.egress[0]")],
    },
    "a network plugin's policy": {
      given: [namespace(), object("cilium.io/v2", "CiliumClusterwideNetworkPolicy")],
      finds: undetermined(NAME),
    },
    "a policy whose namespace is unknown": {
      given: [namespace(), policy(both, { namespace: UNKNOWN })],
      finds: [undetermined(NAME), undetermined("metadata.namespace")],
    },
  },
});
