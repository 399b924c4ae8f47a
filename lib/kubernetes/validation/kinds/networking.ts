import { itemsOf } from "../../../util/raw-values";
import { parseAddress, parseSubnet } from "../../addresses";
import { isDnsSubdomain } from "../../names";
import { dnsLabel, dnsSubdomain, domainPrefixedPath, format, oneOf, pathSegment, portName } from "../checks/formats";
import { portNumber, portNumberOrName, protocol, serviceName, subnet } from "../checks/formats";
import { atLeastOne, atMostOne, exactlyIf, exactlyOne, is, notAbove, onlyIf, requiredIf } from "../checks/relations";
import { labelSelector } from "../checks/selectors";
import { all, atMost, each, evenZero, fields, required, withSpec } from "../checks/structure";
import type { Relation } from "../checks/validation";
import { child, isAbsent } from "../checks/values";

const host = format(
  (name) => name.length <= 253 && isDnsSubdomain(name.replace(/^\*\./, "")),
  "a host name",
  'Use lower-case letters, digits, hyphens and dots, with no scheme or port. Only the first part may be "*".',
);

const notAnAddress = format((name) => !parseAddress(name), "allowed to be an IP address", "Give a name, or no host.");

const reference = { apiGroup: evenZero(dnsSubdomain), kind: required(pathSegment), name: required(pathSegment) };

const numberOrName = exactlyOne("number", "name");

const backendPort = fields({ number: portNumber, name: portName }, ({ number, name }, run) =>
  numberOrName({ number: number === 0 ? undefined : number, name }, run),
);

const backend = fields(
  { service: fields({ name: required(serviceName), port: required(backendPort) }), resource: fields(reference) },
  exactlyOne("service", "resource"),
);

const isLiteral = is("pathType", ["Exact", "Prefix"]);

const isPlainPath: Relation = (rule, run) => {
  if (typeof rule.path === "string" && isLiteral.holds(rule) && /\/\/|%2[fF]|\/\.\.?(?:\/|$)/.test(rule.path))
    run.fail(["path"], 'An exact path or a prefix cannot have "//", "%2F", or a part "." or "..".', "Simplify it.");
};

const path = fields(
  {
    path: format((text) => text.startsWith("/"), "an absolute path", 'Start it with "/".'),
    pathType: required(oneOf("Prefix", "Exact", "ImplementationSpecific")),
    backend: required(backend),
  },
  requiredIf("path", isLiteral),
  isPlainPath,
);

const CLASS_ANNOTATION = "kubernetes.io/ingress.class";

const hasOneClass: Relation = ({ metadata, spec }, run) => {
  const [annotated, named] = [child(child(metadata, "annotations"), CLASS_ANNOTATION), child(spec, "ingressClassName")];
  if (typeof annotated === "string" && typeof named === "string" && annotated !== named) {
    const fix = "Remove the annotation.";
    run.fail(["metadata", "annotations", CLASS_ANNOTATION], "This names another class than ingressClassName.", fix);
  }
};

const ingressSpec = fields(
  {
    ingressClassName: evenZero(dnsSubdomain),
    defaultBackend: backend,
    rules: each(fields({ host: all(host, notAnAddress), http: fields({ paths: required(each(path)) }) })),
    tls: each(fields({ hosts: each(host), secretName: dnsSubdomain })),
  },
  atLeastOne("rules", "defaultBackend"),
);

export const ingress = fields({ spec: required(ingressSpec) }, hasOneClass);

export const ingressClass = withSpec({
  controller: required(domainPrefixedPath(250)),
  parameters: fields(
    { ...reference, scope: evenZero(oneOf("Cluster", "Namespace")), namespace: evenZero(dnsLabel) },
    exactlyIf("namespace", is("scope", ["Namespace"])),
  ),
});

const subnetOf = (value: unknown) => (typeof value === "string" ? parseSubnet(value) : undefined);

const exceptionsAreInside: Relation = ({ cidr, except }, run) => {
  const outer = subnetOf(cidr);
  itemsOf(except).forEach((text, at) => {
    const inner = subnetOf(text);
    if (!outer || !inner) return;
    if (inner.width !== outer.width || !inner.prefix.startsWith(outer.prefix) || inner.prefix === outer.prefix)
      run.fail(["except", at], "This range is not a part of cidr.", "Give a smaller range inside it, or remove this.");
  });
};

const peers = each(
  fields(
    {
      podSelector: labelSelector,
      namespaceSelector: labelSelector,
      ipBlock: fields({ cidr: required(subnet), except: each(subnet) }, exceptionsAreInside),
    },
    atLeastOne("podSelector", "namespaceSelector", "ipBlock"),
    atMostOne("ipBlock", "podSelector"),
    atMostOne("ipBlock", "namespaceSelector"),
  ),
);

const ports = each(
  fields(
    { protocol: evenZero(protocol), port: evenZero(portNumberOrName), endPort: evenZero(portNumber) },
    onlyIf("endPort", {
      holds: ({ port }) => (isAbsent(port) || typeof port === "string" ? false : undefined),
      text: "port is a number",
    }),
    notAbove("port", "endPort"),
  ),
);

export const networkPolicy = fields({
  spec: fields({
    podSelector: labelSelector,
    ingress: each(fields({ from: peers, ports })),
    egress: each(fields({ to: peers, ports })),
    policyTypes: each(oneOf("Ingress", "Egress"), atMost(2)),
  }),
});
