import * as pulumi from "@pulumi/pulumi";
import { ControlPlaneBaseline, NodePool } from "../../../../index";
import { JOIN_TOKEN } from "../support/host-answers";
import { deploy, valueOf, type Json } from "../support/mocks";
import { fullControlPlane, fullPool, hostKey, minimalPool, SECRETS } from "../support/node-examples";

let run: Json;
let commands: Json[];
beforeAll(async () => {
  run = await deploy((opts) => [
    new NodePool("pool", fullPool, opts),
    new ControlPlaneBaseline("plane", fullControlPlane, opts),
  ]);
  commands = run.registered
    .filter(({ kind }: Json) => kind === "Command")
    .map(({ name, inputs }: Json) => ({ name, ...inputs, connection: inputs.connection.$secret }));
});

const onControlPlaneHost = ({ connection }: Json) => connection.host === fullPool.controlPlane.address;
const keyWith = (text: string) => ({ $secret: expect.stringContaining(text) });
const revealed = (value: Json) => JSON.parse(JSON.stringify(value), (_, item) => item?.$secret ?? item);
const withoutSecrets = (value: Json) => JSON.stringify(value, (key, item) => (key === "$secret" ? "hidden" : item));

test("every step on a host checks its key, goes through the bastion and uses sudo", () => {
  const onHosts = commands.filter((command) => !onControlPlaneHost(command));
  expect(onHosts.length).toBeGreaterThan(20);
  for (const { connection, create, update } of onHosts) {
    expect(revealed(connection)).toMatchObject({
      hostKey,
      user: "ops",
      privateKey: keyWith(SECRETS.hosts).$secret,
      proxy: { host: "bastion.example.com", hostKey, user: "jump", privateKey: keyWith(SECRETS.bastion).$secret },
    });
    expect(`${create}; ${update}`).toMatch(/^sudo -n bash -s ([\w/-]+\.sh) create; sudo -n bash -s \1 update$/);
  }
});

test("the control-plane host has a login of its own, and root needs no sudo", () => {
  const asAdministrator = commands.filter(onControlPlaneHost);
  expect(asAdministrator.map(({ name }) => name)).toContain("pool:new:invite");
  for (const { connection, create } of asAdministrator) {
    expect(revealed(connection)).toMatchObject({ hostKey, port: 2200, user: "root" });
    expect(revealed(connection).privateKey).toContain(SECRETS.controlPlane);
    expect(connection.proxy).toBeUndefined();
    expect(create).toMatch(/^bash -s /);
  }
});

test("the bastion and the control-plane host default to the hosts' login", async () => {
  const ssh = { user: "ops", privateKey: fullPool.ssh.privateKey, bastion: { address: "10.9.0.1", hostKey } };
  const { inputsOf } = await deploy(() => new NodePool("pool", { ...minimalPool, ssh }));
  const login = { user: "ops", privateKey: ssh.privateKey };
  expect(revealed(inputsOf("Command pool-roster").connection)).toMatchObject({ ...login, proxy: login });
});

test("no step has triggers, and none on a host runs at deletion", () => {
  expect(commands.filter((command) => "triggers" in command)).toEqual([]);
  const deleting = commands.filter((command) => "delete" in command).map(({ name }) => name);
  expect(deleting.sort()).toEqual(["plane-approver", "plane-roster", "pool-approver", "pool-roster"]);
});

describe("secrets", () => {
  const secrets = [...Object.values(SECRETS), JOIN_TOKEN];

  test.each(secrets)("%s reaches the engine, and only as a secret", (secret) => {
    expect(JSON.stringify(run.registered)).toContain(secret);
    expect(withoutSecrets(run.registered).includes(secret)).toBe(false);
  });

  test("what a step prints is secret, and is not logged", () => {
    for (const { name, logging, addPreviousOutputInEnv } of commands) {
      expect([logging, addPreviousOutputInEnv]).toEqual(["stderr", false]);
      expect(run.declared(`Command ${name}`).opts.additionalSecretOutputs).toContain("stdout");
    }
  });

  test("a node is sent no login key, and only the joining one a token", () => {
    const holding = (secret: string) =>
      commands.filter(({ stdin }) => stdin.$secret.includes(secret)).map(({ name }) => name);
    expect([SECRETS.hosts, SECRETS.bastion, SECRETS.controlPlane].flatMap(holding)).toEqual([]);
    expect(holding(JOIN_TOKEN)).toEqual(["pool:new:finish", "pool:new:admit"]);
  });

  test("reports are readable and hold none, and user data with a key is secret", async () => {
    const [pool, plane] = run.result;
    for (const output of [pool.nodes, pool.poolName, plane.nodes, plane.version]) {
      expect(await pulumi.isSecret(output)).toBe(false);
      const text = JSON.stringify(await valueOf(output));
      expect(secrets.filter((secret) => text.includes(secret))).toEqual([]);
    }
    expect(await Promise.all([pool.userData, pool.userDataGzipBase64].map(pulumi.isSecret))).toEqual([true, true]);
  });
});
