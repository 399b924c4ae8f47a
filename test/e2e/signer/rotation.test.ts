import { opensslVerdict } from "./support/pki";
import type { Json, Operation } from "../../support";
import { stopServers } from "../../support/processes";
import { Replica } from "../../support/replica";
import { admin, signerOf, stackOf, type Stack } from "./support/stack";
import { Tenant } from "./support/tenant";
import { until } from "../../support/until";

const domain = "rotation.example.com";
const { namespace } = signerOf("identity", domain);
const STATE = `/api/v1/namespaces/${namespace}/configmaps/${domain}`;
const bundle = (authority: string) => `${domain}:spiffe:${authority}`;
const both = { initial: {}, next: {} };

// The tests share one trust domain, and run in order.
let stack: Stack;
let tenant: Tenant;
let pod: Json;
let replica: Replica | undefined;
let oldChain: string;

beforeAll(async () => {
  stack = await stackOf({});
  tenant = await Tenant.create(admin, "rotation", domain);
  pod = await tenant.pod();
});
afterAll(stopServers);

const declare = (args: object, name = "identity") => stack.declare({ [name]: { domain, ...args } });
const rotationState = async () => (await admin.get(STATE)).data;

/** `pulumi up`, and the rollout that it causes. */
async function deploy(args: object, name = "identity"): Promise<void> {
  expect(await declare(args, name).up("--skip-preview")).toSucceed();
  const previous = replica;
  replica = await Replica.start(admin, signerOf(name, domain));
  await previous?.stop("SIGTERM");
}

/** Waiting would take hours, so this moves one of the rotation state's times into the past. */
async function elapse(key: string): Promise<void> {
  await admin.patch(STATE, { data: { [key]: new Date(Date.now() - 3_600_000).toISOString() } });
}

function expectRefusal({ exitCode, output }: Operation, message: string): void {
  expect(output.replaceAll('\\"', '"')).toContain(message);
  expect(exitCode).not.toBe(0);
}

it("fails the preview on a cluster that would drop the volume", async () => {
  const preview = await declare({ cluster: { version: "1.36" } }).preview();
  expectRefusal(preview, "drops a pod's certificate volume in silence");
  expect(preview.output).toContain("upgrade to 1.37");
});

it("refuses at preview to replace the root in one step", async () => {
  await deploy({});
  oldChain = (await tenant.certify(pod)).chain;
  expectRefusal(await declare({ authorities: { next: {} } }).preview(), "First add it to authorities");
  const rekeyed = await declare({ authorities: { initial: { secret: "intermediate" } } }).preview();
  expectRefusal(rekeyed, 'The authority "initial" would get another root');
});

it("publishes a new root beside the old one, which still signs", async () => {
  await deploy({ authorities: both, signWith: "initial" });
  const bundles = await tenant.bundles();
  expect(Object.keys(bundles)).toEqual([bundle("initial"), bundle("next")]);
  expect(opensslVerdict((await tenant.certify(pod)).chain, bundles[bundle("initial")])).toBe("OK");
});

it("refuses to switch before the new root has reached every pod, and says when", async () => {
  const up = await declare({ authorities: both, signWith: "next" }).up("--skip-preview");
  expectRefusal(up, `It is too early to sign with "next"`);
  expect(up.output).toContain(`Switch after ${(await rotationState())["next.signableFrom"]}.`);
});

it("switches with no rollout, and pods with either certificate trust each other", async () => {
  await elapse("next.publishedAt");
  await until(async () => expect((await rotationState()).signable).toBe("initial,next"));
  const up = await stack.up("--skip-preview");
  expect(up).toSucceed();
  expect(up.output).not.toContain("Deployment");

  await until(async () => expect(await replica!.metric('authority_signing{authority="next"}')).toBe(1));
  const { chain } = await tenant.certify(pod);
  expect(opensslVerdict(chain, (await tenant.bundles())[bundle("next")])).toBe("OK");
  expect(opensslVerdict(oldChain, await tenant.roots())).toBe("OK");
});

it("refuses to retire the old root while its certificates last, and changes nothing else", async () => {
  const generation = async () =>
    (await admin.get(`/apis/apps/v1/namespaces/${namespace}/deployments/identity-signer`)).metadata.generation;
  const before = await generation();
  expectRefusal(
    await declare({ authorities: { next: {} } }).up("--skip-preview"),
    `It is too early to retire "initial": certificates from it may last until ${(await rotationState())["initial.inUseUntil"]}.`,
  );
  expect(await generation()).toBe(before);
});

it("retires the old root after that, and keeps the new one through a rename", async () => {
  const { [bundle("next")]: root } = await tenant.bundles();
  await elapse("initial.inUseUntil");
  await until(async () => expect((await rotationState()).inUse).toBe("next"));
  await deploy({ authorities: { next: {} } }, "renamed");

  await until(async () => expect(await tenant.bundles()).toEqual({ [bundle("next")]: root }));
  expect(opensslVerdict((await tenant.certify(pod)).chain, root)).toBe("OK");
  expect(opensslVerdict(oldChain, root)).toContain("unable to get local issuer certificate");
});

it("keeps the CA through a destroy, and takes it up again", async () => {
  const bundles = await tenant.bundles();
  await replica!.stop();
  expect(await stack.destroy("--skip-preview")).toSucceed();
  expect(await stack.state()).toEqual([]);
  expect((await admin.get(`/apis/apps/v1/namespaces/${namespace}/deployments`)).items).toEqual([]);
  expect(await tenant.bundles()).toEqual(bundles);

  await deploy({ authorities: { next: {} } });
  expect(opensslVerdict((await tenant.certify(pod)).chain, bundles[bundle("next")])).toBe("OK");
});

it("withdraws a distrusted root at once", async () => {
  await deploy({ authorities: { emergency: {} }, distrust: ["next"] });
  await until(async () => expect(Object.keys(await tenant.bundles())).toEqual([bundle("emergency")]));
  expect(opensslVerdict((await tenant.certify(pod)).chain, await tenant.roots())).toBe("OK");
});
