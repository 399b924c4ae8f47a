import { parseDuration } from "../../../kubernetes/duration";
import type { Field } from "../../../util/field";
import { TRUE_VALUE } from "../../../kubernetes/command-lines";
import { flagValue } from "../facts";
import {
  notApplicable,
  passIf,
  undetermined,
  type Control,
  type ControlOutcome,
  type NodeObservation,
} from "./control";

const NO_FLAGS = "The running kubelet's flags were not inspected";
/** The benchmark sets no number. This was the kubelet's default for most of its releases. */
const MIN_EVENT_QPS = 5;
/** The suites of TLS 1.3 name no key exchange, since it is always ephemeral. */
const STRONG_SUITE = /^TLS_(?:ECDHE_(?:ECDSA|RSA)_WITH_)?(?:AES_\d+_GCM_SHA\d+|CHACHA20_POLY1305(?:_SHA256)?)$/;

export const KUBELET_CONTROLS: readonly Control[] = [
  {
    id: "4.2.1",
    title: "The kubelet refuses anonymous requests",
    evaluate: setting("authentication.anonymous.enabled", (value) => value === false),
  },
  {
    id: "4.2.2",
    title: "The kubelet asks the API server what each caller may do",
    evaluate: setting("authorization.mode", (value) => value === "Webhook"),
  },
  {
    id: "4.2.3",
    title: "The kubelet checks client certificates against a CA",
    evaluate: setting("authentication.x509.clientCAFile", (value) => typeof value === "string" && value !== "", ""),
  },
  {
    id: "4.2.4",
    title: "The kubelet's read-only port is closed",
    evaluate: setting("readOnlyPort", (value) => value === 0, 0),
  },
  {
    id: "4.2.5",
    title: "The timeout for idle streams is not turned off",
    evaluate: setting("streamingConnectionIdleTimeout", (value) => (parseDuration(String(value)) ?? 0) > 0),
  },
  {
    id: "4.2.6",
    title: "The kubelet keeps its own packet rules in place",
    evaluate: setting("makeIPTablesUtilChains", (value) => value === true),
  },
  { id: "4.2.7", title: "The kubelet goes by its host's own name", evaluate: hostnameOverride },
  {
    id: "4.2.8",
    title: "The kubelet may report enough events",
    evaluate: setting("eventRecordQPS", (value) => value === 0 || Number(value) >= MIN_EVENT_QPS),
  },
  { id: "4.2.9", title: "The kubelet is given a serving certificate and key", evaluate: withConfig(servingFiles) },
  {
    id: "4.2.10",
    title: "The kubelet renews its client certificate",
    evaluate: setting("rotateCertificates", (value) => value === true, false),
  },
  { id: "4.2.11", title: "The kubelet renews its serving certificate", evaluate: withConfig(servingRotation) },
  { id: "4.2.12", title: "The kubelet takes only strong cipher suites", evaluate: withConfig(cipherSuites) },
  {
    id: "4.2.13",
    title: "A pod's number of processes is limited",
    evaluate: setting("podPidsLimit", (value) => Number(value) > 0),
  },
  { id: "4.2.14", title: "Pods get the runtime's seccomp profile by default", evaluate: withConfig(seccompDefault) },
];

function withConfig(evaluate: (config: Field, observed: NodeObservation) => ControlOutcome): Control["evaluate"] {
  return (observed) =>
    observed.config ? evaluate(observed.config, observed) : undetermined("The kubelet's /configz was not read");
}

/** `zero` is for a field that /configz leaves out while it has that value. */
function setting(path: string, passes: (value: unknown) => boolean, zero?: unknown): Control["evaluate"] {
  return withConfig((config) => {
    const value = path.split(".").reduce((field, key) => field.get(key), config).raw ?? zero;
    if (value === undefined) return undetermined(`/configz has no ${path}`);
    return passIf(passes(value), `${path} is ${JSON.stringify(value)}`);
  });
}

function hostnameOverride({ facts }: NodeObservation): ControlOutcome {
  if (!facts?.kubeletFlags) return undetermined(NO_FLAGS);
  const name = flagValue(facts.kubeletFlags, "hostname-override");
  return passIf(!name, name ? `The kubelet runs with --hostname-override=${name}` : "No --hostname-override is given");
}

/** Without a certificate, the kubelet signs one itself, and /configz then shows its path as if it were configured. */
function mayBeSelfSigned(config: Field, { facts }: NodeObservation): boolean {
  const path = config.get("tlsCertFile").text() ?? "";
  if (!facts?.kubeletFlags) return path.endsWith("/kubelet.crt");
  const folder = flagValue(facts.kubeletFlags, "cert-dir") ?? "/var/lib/kubelet/pki";
  return path === `${folder.replace(/\/+$/, "")}/kubelet.crt`;
}

function servingFiles(config: Field, observed: NodeObservation): ControlOutcome {
  if (config.get("serverTLSBootstrap").boolean())
    return notApplicable("serverTLSBootstrap is true, so the cluster issues the certificate: see 4.2.11");
  const [certificate = "", key = ""] = ["tlsCertFile", "tlsPrivateKeyFile"].map((name) => config.get(name).text());
  if (mayBeSelfSigned(config, observed))
    return undetermined(`tlsCertFile is "${certificate}", where the kubelet also puts one that it signs itself`);
  return passIf(certificate !== "" && key !== "", `tlsCertFile is "${certificate}" and tlsPrivateKeyFile is "${key}"`);
}

function servingRotation(config: Field, observed: NodeObservation): ControlOutcome {
  if (config.get("featureGates", "RotateKubeletServerCertificate").boolean() === false)
    return passIf(false, "featureGates.RotateKubeletServerCertificate is false");
  if (config.get("serverTLSBootstrap").boolean()) return passIf(true, "serverTLSBootstrap is true");
  return servingFiles(config, observed).status === "pass"
    ? notApplicable("The serving certificate comes from outside the cluster: see 4.2.9")
    : passIf(false, "serverTLSBootstrap is false");
}

function cipherSuites(config: Field): ControlOutcome {
  if (config.get("tlsMinVersion").text() === "VersionTLS13") return passIf(true, 'tlsMinVersion is "VersionTLS13"');
  const suites = config.get("tlsCipherSuites").texts();
  if (suites.length === 0) return passIf(false, "tlsCipherSuites is empty, and Go's own list holds CBC suites");
  const weak = suites.filter((suite) => !STRONG_SUITE.test(suite));
  return passIf(weak.length === 0, `tlsCipherSuites holds ${(weak.length > 0 ? weak : suites).join(", ")}`);
}

/** Either the field or the flag turns it on, and /configz does not show this flag. */
function seccompDefault(config: Field, { facts }: NodeObservation): ControlOutcome {
  if (config.get("seccompDefault").boolean()) return passIf(true, "seccompDefault is true");
  if (!facts?.kubeletFlags) return undetermined(`seccompDefault is false. ${NO_FLAGS}`);
  const isOn = TRUE_VALUE.test(flagValue(facts.kubeletFlags, "seccomp-default") ?? "");
  return passIf(isOn, isOn ? "The kubelet runs with --seccomp-default" : "seccompDefault is false");
}
