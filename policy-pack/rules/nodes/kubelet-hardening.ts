import type { Field } from "../../../lib/util/field";
import { Kind } from "../../../lib/kubernetes/kinds";
import { anyKindOf } from "../../../lib/kubernetes/manifest";
import { FALSE_VALUE, TRUE_VALUE } from "../../../lib/kubernetes/command-lines";
import type { Rule, Severity } from "../../engine/rule";

interface Setting {
  /** Its path in KubeletConfiguration, and its flag. */
  readonly path: readonly [string, ...string[]];
  readonly flag: string;
  /** The values that weaken the node. A list is matched as its items joined by commas. */
  readonly weak: RegExp;
  readonly severity: Severity;
  readonly message: string;
  readonly fix: string;
}

const SETTINGS: readonly Setting[] = [
  {
    path: ["authentication", "anonymous", "enabled"],
    flag: "anonymous-auth",
    weak: TRUE_VALUE,
    severity: "breaking",
    message: "The kubelet takes requests from anyone who can reach it.",
    fix: "Set it to false.",
  },
  {
    path: ["authorization", "mode"],
    flag: "authorization-mode",
    weak: /^AlwaysAllow$/,
    severity: "breaking",
    message: "The kubelet lets every caller run commands in every pod.",
    fix: "Set it to Webhook.",
  },
  {
    path: ["readOnlyPort"],
    flag: "read-only-port",
    weak: /^[1-9]\d*$/,
    severity: "breaking",
    message:
      "The kubelet shows every pod's specification, with its environment, on a port that asks for no credentials.",
    fix: "Set it to 0, and scrape port 10250 with a token.",
  },
  {
    path: ["authentication", "webhook", "enabled"],
    flag: "authentication-token-webhook",
    weak: FALSE_VALUE,
    severity: "practice",
    message: "The kubelet takes no service account tokens, so its clients need certificates, which cannot be revoked.",
    fix: "Set it to true.",
  },
  {
    path: ["rotateCertificates"],
    flag: "rotate-certificates",
    weak: FALSE_VALUE,
    severity: "practice",
    message: "The kubelet does not renew its client certificate, so the node drops out when that expires.",
    fix: "Set it to true.",
  },
  {
    path: ["seccompDefault"],
    flag: "seccomp-default",
    weak: FALSE_VALUE,
    severity: "practice",
    message: "Pods that name no seccomp profile run with none.",
    fix: "Set it to true.",
  },
  {
    path: ["podPidsLimit"],
    flag: "pod-max-pids",
    weak: /^-1$/,
    severity: "practice",
    message: "One pod may use up the node's process ids.",
    fix: "Set a limit, such as 4096.",
  },
  {
    path: ["makeIPTablesUtilChains"],
    flag: "make-iptables-util-chains",
    weak: FALSE_VALUE,
    severity: "practice",
    message: "The kubelet does not add the rule that keeps other hosts from the node's loopback addresses.",
    fix: "Set it to true.",
  },
  {
    path: ["allowedUnsafeSysctls"],
    flag: "allowed-unsafe-sysctls",
    weak: /\w|\*/,
    severity: "practice",
    message: "Pods may set sysctls that reach beyond themselves.",
    fix: "Remove it, or keep it to a tainted pool under an exception.",
  },
  {
    path: ["tlsMinVersion"],
    flag: "tls-min-version",
    weak: /^VersionTLS1[01]$/,
    severity: "practice",
    message: "The kubelet takes versions of TLS before 1.2.",
    fix: "Set it to VersionTLS12 or VersionTLS13.",
  },
  {
    path: ["tlsCipherSuites"],
    flag: "tls-cipher-suites",
    weak: /TLS_RSA_|_CBC_|_RC4_/,
    severity: "practice",
    message: "The kubelet takes cipher suites without forward secrecy or authenticated encryption.",
    fix: "List only ECDHE suites with AES-GCM or ChaCha20.",
  },
];

export const kubeletHardening: Rule = {
  id: "kubelet-hardening",
  docs: {
    summary: "No kubelet setting opens or weakens the node.",
    why:
      "Mandatory: anonymous requests, `AlwaysAllow` authorization and the read-only port, each of which exposes the " +
      "node's pods to whoever can reach it. Good practice: turning off token authentication, certificate rotation, the " +
      "default seccomp profile, the process limit or the loopback firewall rule, and allowing unsafe sysctls, old TLS " +
      "or weak ciphers. Only what is written is judged, since a drop-in or a flag elsewhere may set the rest.",
    fix: "Change the setting that the finding names, in KubeletConfiguration or in the flag, and restart the kubelet.",
    dora: "Art. 9(2); RTS Art. 11(2)(b)",
  },
  create(_settings, context) {
    function checkSetting(field: Field, { flag, weak, severity, message, fix }: Setting): void {
      const given = field.scalar() ?? field.texts().join();
      if (weak.test(given)) context.report(field, { severity, message, fix, value: { flag, given: given.split(",") } });
    }
    return {
      concerns: anyKindOf(Kind.KubeletConfiguration),
      object(manifest) {
        for (const setting of SETTINGS) checkSetting(manifest.root.get(...setting.path), setting);
      },
      commandLine({ component, flags }) {
        for (const { name, value } of component === "kubelet" ? flags : []) {
          const setting = SETTINGS.find(({ flag }) => flag === name);
          if (setting) checkSetting(value, setting);
        }
      },
    };
  },
};
