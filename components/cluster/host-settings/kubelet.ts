import { z } from "zod";
import { parseMinor } from "../../../lib/kubernetes/version";
import { readDocuments } from "../../../lib/util/yaml/documents";
import { fault, input, refuse } from "../../core/arguments/schema";
import { text } from "../../core/arguments/values";
import { isPlainObject, sortedEntries } from "../../../lib/util/collections";

type Settings = Record<string, unknown>;

/** The CIS worker controls, and a kubelet that refuses a host whose kernel settings have drifted. */
const HARDENED: Settings = {
  authentication: { anonymous: { enabled: false }, webhook: { enabled: true } },
  authorization: { mode: "Webhook" },
  readOnlyPort: 0,
  makeIPTablesUtilChains: true,
  eventRecordQPS: 50,
  rotateCertificates: true,
  serverTLSBootstrap: true,
  tlsMinVersion: "VersionTLS12",
  tlsCipherSuites: ["ECDSA", "RSA"].flatMap((signature) =>
    ["AES_128_GCM_SHA256", "AES_256_GCM_SHA384", "CHACHA20_POLY1305_SHA256"].map(
      (cipher) => `TLS_ECDHE_${signature}_WITH_${cipher}`,
    ),
  ),
  podPidsLimit: 4096,
  seccompDefault: true,
  protectKernelDefaults: true,
};

const TYPE = { apiVersion: "kubelet.config.k8s.io/v1beta1", kind: "KubeletConfiguration" };

/** From this minor on, the kubelet always asks the runtime for its cgroup driver. */
const ASKS_FOR_DRIVER_FROM = 34;

/** The settings in a YAML text, or what is wrong with it. */
function readSettings(yaml: string): Settings | string {
  const [document, ...others] = [...readDocuments(yaml)].filter((each) => "fault" in each || each.value != null);
  if (!document) return {};
  if ("fault" in document) return `is not valid YAML at line ${document.faultLine}: ${document.fault}`;
  const { value } = document;
  if (others.length > 0 || !isPlainObject(value)) return 'must be one map of settings, such as "maxPods: 200"';
  const isOtherType = Object.entries(TYPE).some(([key, name]) => (value[key] ?? name) !== name);
  return isOtherType ? `must be a ${TYPE.kind} of ${TYPE.apiVersion}, or leave out apiVersion and kind` : value;
}

export const kubeletConfig = input(
  z.string().superRefine((yaml, context) => {
    const settings = readSettings(yaml);
    if (typeof settings === "string") refuse(context, "invalid-value", [], settings);
  }),
).prefault("");

const MANAGED_FLAGS = ["config", "config-dir", "kubeconfig", "bootstrap-kubeconfig", "hostname-override"];

// systemd splits the flags at spaces, and gives quotes, "%" and "$" meanings of its own.
export const kubeletFlags = z
  .record(
    text((flag) => /^[a-z][a-z0-9-]*$/.test(flag), 'a flag without its dashes, such as "cloud-provider"').refine(
      (flag) => !MANAGED_FLAGS.includes(flag),
      fault("reserved", "is set by Plimsoll or kubeadm"),
    ),
    input(text((value) => /^[\w.,:=/@+*<-]*$/.test(value), "made of letters, digits and . , : = / @ + * < - _")),
  )
  .prefault({});

/** The kubelet's drop-in: the user's settings over ours. */
export function kubeletSettings(given: { version: string; kubeletConfig: string; keepSwap: boolean }): Settings {
  const defaults = {
    ...TYPE,
    ...HARDENED,
    ...((parseMinor(given.version) ?? 0) < ASKS_FOR_DRIVER_FROM && { cgroupDriver: "systemd" }),
    failSwapOn: !given.keepSwap,
  };
  return merge(defaults, readSettings(given.kubeletConfig)) as Settings;
}

/** Merges as the kubelet merges its drop-ins: maps key by key, while a list replaces the other list. */
function merge(base: unknown, over: unknown): unknown {
  if (!isPlainObject(base) || !isPlainObject(over)) return over;
  return Object.fromEntries([
    ...Object.entries(base),
    ...Object.entries(over).map(([key, value]) => [key, merge(base[key], value)]),
  ]);
}

/** A drop-in for the kubelet's unit. It leaves KUBELET_EXTRA_ARGS to the host's administrators. */
export function kubeletUnit(flags: Readonly<Record<string, string>>): string {
  const all = { config: "/var/lib/kubelet/config.yaml", "config-dir": "/etc/kubernetes/kubelet.conf.d", ...flags };
  const words = sortedEntries(all).map(([flag, value]) => `--${flag}=${value}`);
  return `# Written by Plimsoll.\n[Service]\nEnvironment="KUBELET_CONFIG_ARGS=${words.join(" ")}"\n`;
}
