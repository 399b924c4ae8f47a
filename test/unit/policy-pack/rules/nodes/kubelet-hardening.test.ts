import { UNKNOWN } from "../../../../../lib/util/field";
import { kubeletHardening } from "../../../../../policy-pack/rules/nodes/kubelet-hardening";
import { componentPod, kubeletConfig } from "../../support/objects";
import { advisory, mandatory, ruleTable, script, undetermined } from "../../support/rule-table";

ruleTable(kubeletHardening, {
  passing: {
    "kubeadm's settings": {
      given: kubeletConfig({
        authentication: { anonymous: { enabled: false }, webhook: { enabled: true } },
        authorization: { mode: "Webhook" },
        rotateCertificates: true,
      }),
    },
    "closed and strong values": {
      given: kubeletConfig({
        readOnlyPort: 0,
        podPidsLimit: 4096,
        allowedUnsafeSysctls: [],
        tlsCipherSuites: ["TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384"],
      }),
    },
    "the API server's flag of the same name": { given: componentPod("kube-apiserver", "--anonymous-auth=true") },
  },
  failing: {
    "an open kubelet": {
      given: kubeletConfig({
        authentication: { anonymous: { enabled: true } },
        authorization: { mode: "AlwaysAllow" },
        readOnlyPort: 10255,
      }),
      finds: [
        mandatory("authentication.anonymous.enabled"),
        mandatory("authorization.mode"),
        mandatory("readOnlyPort"),
      ],
    },
    "the same by flags": {
      given: script(
        "ExecStart=/usr/bin/kubelet --anonymous-auth \\\n  --authorization-mode AlwaysAllow --read-only-port=10255",
      ),
      finds: [
        mandatory('script["--anonymous-auth"]'),
        mandatory('script["--authorization-mode"]'),
        mandatory('script["--read-only-port"]'),
      ],
    },
    "each weaker choice as good practice": {
      given: kubeletConfig({
        authentication: { webhook: { enabled: false } },
        rotateCertificates: false,
        seccompDefault: false,
        podPidsLimit: -1,
        makeIPTablesUtilChains: false,
        allowedUnsafeSysctls: ["kernel.msg*"],
        tlsMinVersion: "VersionTLS11",
        tlsCipherSuites: ["TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384", "TLS_RSA_WITH_AES_128_GCM_SHA256"],
      }),
      finds: [
        "authentication.webhook.enabled",
        "rotateCertificates",
        "seccompDefault",
        "podPidsLimit",
        "makeIPTablesUtilChains",
        "allowedUnsafeSysctls",
        "tlsMinVersion",
        "tlsCipherSuites",
      ].map((path) => advisory(path)),
    },
    "an unknown port": { given: kubeletConfig({ readOnlyPort: UNKNOWN }), finds: undetermined("readOnlyPort") },
  },
});
