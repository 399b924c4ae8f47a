import { isMap } from "../../../util/field";
import { address, between, dnsLabel, dnsSubdomain, format, hostName, oneOf, qualifiedName } from "../checks/formats";
import { annotations, labels } from "../checks/metadata";
import { exactlyOne, has, is, isTrue, notIf, when } from "../checks/relations";
import { containerResourceList } from "../checks/resources";
import { atMost, each, evenZero, fields, gated, relaxedBy, required, since, unique } from "../checks/structure";
import type { Check, Relation } from "../checks/validation";
import { child, isEmpty, isSet } from "../checks/values";
import { podAnnotations } from "./annotations";
import { container, restartPolicy } from "./container";
import { fitsHost } from "./host";
import { podResources } from "./pod-resources";
import { containersFitPod } from "./references";
import { affinity, spreadConstraints, toleration } from "./scheduling";
import { podSecurity } from "./security";
import { volumes } from "./volumes";

export const preemptionPolicy = oneOf("PreemptLowerPriority", "Never");

const searchDomain = format(
  (name) =>
    name === "." ||
    (name.length <= 254 &&
      name
        .replace(/\.$/, "")
        .split(".")
        .every((part) => /^_?[a-z\d](?:[-_a-z\d]*[a-z\d])?$/.test(part))),
  "a search domain",
  'Use lower-case letters, digits, "-", "_" and dots.',
);

const dnsConfig = fields({
  nameservers: each(address, atMost(3)),
  searches: each(relaxedBy("RelaxedDNSSearchValidation", hostName, searchDomain), atMost(32)),
  options: each(fields({ name: required() })),
});

const hasNameserver: Relation = (spec, run) => {
  if (isEmpty(child(spec.dnsConfig, "nameservers")))
    run.fail(["dnsConfig", "nameservers"], "A pod whose dnsPolicy is None needs a name server.", "Give one.");
};

const claimSource = fields(
  { resourceClaimName: evenZero(dnsSubdomain), resourceClaimTemplateName: evenZero(dnsSubdomain) },
  exactlyOne("resourceClaimName", "resourceClaimTemplateName"),
);

const resourceClaims = each(
  fields({ name: required(dnsLabel), source: claimSource }, since(31, claimSource)),
  unique("name"),
);

/** A StatefulSet sets these fields in each pod. */
const ownName: Check = (name, run) => {
  if (run.type.kind !== "StatefulSet") dnsLabel(name, run);
};

const overrideConflicts = fields(
  { hostnameOverride: evenZero(dnsSubdomain) },
  notIf("hostnameOverride", isTrue("hostNetwork")),
  notIf("hostnameOverride", isTrue("setHostnameAsFQDN")),
);

const rareFields: Relation = (spec, run) => {
  if (spec.hostnameOverride !== undefined && run.context.isGateOn("HostnameOverride")) overrideConflicts(spec, run);
  if (isEmpty(spec.serviceAccountName) && isSet(spec.serviceAccount))
    run.at("serviceAccount", spec.serviceAccount, dnsSubdomain);
  // A pod that has a uid was read from a cluster, where a debugger may have been added to it.
  if (isSet(spec.ephemeralContainers) && !(run.type.kind === "Pod" && child(run.object.metadata, "uid"))) {
    const fix = "Remove them, and use kubectl debug.";
    run.fail(["ephemeralContainers"], "Ephemeral containers can be added only to a pod that exists.", fix);
  }
};

const podSpec = fields(
  {
    containers: required(each(container)),
    initContainers: each(container),
    volumes,
    resourceClaims: gated("DynamicResourceAllocation", resourceClaims),
    restartPolicy,
    activeDeadlineSeconds: evenZero(between(1, 2 ** 31 - 1)),
    dnsPolicy: oneOf("ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"),
    dnsConfig,
    hostAliases: each(fields({ ip: required(address), hostnames: each(dnsSubdomain) })),
    hostname: ownName,
    subdomain: ownName,
    nodeName: dnsSubdomain,
    nodeSelector: labels,
    affinity,
    tolerations: each(toleration),
    topologySpreadConstraints: spreadConstraints,
    schedulingGates: each(fields({ name: required(qualifiedName) }), unique("name")),
    schedulingGroup: gated("GenericWorkload", fields({ podGroupName: required(dnsSubdomain) })),
    readinessGates: each(fields({ conditionType: required(qualifiedName) })),
    serviceAccountName: dnsSubdomain,
    priorityClassName: dnsSubdomain,
    runtimeClassName: evenZero(dnsSubdomain),
    preemptionPolicy: evenZero(preemptionPolicy),
    overhead: containerResourceList,
    securityContext: podSecurity,
    os: fields({ name: required(oneOf("linux", "windows")) }),
  },
  containersFitPod,
  fitsHost,
  podResources,
  when(is("dnsPolicy", ["None"]), hasNameserver),
  rareFields,
);

const gatesPrecedeNode = notIf("nodeName", has("schedulingGates"));

export const pod = fields({ spec: required(podSpec) }, podAnnotations, ({ spec }, run) => {
  if (isMap(spec)) run.at("spec", spec, gatesPrecedeNode);
});

export const templateMetadata = fields({ labels, annotations });

export const podTemplate = fields({ metadata: templateMetadata, spec: required(podSpec) }, podAnnotations);

export const podTemplateObject = fields({ template: required(podTemplate) });
