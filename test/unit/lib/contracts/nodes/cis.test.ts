import { readFileSync } from "node:fs";
import { join } from "node:path";
import { evaluateCisControls } from "../../../../../lib/contracts/nodes/cis";
import { parseFacts } from "../../../../../lib/contracts/nodes/facts";

// test/e2e/nodes checks what the real kubelet makes of its settings. These are the cases that it cannot show.

const configzOf = (fields = {}) =>
  JSON.stringify({ kubeletconfig: { authentication: {}, authorization: {}, ...fields } });
const statusOf = (id, evidence) => evaluateCisControls(evidence).find((result) => result.id === id).status;
const running = (...flags) => ({ kubeletFlags: flags });

test.each([undefined, "", "Unauthorized", "null", "{}", '{"kubeletconfig":{}}', '{"kind":"Status","code":503}'])(
  "nothing is decided from the /configz %j and no facts",
  (configz) => {
    const results = evaluateCisControls({ configz, facts: parseFacts("Welcome!\n"), kubeProxyConfig: "a: [" });
    expect(results.map(({ status }) => status)).toEqual(Array(25).fill("undetermined"));
  },
);

test("a field that /configz always shows does not pass by its absence", () => {
  const passed = evaluateCisControls({ configz: configzOf() }).filter(({ status }) => status === "pass");
  expect(passed.map(({ id }) => id)).toEqual(["4.2.4"]);
});

test.each([
  ["kubelet-config 600 root:root", "4.1.9", "pass"],
  ["kubelet-config 400 root:root", "4.1.9", "pass"],
  ["kubelet-config 0 root:root", "4.1.9", "pass"],
  ["kubelet-config 444 root:root", "4.1.9", "fail"],
  ["kubelet-config 4600 root:root", "4.1.9", "fail"],
  ["kubelet-config 600 root:adm", "4.1.10", "fail"],
  ["kubelet-config 600 root:root", "4.1.1", "undetermined"],
  ["kubelet-config 600 root:root", "4.1.3", "not-applicable"],
  ["kube-proxy-kubeconfig 644 root:root", "4.1.3", "fail"],
  ["client-ca 644 root:root", "4.1.7", "pass"],
  ["client-ca 664 root:root", "4.1.7", "fail"],
])("with the file %s, %s is %s", (file, id, status) => {
  expect(statusOf(id, { facts: parseFacts(`file ${file} /a`) })).toBe(status);
});

test("a CA file other than the one in use proves nothing", () => {
  const configz = configzOf({ authentication: { x509: { clientCAFile: "/b" } } });
  expect(statusOf("4.1.7", { configz, facts: parseFacts("file client-ca 644 root:root /a") })).toBe("undetermined");
});

const servedFrom = (path) => ({ tlsCertFile: `${path}.crt`, tlsPrivateKeyFile: `${path}.key` });

test.each([
  ["4.2.7", {}, running("--hostname-override=a"), "fail"],
  ["4.2.7", {}, parseFacts("kubelet-running false"), "undetermined"],
  ["4.2.7", {}, parseFacts("kubelet-running true"), "pass"],
  ["4.2.8", { eventRecordQPS: 0 }, undefined, "pass"],
  ["4.2.9", servedFrom("/var/lib/kubelet/pki/kubelet"), running(), "undetermined"],
  ["4.2.9", servedFrom("/pki/kubelet"), running("--cert-dir=/pki/"), "undetermined"],
  ["4.2.9", servedFrom("/pki/kubelet"), undefined, "undetermined"],
  ["4.2.9", servedFrom("/pki/kubelet"), running(), "pass"],
  ["4.2.11", servedFrom("/var/lib/kubelet/pki/kubelet"), running(), "fail"],
  ["4.2.11", servedFrom("/pki/node"), undefined, "not-applicable"],
  ["4.2.11", { serverTLSBootstrap: true, featureGates: { RotateKubeletServerCertificate: false } }, undefined, "fail"],
  ["4.2.12", { tlsMinVersion: "VersionTLS13" }, undefined, "pass"],
  ["4.2.12", { tlsCipherSuites: ["TLS_AES_128_GCM_SHA256", "TLS_RSA_WITH_AES_128_GCM_SHA256"] }, undefined, "fail"],
  ["4.2.12", { tlsCipherSuites: ["TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA"] }, undefined, "fail"],
  ["4.2.14", { seccompDefault: false }, running("--seccomp-default"), "pass"],
  ["4.2.14", { seccompDefault: false }, running("--seccomp-default", "--seccomp-default=false"), "fail"],
  ["4.2.14", { seccompDefault: false }, undefined, "undetermined"],
])("%s with %j and %j is %s", (id, fields, facts, status) => {
  expect(statusOf(id, { configz: configzOf(fields), facts })).toBe(status);
});

test.each([
  ["", "pass"],
  ["127.0.0.1:10249", "pass"],
  ["[::1]:10249", "pass"],
  ["0.0.0.0", "fail"],
  [":10249", "fail"],
  ["127.0.0.1.example.com:10249", "fail"],
])("kube-proxy's metrics at %j: %s", (address, status) => {
  const kubeProxyConfig = `kind: KubeProxyConfiguration\nmetricsBindAddress: "${address}"`;
  expect(statusOf("4.3.1", { kubeProxyConfig })).toBe(status);
});

test.each([
  ["cilium", "file kubelet-config 600 root:root /a", "not-applicable"],
  ["cilium", "file kube-proxy-kubeconfig 600 root:root /a", "undetermined"],
  ["cilium", "", "undetermined"],
  [undefined, "file kubelet-config 600 root:root /a", "undetermined"],
])("kube-proxy's metrics with the replacement %s and the host's facts %j: %s", (proxyReplacement, facts, status) =>
  expect(statusOf("4.3.1", { proxyReplacement, facts: parseFacts(facts) })).toBe(status),
);

test("docs/cis.md lists every control", () => {
  const docs = readFileSync(join(__dirname, "../../../../../docs/cis.md"), "utf8");
  const listed = docs.match(/^\| 4\.[^|]*/gm).flatMap((cell) => cell.match(/[\d.]+/g));
  expect(listed).toEqual(evaluateCisControls({}).map(({ id }) => id));
});
