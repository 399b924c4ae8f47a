import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { createServer, request, type RequestListener } from "node:http";
import { join } from "node:path";
import { toolchain } from "../../../tools/toolchain";
import { mustRun, pulumiProject, scratchFolder } from "../../support";
import { pulumiPrograms } from "../../support/programs";
import { check } from "./helpers";
import { startRegistry } from "./registry";

const ISSUER = "https://issuer.example.com";
const keys = scratchFolder({ "scan.json": "{}" });
const stops: (() => unknown)[] = [];
/** What cosign tried to reach beyond loopback. Its proxy notes it and lets nothing through. */
const outbound: string[] = [];
let registry: Awaited<ReturnType<typeof startRegistry>>;
let env: NodeJS.ProcessEnv;

async function serve(listener: RequestListener) {
  const server = createServer(listener).on("connect", ({ url }, socket) => {
    outbound.push(url);
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  stops.push(() => server.close());
  return `127.0.0.1:${(server.address() as { port: number }).port}`;
}

const cosign = (...args: string[]) => mustRun("cosign", args, { cwd: keys, env: { ...env, COSIGN_PASSWORD: "" } });
const OFFLINE = ["--yes", "--use-signing-config=false", "--tlog-upload=false"];

async function signed(image: string, key = "release", ...flags: string[]) {
  await cosign("sign", ...OFFLINE, `--key=${key}.key`, ...flags, image);
  return image;
}

async function attested(image: string) {
  await cosign(
    "attest",
    ...OFFLINE,
    "--key=release.key",
    "--type=https://example.com/scan",
    "--predicate=scan.json",
    image,
  );
  return image;
}

/** A certificate authority, its trusted root, and a certificate such as Fulcio would issue under it. */
async function makeAuthority(name: string) {
  const certificate = (file: string, ...flags: string[]) =>
    mustRun(
      "openssl",
      [
        "req",
        "-x509",
        "-newkey",
        "ec",
        "-pkeyopt",
        "ec_paramgen_curve:P-256",
        "-nodes",
        "-days",
        "1",
        "-subj",
        `/O=test/CN=${file}`,
        "-keyout",
        `${file}.pem`,
        "-out",
        `${file}.crt`,
        ...flags,
      ],
      { cwd: keys },
    );
  const extensions = [
    "basicConstraints=critical,CA:FALSE",
    "keyUsage=critical,digitalSignature",
    "extendedKeyUsage=codeSigning",
    "subjectAltName=email:ci@example.com",
    `1.3.6.1.4.1.57264.1.8=ASN1:UTF8String:${ISSUER}`,
  ];
  await certificate(`${name}-ca`, "-addext", "keyUsage=critical,keyCertSign");
  await certificate(
    name,
    "-CA",
    `${name}-ca.crt`,
    "-CAkey",
    `${name}-ca.pem`,
    ...extensions.flatMap((text) => ["-addext", text]),
  );
  await cosign("import-key-pair", `--key=${name}.pem`, `--output-key-prefix=${name}`);
  await cosign("trusted-root", "create", `--certificate-chain=${name}-ca.crt`, `--out=${name}-root.json`);
}

beforeAll(async () => {
  registry = await startRegistry();
  stops.push(registry.stop);
  const proxy = await serve(({ url }, response) => {
    outbound.push(url);
    response.writeHead(502).end();
  });
  env = {
    PATH: await toolchain(["cosign"]),
    HOME: scratchFolder(),
    HTTP_PROXY: `http://${proxy}`,
    HTTPS_PROXY: `http://${proxy}`,
  };
  for (const key of ["release", "other"]) await cosign("generate-key-pair", `--output-key-prefix=${key}`);
  for (const authority of ["ours", "theirs"]) await makeAuthority(authority);
});
afterEach(() => expect(outbound.splice(0)).toEqual([]));
afterAll(() => Promise.all(stops.map((stop) => stop())));

const byKey = (name = "release") => ({ key: join(keys, `${name}.pub`) });
const configOf = (policy) =>
  JSON.stringify({
    target: "1.37",
    images: { signatures: [{ images: ["127.0.0.1:*"], transparencyLog: false, ...policy }] },
  });

const specOf = (image) => ({
  containers: [{ name: "app", image }],
});

async function verify(image, policy = byKey(), { cache = scratchFolder(), args = [], moreEnv = {} } = {}) {
  const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: "app" }, spec: specOf(image) };
  const folder = scratchFolder({ "plimsoll.yaml": configOf(policy), "pod.json": JSON.stringify(pod) });
  const result = await check(folder, ["pod.json", ...args], { ...env, PLIMSOLL_CACHE: cache, ...moreEnv });
  expect(result.output).not.toContain("127.0.0.1");
  return { exitCode: result.exitCode, findings: result.of("image-signature") };
}

const PASSES = { exitCode: 0, findings: [] };
const fails = (text) => ({
  exitCode: 1,
  findings: [{ verdict: "fail", level: "mandatory", message: expect.stringContaining(text) }],
});
const unverified = (text) => ({
  exitCode: 0,
  findings: [{ verdict: "undetermined", level: "advisory", message: expect.stringContaining(text) }],
});

describe.each([
  ["a bundle", "bundle", []],
  ["a signature in the older format", "older", ["--new-bundle-format=false"]],
])("with %s", (_name, repository, flags) => {
  let image: string;
  beforeAll(async () => {
    image = await signed(await registry.push(repository), "release", ...flags);
  });

  test("the right key passes", async () => expect(await verify(image)).toEqual(PASSES));
  test("a wrong key fails", async () =>
    expect(await verify(image, byKey("other"))).toMatchObject(fails("not with the key")));
  test("a key is no identity", async () => {
    const policy = {
      keyless: { issuer: ISSUER, identity: "ci@example.com" },
      trustedRoot: join(keys, "ours-root.json"),
    };
    expect(await verify(image, policy)).toMatchObject(fails("not with the key"));
  });
  test("an attestation beside it does not hide it", async () =>
    expect(await verify(await attested(image))).toEqual(PASSES));
});

test("an unsigned image fails, and an attestation is no signature", async () => {
  const image = await registry.push("unsigned");
  expect(await verify(image)).toMatchObject(fails("no signature"));
  expect(await verify(await attested(image))).toMatchObject(fails("no signature"));
});

test("a signature in no log fails where one is demanded, whatever the environment says", async () => {
  const image = await signed(await registry.push("unlogged"));
  const policy = { ...byKey(), transparencyLog: true, trustedRoot: join(keys, "ours-root.json") };
  const moreEnv = { COSIGN_PRIVATE_INFRASTRUCTURE: "true" };
  expect(await verify(image, policy, { moreEnv })).toMatchObject(fails("transparency log"));
});

test("a tag is checked anew on every run", async () => {
  const [tag, cache] = [`${registry.host}/moving:v1`, scratchFolder()];
  expect(await verify(tag, byKey(), { cache })).toMatchObject(unverified("no such tag"));
  await signed(await registry.push("moving"));
  expect(await verify(tag, byKey(), { cache })).toEqual(PASSES);
  await registry.push("moving", "other code");
  expect(await verify(tag, byKey(), { cache })).toMatchObject(fails("no signature"));
});

test("with the registry down, only a digest that passed under the same key still passes", async () => {
  const own = await startRegistry();
  stops.push(own.stop);
  const image = await signed(await own.push("cached"));
  const [cache, policy] = [scratchFolder(), byKey("rotating")];
  copyFileSync(byKey().key, policy.key);
  expect(await verify(image, policy, { cache })).toEqual(PASSES);
  await own.stop();

  expect(await verify(image, policy, { cache })).toEqual(PASSES);
  expect(await verify(image, policy)).toMatchObject(unverified("did not answer"));
  expect(await verify(image, policy, { args: ["--profile=regulated"] })).toMatchObject({
    exitCode: 1,
    findings: [{ verdict: "undetermined", level: "mandatory" }],
  });
  copyFileSync(byKey("other").key, policy.key);
  expect(await verify(image, policy, { cache })).toMatchObject(unverified("did not answer"));
});

describe("is undetermined", () => {
  let image: string;
  beforeAll(async () => {
    image = await signed(await registry.push("doubtful"));
  });

  /** The image, through a front that answers some requests itself. */
  async function behind(paths: RegExp, status: number) {
    const front = await serve(({ url, headers }, response) => {
      if (paths.test(url)) return void response.writeHead(status, { "www-authenticate": "Basic" }).end();
      request(`http://${registry.host}${url}`, { headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      ).end();
    });
    return image.replace(registry.host, front);
  }

  test("when the registry wants a login", async () =>
    expect(await verify(await behind(/./, 401))).toMatchObject(unverified("refused access")));
  test("when the registry fails to hand over the signature", async () =>
    expect(await verify(await behind(/\/blobs\//, 501))).toMatchObject(unverified("did not answer")));
  test("without cosign", async () =>
    expect(await verify(image, byKey(), { moreEnv: { PATH: "/nowhere" } })).toMatchObject(unverified("not on PATH")));
  test.each(["absent.pub", "scan.json"])("with the key file %s", async (file) =>
    expect(await verify(image, { key: join(keys, file) })).toMatchObject(unverified("key cannot be read")),
  );
  test("with a trusted root that is none", async () =>
    expect(await verify(image, { ...byKey(), trustedRoot: byKey().key })).toMatchObject(unverified("trusted root")));
});

describe("keyless, under a private root", () => {
  let image: string;
  beforeAll(async () => {
    image = await signed(
      await registry.push("keyless"),
      "ours",
      "--certificate=ours.crt",
      "--certificate-chain=ours-ca.crt",
    );
  });
  const OTHER_SIGNER = fails("not with the key or identity");

  test.each([
    ["the identity", { identity: "ci@example.com" }, "ours", PASSES],
    ["a pattern for it", { identityPattern: String.raw`.*@example\.com` }, "ours", PASSES],
    ["another identity", { identity: "intern@example.com" }, "ours", OTHER_SIGNER],
    ["a pattern for only a part of it", { identityPattern: "ci|example" }, "ours", OTHER_SIGNER],
    ["another issuer", { identity: "ci@example.com", issuer: "https://other.example.com" }, "ours", OTHER_SIGNER],
    ["another authority", { identity: "ci@example.com" }, "theirs", OTHER_SIGNER],
    ["a broken pattern", { identityPattern: "(" }, "ours", unverified("identityPattern")],
  ])("with %s", async (_name, keyless, authority, expected) => {
    const policy = { keyless: { issuer: ISSUER, ...keyless }, trustedRoot: join(keys, `${authority}-root.json`) };
    expect(await verify(image, policy)).toMatchObject(expected);
  });
});

test("`pulumi preview` refuses the unsigned image alone", async () => {
  const images = { good: await signed(await registry.push("good")), bad: await registry.push("bad") };
  const pods = Object.entries(images).map(
    ([name, image]) => `new k8s.core.v1.Pod("${name}", { spec: ${JSON.stringify(specOf(image))} });`,
  );
  const project = await pulumiProject({
    files: {
      "plimsoll.yaml": configOf({ key: "keys/release.pub" }),
      "keys/release.pub": await cosign("public-key", "--key=release.key"),
      "index.ts": ['import * as k8s from "@pulumi/kubernetes";', ...pods].join("\n"),
    },
    env: {
      ...env,
      PATH: `${await toolchain([...pulumiPrograms, "cosign"])}:${process.env.PATH}`,
      PLIMSOLL_CACHE: scratchFolder(),
    },
    pack: true,
  });
  const { output, exitCode } = await project.preview();
  expect(output.match(/\[image-signature\].*/g)).toEqual([
    "[image-signature] spec.containers[0].image: The image has no signature.",
  ]);
  expect(output).toMatch(/\[mandatory\]\s+image-signature\s+\(kubernetes:core\/v1:Pod: bad\)/);
  expect(exitCode).not.toBe(0);
});
