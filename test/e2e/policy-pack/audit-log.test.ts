import { join } from "node:path";
import { plimsollCommand, run, scratchFolder, startCluster } from "../../support";
import { files } from "../../support/control-plane/options";

const POLICY = '{ "apiVersion": "audit.k8s.io/v1", "kind": "Policy", "rules": [{ "level": "Metadata" }] }';
const BETA = "/apis/resource.k8s.io/v1beta1";

let cluster;
afterAll(() => cluster?.stop());

test("the API server's own log shows who calls an API that 1.38 removes", async () => {
  const cwd = scratchFolder({ "policy.json": POLICY });
  const audit = [`--audit-policy-file=${join(cwd, "policy.json")}`, `--audit-log-path=${join(cwd, "audit.log")}`];
  const apiServerFlags = ["--runtime-config=resource.k8s.io/v1beta1=true", ...audit];
  cluster = await startCluster({ onlyApiServer: true, apiServerFlags });
  const direct = `--kubeconfig=${join(cluster.folder, files.directKubeconfig)}`;
  const get = async (path) => (await cluster.kubectl(["get", direct, `--raw=${path}`])).exitCode;
  expect(await get(`${BETA}/deviceclasses`)).toBe(0);
  expect(await get(`${BETA}/deviceclasses?watch=true&timeoutSeconds=1`)).toBe(0);
  expect(await get(`${BETA}/namespaces/default/resourceclaims/missing`)).toBe(1);
  expect(await get("/apis/policy/v1beta1/podsecuritypolicies")).toBe(1);
  expect(await get("/apis/resource.k8s.io/v1/deviceclasses")).toBe(0);
  await cluster.stop();
  cluster = undefined;

  const check = async (target) => {
    const args = [plimsollCommand, "check", "--audit-log=audit.log", `--target=${target}`, "--format=json"];
    const { stdout, exitCode } = await run(process.execPath, args, { cwd });
    const { findings, auditLogs } = JSON.parse(stdout);
    const brief = ({ rule, level, path, message }) =>
      `${rule} ${level} ${path} ${/(\d+) calls? .*`kubectl\//.exec(message)?.[1]}`;
    return { exitCode, auditLogs, findings: findings.filter(({ name }) => name !== "system:apiserver").map(brief) };
  };
  expect(await check("1.38")).toEqual({
    exitCode: 1,
    auditLogs: [{ file: "audit.log", events: expect.any(Number), from: expect.any(String), to: expect.any(String) }],
    findings: [
      "removed-api mandatory resource.k8s.io/v1beta1/deviceclasses 2",
      "removed-api mandatory resource.k8s.io/v1beta1/resourceclaims 1",
      "removed-api advisory policy/v1beta1/podsecuritypolicies 1",
    ],
  });
  expect(await check("1.37")).toMatchObject({
    exitCode: 0,
    findings: expect.arrayContaining(["deprecated-api advisory resource.k8s.io/v1beta1/deviceclasses 2"]),
  });
});
