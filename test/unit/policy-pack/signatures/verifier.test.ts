import { Verifier } from "../../../../policy-pack/signatures/verifier";
import { DIGEST } from "../support/objects";
import { useStandInCosign } from "../support/stand-in-cosign";

const { path, write, calls } = useStandInCosign();

const SIGNED = `example.com/signed@${DIGEST}`;
const keyless = (fields = {}) => ({ key: undefined, keyless: { issuer: "https://id", identity: "ci", ...fields } });
const newRun = (fields = {}) =>
  new Verifier([{ images: ["*"], key: path("key.pub"), transparencyLog: true, ...fields }]);

afterEach(() => jest.restoreAllMocks());

test("asks once in a run for each digest, whatever its tag and its verdict", async () => {
  const verifier = newRun();
  await Promise.all([":1", ":2", ""].map((tag) => verifier.verify(`example.com/unsigned${tag}@${DIGEST}`)));
  expect(calls()).toHaveLength(1);
});

test("runs eight at a time", async () => {
  const verifier = newRun();
  await Promise.all(Array.from({ length: 20 }, (_, tag) => verifier.verify(`example.com/slow:${tag}`)));
  let running = 0;
  const peak = Math.max(...calls().map((line) => (running += line === "ended" ? -1 : 1)));
  expect(calls()).toHaveLength(40);
  expect(peak).toBeGreaterThan(1);
  expect(peak).toBeLessThanOrEqual(8);
});

describe("a second run", () => {
  test("remembers a success", async () => {
    await newRun().verify(SIGNED);
    expect(await newRun().verify(SIGNED)).toBeUndefined();
    expect(calls()).toHaveLength(1);
  });

  test.each([
    ["a failure", `example.com/unsigned@${DIGEST}`, {}],
    ["an undetermined result", `example.com/down@${DIGEST}`, {}],
    ["a tag", "example.com/signed:1", {}],
    ["a KMS key", SIGNED, { key: "awskms:///release" }],
  ])("does not remember %s", async (_name, image, policy) => {
    await newRun(policy).verify(image);
    await newRun(policy).verify(image);
    expect(calls()).toHaveLength(2);
  });

  test.each([
    ["the key's content", {}, () => (write("key.pub", "another key"), {})],
    ["the identity", keyless(), () => keyless({ identity: "other" })],
    ["the issuer", keyless(), () => keyless({ issuer: "https://other" })],
    ["the demand for a log", { transparencyLog: false }, () => ({})],
    ["the trusted root", {}, () => ({ trustedRoot: write("root.json", "{}") })],
    ["cosign's source of trust", {}, () => ((process.env.TUF_MIRROR = "https://tuf"), {})],
    ["the day", {}, () => (jest.spyOn(Date, "now").mockReturnValue(new Date().getTime() + 25 * 3600_000), {})],
  ])("asks again after a change of %s", async (_name, before, change) => {
    await newRun(before).verify(SIGNED);
    await newRun(change()).verify(SIGNED);
    expect(calls()).toHaveLength(2);
  });

  test("asks again for another repository", async () => {
    await newRun().verify(SIGNED);
    expect(await newRun().verify(`example.com/unsigned@${DIGEST}`)).toMatchObject({ severity: "breaking" });
  });
});

test("works where the cache cannot be written", async () => {
  write("cache", "a file, not a folder");
  expect(await newRun().verify(SIGNED)).toBeUndefined();
});

test("takes credentials from the environment, but nothing that weakens the policy", async () => {
  Object.assign(process.env, { COSIGN_PRIVATE_INFRASTRUCTURE: "true", COSIGN_REGISTRY_TOKEN: "token" });
  await newRun().verify(SIGNED);
  expect(calls()).toEqual([expect.stringContaining(` -- ${SIGNED} token`)]);
});

test("keeps a host without a dot from being taken for a Docker Hub path", async () => {
  await newRun().verify("localhost/signed");
  expect(calls()).toEqual([expect.stringContaining(" -- localhost:443/signed:latest")]);
});

test.each([true, false])(
  "with transparencyLog %s, cosign skips the logs only if that is false",
  async (transparencyLog) => {
    await newRun({ transparencyLog }).verify(SIGNED);
    const skips = !transparencyLog;
    expect(calls()[0].match(/--insecure\S*/g)).toEqual([
      `--insecure-ignore-tlog=${skips}`,
      `--insecure-ignore-sct=${skips}`,
    ]);
  },
);

test("requires the whole identity to match identityPattern", async () => {
  await newRun(keyless({ identity: undefined, identityPattern: "ci|release" })).verify(SIGNED);
  expect(calls()[0].match(/--certificate\S*/g)).toEqual([
    "--certificate-oidc-issuer=https://id",
    "--certificate-identity-regexp=^(?:ci|release)$",
  ]);
});
