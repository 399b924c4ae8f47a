import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { check } from "../../../../operations/check";
import { folderWith } from "../../support/folder";

const event = (more = {}) => ({
  ...{ auditID: "1", stage: "ResponseComplete", verb: "list", stageTimestamp: "2027-01-01T10:00:00.000000Z" },
  ...{ user: { username: "ci" }, userAgent: "driver/v1", responseStatus: { code: 200 } },
  objectRef: { apiGroup: "resource.k8s.io", apiVersion: "v1beta1", resource: "deviceclasses" },
  ...more,
});
const harmless = event({ objectRef: { apiVersion: "v1", resource: "pods" }, stageTimestamp: "2027-01-02T00:00:00Z" });
const lines = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");

function checkLogs(contents, target = "1.38") {
  const folder = folderWith({});
  const auditLog = [contents].flat().map((content, index) => {
    writeFileSync(join(folder, `${index}.log`), content);
    return join(folder, `${index}.log`);
  });
  return check([], { auditLog, target });
}

const text = JSON.stringify(event());
const gke = {
  timestamp: "2027-01-01T10:00:00Z",
  protoPayload: {
    ...{ serviceName: "k8s.io", methodName: "io.k8s.resource.v1beta1.deviceclasses.list" },
    ...{ resourceName: "resource.k8s.io/v1beta1/deviceclasses", authenticationInfo: { principalEmail: "ci" } },
    requestMetadata: { callerSuppliedUserAgent: "driver/v1" },
  },
};

const gkeWith = (payload) => ({ ...gke, protoPayload: { ...gke.protoPayload, ...payload } });

test.each([
  ["a byte-order mark, CRLF and no last line break", `\uFEFF${JSON.stringify(harmless)}\r\n\r\n${text}`],
  ["gzip", gzipSync(lines(event()))],
  [
    "every stage",
    lines(event({ stage: "RequestReceived", responseStatus: undefined }), event({ stage: "ResponseStarted" }), event()),
  ],
  ["an EventList", lines({ kind: "EventList", items: [harmless, event()] })],
  ["CloudWatch's envelope", lines({ logEvents: [{ message: text }] })],
  ["CloudWatch's export", `2027-01-01T10:00:00.000Z ${text}`],
  ["the prefix of `aws logs tail`", `2027-01-01T10:00:00.000000+00:00 kube-apiserver-audit-0a1b ${text}`],
  ["a watch that has not ended", lines(event({ verb: "watch", stage: "ResponseStarted" }))],
  ["a subresource", lines(harmless, event({ objectRef: { ...event().objectRef, subresource: "status" } }))],
  ["Azure's envelope", lines({ records: [{ properties: { log: text } }] })],
  ["GKE's form", lines(gke)],
])("a log with %s names the caller", async (_name, content) => {
  expect(await checkLogs(content)).toMatchObject({
    errors: [],
    findings: [
      {
        ...{ rule: "removed-api", level: "mandatory", name: "ci", path: "resource.k8s.io/v1beta1/deviceclasses" },
        message: expect.stringContaining(
          "1 call to its deviceclasses with the user agent `driver/v1`, the last at 2027-01-01T10:00:00Z",
        ),
      },
    ],
  });
});

test("several logs are counted together, and each has its period", async () => {
  const later = event({ stageTimestamp: "2027-01-03T00:00:00Z" });
  const { findings, auditLogs } = await checkLogs([lines(harmless, later), lines(event())], "1.37");
  expect(findings).toMatchObject([
    { rule: "deprecated-api", line: 2, message: expect.stringMatching(/2 calls .* 2027-01-03/) },
  ]);
  expect(auditLogs).toMatchObject([
    { events: 2, from: "2027-01-02T00:00:00Z", to: "2027-01-03T00:00:00Z" },
    { events: 1 },
  ]);
});

test.each([
  ["the control plane", { user: { username: "system:kube-controller-manager" } }, "advisory"],
  ["a client that only claims to be it", { userAgent: "kube-controller-manager/v1.37.0" }, "mandatory"],
  ["a client that was refused", { responseStatus: { code: 401 } }, "advisory"],
  ["a probe of an API that is not served", { responseStatus: { code: 404 } }, "advisory"],
  [
    "a read of a missing object, before the API was deprecated",
    { responseStatus: { code: 404, details: { name: "gpu", kind: "deviceclasses" } } },
    "mandatory",
  ],
  [
    "a read of a missing object",
    { responseStatus: { code: 404 }, annotations: { "k8s.io/deprecated": "true" } },
    "mandatory",
  ],
])("%s", async (_name, more, level) =>
  expect((await checkLogs(lines(event(more)))).findings).toMatchObject([{ level }]),
);

test("each user behind a proxy that impersonates is named", async () => {
  const calls = ["ann", "bob"].map((username) => event({ impersonatedUser: { username } }));
  const { findings } = await checkLogs(lines(...calls));
  expect(findings.map(({ message }) => /`ci`, acting as `(\w+)`, made 1 call/.exec(message)?.[1])).toEqual([
    "ann",
    "bob",
  ]);
});

test("a user agent cannot add markup or control characters", async () => {
  const [{ message }] = (await checkLogs(lines(event({ userAgent: "a`\n\u001b[x]<b>".padEnd(9999, "z") })))).findings;
  expect(message).toMatch(/user agent `a\?{4}x\?\?b\?z{1,256}`,/);
});

test.each([
  ["nothing", "", "no audit event"],
  ["other JSON", lines({ level: "info", message: "started" }), "no audit event"],
  ["an empty EventList", lines({ items: [] }), "no audit event"],
  ["indented JSON", JSON.stringify(harmless, undefined, 2), "jq -c"],
  ["a GKE entry without its resource", lines(harmless, gkeWith({ resourceName: undefined })), "1 line,"],
  ["a cut line", lines(harmless) + text.slice(0, 99), "1 line,"],
  ["cut gzip data", gzipSync(lines(harmless)).subarray(0, -20), "gzip data"],
  ["an endless line", gzipSync(Buffer.alloc(34 * 2 ** 20, "a")), "longer than 32 MiB"],
  [
    "endless callers",
    lines(
      ...Array.from({ length: 10_001 }, (_, n) => event({ userAgent: `${n}`, user: { username: "system:apiserver" } })),
    ),
    "more than 10000",
  ],
])("a log with %s is an error", async (_name, content, message) => {
  const { errors, summary } = await checkLogs(content, "1.37");
  expect(errors).toMatchObject([{ message: expect.stringContaining(message) }]);
  expect(summary.passed).toBe(0);
});

test("a log with no old call passes only if it records reads", async () => {
  expect((await checkLogs(lines(harmless))).summary).toMatchObject({ objects: 1, passed: 1 });
  expect((await checkLogs(lines({ ...harmless, verb: "create" }))).summary).toMatchObject({
    passed: 0,
    notInspected: 1,
  });
});

test.each([
  ["Secrets", event({ objectRef: { apiVersion: "v1", resource: "secrets" } })],
  ["kubectl exec", event({ verb: "get", objectRef: { apiVersion: "v1", resource: "pods", subresource: "exec" } })],
  [
    "the proxy calls in GKE's activity log",
    gkeWith({ methodName: "io.k8s.core.v1.nodes.proxy.get", resourceName: "core/v1/nodes/one/proxy/metrics" }),
  ],
])("a log whose only reads are of %s is not inspected", async (_name, read) =>
  expect((await checkLogs(lines(read))).summary).toMatchObject({ passed: 0, notInspected: 1 }),
);
