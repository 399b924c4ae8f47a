import { pulumiProject, scratchFolder } from "../../support";

// Its one fault is good practice, so it passes under the default profile and shows which one was used.
const PROGRAM = `import * as k8s from "@pulumi/kubernetes";
new k8s.core.v1.Namespace("risk", { metadata: { labels: { "pod-security.kubernetes.io/enforce": "restricted" } } });
`;
const REGULATED = 'target: "1.36"\nprofile: regulated\n';

const projectWith = (files, options = {}) =>
  pulumiProject({ files: { "index.ts": PROGRAM, ...files }, pack: true, ...options });

test("the engine's folder beats the shell's, even when that is another project of the same name", async () => {
  const decoy = scratchFolder({ "Pulumi.yaml": "name: test\nruntime: nodejs\n", "plimsoll.yaml": 'target: "1.37"\n' });
  const project = await projectWith({ "plimsoll.yaml": REGULATED }, { from: decoy });
  const preview = await project.preview("--cwd", project.folder);
  expect(preview.output).toMatch(/target 1\.36, from plimsoll\.yaml\s+profile regulated, from plimsoll\.yaml/);
  expect(preview.output).toMatch(/\[mandatory\]\s+ownership/);
  expect(preview.exitCode).not.toBe(0);
});

test("stack config alone is enough, and the run says that it found no file", async () => {
  const preview = await (await projectWith({}, { config: { "plimsoll:target": "1.35" } })).preview();
  expect(preview.output).toMatch(
    /target 1\.35, from stack config plimsoll:target\s+profile default, by default[^]*config none/,
  );
  expect(preview.output).toMatch(/\[advisory\]\s+ownership/);
  expect(preview).toSucceed();
});

test("with no target, the preview fails and says how to set one", async () => {
  const preview = await (await projectWith({})).preview();
  expect(preview.output).toContain("No target Kubernetes version is set. Run `pulumi config set plimsoll:target 1.37`");
  expect(preview.exitCode).not.toBe(0);
});

test("a typo in plimsoll.yaml stops even an update with no preview", async () => {
  const project = await projectWith({ "plimsoll.yaml": REGULATED.replace("profile", "profil") });
  const up = await project.up("--skip-preview");
  expect(up.output).toMatch(/plimsoll\.yaml:2: "profil" is not a setting\. Did you mean "profile"\?/);
  expect(up.exitCode).not.toBe(0);
  expect(project.rendered()).toEqual([]);
});

test("exceptions show at preview: used, expired and unused", async () => {
  const exception = (rule, expires) =>
    `- { rule: ${rule}, scope: { name: risk }, owner: platform, reason: Under way., expires: ${expires} }\n`;
  const exceptions =
    exception("ownership", "2999-01-01") +
    exception("network-policy", "2020-01-01") +
    exception("host-path", "2999-01-01");
  const { output, exitCode } = await (
    await projectWith({ "plimsoll.yaml": `${REGULATED}exceptions:\n${exceptions}` })
  ).preview();
  expect(output).toMatch(
    /\[ownership\] metadata\.labels \(excepted\).*\n\s*Excepted by platform until 2999-01-01: Under way\./,
  );
  expect(output).toMatch(/\[mandatory\]\s+network-policy.*\n.*Its exception expired on 2020-01-01/);
  expect(output).toContain("[host-path] on name risk matched nothing");
  expect(exitCode).not.toBe(0);
});
