import { itemsOf } from "../../../util/raw-values";
import { parseAddress } from "../../addresses";
import { address, between, dnsLabel, hostName, oneOf, portNumber, portNumberOrName } from "../checks/formats";
import { protocol, qualifiedName, reachableAddress, subnet } from "../checks/formats";
import { labels } from "../checks/metadata";
import { has, is, notIf, onlyIf, when, type Condition } from "../checks/relations";
import {
  atMost,
  distinct,
  each,
  evenZero,
  fields,
  gated,
  noRepeats,
  required,
  tuple,
  unique,
} from "../checks/structure";
import { triggeredBy, type Check, type Relation } from "../checks/validation";
import { child, isAbsent, isEmpty, numberOr, textOr } from "../checks/values";

const isType = (...types: string[]) => is("type", types, "ClusterIP");
const isLoadBalancer = isType("LoadBalancer");
const hasNodePorts = isType("NodePort", "LoadBalancer");
const isAlias = isType("ExternalName");
const hasExternalIPs = has("externalIPs");

const isExternal: Condition = {
  holds: (spec) => (isType("ClusterIP").holds(spec) ? hasExternalIPs.holds(spec) : hasNodePorts.holds(spec)),
  text: "type is NodePort or LoadBalancer, or externalIPs is set",
};

export const namedIfSeveral: Check = (ports, run) => {
  if (itemsOf(ports).length < 2) return;
  itemsOf(ports).forEach((port, at) => {
    if (isEmpty(child(port, "name")))
      run.fail([at, "name"], "Where there are several ports, each needs a name.", "Name it.");
  });
};

function distinctPorts(key: string): Check {
  const identityOf = (port: unknown) =>
    tuple(numberOr(child(port, key)) || undefined, textOr(child(port, "protocol"), "TCP"));
  return distinct(`${key} and protocol`, identityOf, key);
}

// The range of node ports is a setting of the cluster, which even a dry run does not check.
const ports = each(
  fields({
    name: dnsLabel,
    port: required(portNumber),
    targetPort: portNumberOrName,
    protocol,
    appProtocol: evenZero(qualifiedName),
  }),
  namedIfSeveral,
  unique("name"),
  distinctPorts("port"),
  distinctPorts("nodePort"),
);

const portsFitType: Relation = (spec, run) => {
  const type = textOr(spec.type, "ClusterIP");
  const clusterIP = textOr(spec.clusterIP);
  if (type === undefined || type === "ExternalName") return;
  if (isEmpty(spec.ports) && clusterIP !== undefined && clusterIP !== "None")
    run.fail(["ports"], "The Service has no ports.", "Give a port, or make it headless with clusterIP: None.");
  if (type !== "ClusterIP") {
    if (clusterIP === "None") run.fail(["clusterIP"], "A Service of this type cannot be headless.", "Remove it.");
    return;
  }
  itemsOf(spec.ports).forEach((port, at) => {
    if (numberOr(child(port, "nodePort")))
      run.fail(
        ["ports", at, "nodePort"],
        "A ClusterIP Service has no node ports.",
        "Remove it, or set type: NodePort.",
      );
  });
};

const clusterAddress: Check = (text, run) => {
  if (text !== "None") address(text, run);
};

const familyOf = (text: unknown) => {
  const bits = typeof text === "string" ? parseAddress(text) : undefined;
  return bits && (bits.length === 32 ? "IPv4" : "IPv6");
};

const addressesAgree: Relation = ({ clusterIP, clusterIPs, ipFamilies, ipFamilyPolicy }, run) => {
  const [first, listed] = [textOr(clusterIP), itemsOf(clusterIPs)];
  if (typeof listed[0] === "string" && first !== undefined && listed[0] !== first)
    run.fail(["clusterIPs", 0], "The first address must be the one in clusterIP.", "Give it in both fields.");
  if (listed.length > 1 && listed.includes("None"))
    run.fail(["clusterIPs"], "A headless Service has no other address.", "List only None.");
  (listed.length > 0 ? listed : [first]).forEach((text, at) => {
    const [actual, wanted] = [familyOf(text), itemsOf(ipFamilies)[at]];
    if (actual && typeof wanted === "string" && actual !== wanted)
      run.fail(["ipFamilies", at], "The cluster IP is of another family.", "Change one of the two.");
  });
  if (ipFamilyPolicy === "SingleStack" && Math.max(listed.length, itemsOf(ipFamilies).length) > 1)
    run.fail(["ipFamilyPolicy"], "A single stack cannot have two families.", "Use PreferDualStack, or list one.");
};

const aliasFields = fields(
  { externalName: required(hostName) },
  ...["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"].map((key) => notIf(key, isAlias)),
);

const affinityFields = fields({
  sessionAffinityConfig: fields({ clientIP: fields({ timeoutSeconds: evenZero(between(1, 86400)) }) }),
});

const isLocal = is("externalTrafficPolicy", ["Local"]);

const checksHealth: Condition = {
  holds: (spec) => spec.healthCheckNodePort === 0 || (isLoadBalancer.holds(spec) && isLocal.holds(spec)),
  text: "type is LoadBalancer and externalTrafficPolicy is Local",
};

const trafficPolicy = oneOf("Cluster", "Local");

const serviceSpec = fields(
  {
    type: oneOf("ClusterIP", "NodePort", "LoadBalancer", "ExternalName"),
    ports,
    selector: labels,
    clusterIP: clusterAddress,
    clusterIPs: each(clusterAddress, atMost(2), distinct("family", familyOf)),
    ipFamilies: each(oneOf("IPv4", "IPv6"), noRepeats),
    ipFamilyPolicy: evenZero(oneOf("SingleStack", "PreferDualStack", "RequireDualStack")),
    externalIPs: each(reachableAddress),
    loadBalancerSourceRanges: each((range, run) => subnet(typeof range === "string" ? range.trim() : range, run)),
    loadBalancerClass: evenZero(qualifiedName),
    healthCheckNodePort: portNumber,
    sessionAffinity: oneOf("None", "ClientIP"),
    externalTrafficPolicy: trafficPolicy,
    internalTrafficPolicy: evenZero(trafficPolicy),
    trafficDistribution: evenZero(
      gated("ServiceTrafficDistribution", oneOf("PreferSameZone", "PreferSameNode", "PreferClose")),
    ),
  },
  portsFitType,
  ...["loadBalancerSourceRanges", "allocateLoadBalancerNodePorts", "loadBalancerClass"].map((key) =>
    onlyIf(key, isLoadBalancer),
  ),
  onlyIf("externalTrafficPolicy", isExternal),
  onlyIf("healthCheckNodePort", checksHealth),
  when(isAlias, aliasFields),
  when(is("sessionAffinity", ["ClientIP"]), affinityFields),
  triggeredBy("clusterIPs", addressesAgree),
  triggeredBy("ipFamilies", (spec, run) => {
    if (isAbsent(spec.clusterIPs)) addressesAgree(spec, run);
  }),
);

/** Before 1.33, a load balancer may not expose the kubelet's port. */
const avoidsKubeletPort: Relation = ({ spec }, run) => {
  if (run.context.target >= 33 || child(spec, "type") !== "LoadBalancer") return;
  itemsOf(child(spec, "ports")).forEach((port, at) => {
    if (child(port, "port") === 10250)
      run.fail(["spec", "ports", at, "port"], "A load balancer cannot have the kubelet's port.", "Use another port.");
  });
};

export const service = fields({ spec: required(serviceSpec) }, avoidsKubeletPort);
