import { UNKNOWN } from "../../../../../lib/util/field";
import { deprecatedField } from "../../../../../policy-pack/rules/upgrade/deprecated-field";
import { deployment, object, pod } from "../../support/objects";
import { advisory, mandatory, ruleTable, undetermined } from "../../support/rule-table";

const service = (spec, annotations?) => object("v1", "Service", { spec }, { annotations });
const allowing = (ipBlock) =>
  object("networking.k8s.io/v1", "NetworkPolicy", { spec: { egress: [{ to: [{ ipBlock }] }] } });
const BLOCK = "spec.egress[0].to[0].ipBlock";

ruleTable(deprecatedField, {
  passing: {
    "current fields": {
      given: [
        service({ trafficDistribution: "PreferSameZone", externalIPs: [], clusterIP: "None" }),
        pod({ nodeSelector: { "kubernetes.io/os": "linux" } }),
      ],
    },
    "externalIPs before 1.36": { given: service({ externalIPs: ["192.0.2.1"] }), settings: { target: 35 } },
    "plain subnets": { given: allowing({ cidr: "10.0.0.0/8", except: ["10.0.0.5/32", "2001:db8::/32", "::/0"] }) },
    "host bits before 1.36": { given: allowing({ cidr: "192.168.0.5/24" }), settings: { target: 35 } },
    "a toleration of the old taint, which does no harm": {
      given: pod({ tolerations: [{ key: "node-role.kubernetes.io/master" }] }),
    },
    "a custom resource named Service": {
      given: object("serving.knative.dev/v1", "Service", { spec: { externalIPs: ["192.0.2.1"] } }),
    },
  },
  failing: {
    externalIPs: {
      given: service({ externalIPs: ["192.0.2.1"] }),
      finds: advisory("spec.externalIPs", { message: "since 1.36" }),
    },
    PreferClose: {
      given: service({ trafficDistribution: "PreferClose" }),
      finds: advisory("spec.trafficDistribution", { fix: "PreferSameZone" }),
    },
    "the topology annotation": {
      given: service({}, { "service.kubernetes.io/topology-mode": "Auto" }),
      finds: advisory('metadata.annotations["service.kubernetes.io/topology-mode"]'),
    },
    "the AppArmor annotation": {
      given: pod({}, { annotations: { "container.apparmor.security.beta.kubernetes.io/app": "runtime/default" } }),
      finds: advisory('metadata.annotations["container.apparmor.security.beta.kubernetes.io/app"]', {
        fix: "appArmorProfile",
      }),
    },
    "beta node labels": {
      given: deployment({
        nodeSelector: { "beta.kubernetes.io/os": "linux" },
        topologySpreadConstraints: [{ topologyKey: "failure-domain.beta.kubernetes.io/zone" }],
      }),
      finds: [
        advisory('spec.template.spec.nodeSelector["beta.kubernetes.io/os"]', { fix: "kubernetes.io/os" }),
        advisory("spec.template.spec.topologySpreadConstraints[0].topologyKey", { fix: "topology.kubernetes.io/zone" }),
      ],
    },
    "host bits in a subnet": {
      given: allowing({ cidr: "192.168.0.5/24", except: ["2001:db8::1/64"] }),
      finds: [mandatory(`${BLOCK}.cidr`, { message: "beyond its prefix" }), mandatory(`${BLOCK}.except[0]`)],
    },
    "a leading zero": {
      given: pod({ hostAliases: [{ ip: "010.0.0.5" }] }),
      finds: mandatory("spec.hostAliases[0].ip", { message: "leading zero" }),
    },
    "a load balancer's sources": {
      given: service({ loadBalancerSourceRanges: [" 10.0.0.1/8"] }),
      finds: mandatory("spec.loadBalancerSourceRanges[0]"),
    },
    "an unknown subnet": { given: allowing({ cidr: UNKNOWN }), finds: undetermined(`${BLOCK}.cidr`) },
  },
});
