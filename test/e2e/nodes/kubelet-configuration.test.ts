import { Field } from "../../../lib/util/field";
import { evaluateCisControls } from "../../../lib/contracts/nodes/cis";
import { parseConfigz } from "../../../lib/kubernetes/kubelet/configz";
import { DEFAULTED_WHEN_ZERO, unappliedSettings } from "../../../lib/kubernetes/kubelet/kubelet-settings";
import { HARDENED, realConfigz } from "./support/real-configz";

const unapplied = (dropIn, configz) => unappliedSettings(Field.root(dropIn), parseConfigz(configz));

const having = (status, configz) =>
  evaluateCisControls({ configz, facts: { kubeletFlags: [] } }).flatMap((result) =>
    result.status === status && result.id.startsWith("4.2.") ? result.id : [],
  );

test("a setting that the kubelet writes in another form, or leaves out, is no drift", async () => {
  const dropIn = {
    ...HARDENED,
    rotateCertificates: false,
    syncFrequency: "90s",
    imageMaximumGCAge: "168h",
    shutdownGracePeriod: "0",
    cpuCFSQuotaPeriod: "0.1s",
    clusterDNS: [],
    clusterDomain: null,
    featureGates: {},
    eventRecordQPS: 0,
    evictionHard: { "memory.available": "0.5Gi" },
    reservedMemory: [{ numaNode: 0, limits: { memory: "1024Mi" } }],
    registerWithTaints: [{ key: "gpu", value: "", effect: "NoSchedule" }],
    logging: { flushFrequency: 5e9, verbosity: 0, options: { text: { infoBufferSize: "0" } } },
  };
  const configz = await realConfigz(dropIn);
  expect(configz).toContain('"syncFrequency":"1m30s"');
  expect(configz).not.toContain("readOnlyPort");
  expect(unapplied(dropIn, configz)).toEqual([]);
});

test("exactly the fields on the list take their default when they are zero", async () => {
  const zeroed = (value) => {
    if (typeof value === "object") return Array.isArray(value) ? [] : mapValues(value, zeroed);
    if (typeof value === "string") return /^\d[\d.hms]*s$/.test(value) ? "0s" : "";
    return typeof value === "number" ? 0 : false;
  };
  const mapValues = (map, each) => Object.fromEntries(Object.entries(map).map(([key, value]) => [key, each(value)]));
  const { kubeletconfig } = JSON.parse(await realConfigz({}));
  const { apiVersion, kind, logging } = kubeletconfig;
  const dropIn = {
    ...zeroed(kubeletconfig),
    apiVersion,
    kind,
    logging: { format: "", flushFrequency: zeroed(logging.flushFrequency) },
  };

  const configz = await realConfigz(dropIn, "--oom-score-adj=0", "--port=99999");
  expect(unapplied(dropIn, configz)).toEqual([]);
  const valueAt = (path) => path.split(".").reduce((value, key) => value?.[key], JSON.parse(configz).kubeletconfig);
  expect([...DEFAULTED_WHEN_ZERO].filter((path) => [undefined, 0, "", "0s"].includes(valueAt(path)))).toEqual([]);
});

test("a flag that overrides the drop-in is drift, and so is a field that the kubelet does not know", async () => {
  const dropIn = { ...HARDENED, syncFrequency: "90s", maxPod: 50 };
  const configz = await realConfigz(
    dropIn,
    "--read-only-port=10255",
    "--rotate-server-certificates=false",
    "--sync-frequency=2m",
  );
  expect(unapplied(dropIn, configz)).toEqual([
    "readOnlyPort is 10255, and should be 0.",
    "serverTLSBootstrap is false, and should be true.",
    'syncFrequency is "2m0s", and should be "90s".',
    "maxPod is not set, and should be 50.",
  ]);
});

test("the CIS controls follow what the kubelet makes of its settings", async () => {
  const hardened = await realConfigz(HARDENED);
  expect(having("pass", hardened)).toHaveLength(13);
  expect(having("not-applicable", hardened)).toEqual(["4.2.9"]);

  expect(having("fail", await realConfigz({}))).toEqual(["4.2.9", "4.2.11", "4.2.12", "4.2.13", "4.2.14"]);

  const opened = await realConfigz(
    HARDENED,
    ...["--anonymous-auth", "--authorization-mode=AlwaysAllow", "--client-ca-file=", "--read-only-port=10255"],
    ...["--streaming-connection-idle-timeout=0", "--make-iptables-util-chains=false", "--event-qps=1"],
    "--rotate-certificates=false",
  );
  expect(having("fail", opened)).toEqual(["4.2.1", "4.2.2", "4.2.3", "4.2.4", "4.2.5", "4.2.6", "4.2.8", "4.2.10"]);
});
