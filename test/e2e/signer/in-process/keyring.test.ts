import { issuerIn } from "../../../../services/signer/authorities/secret";
import { generatedAuthority } from "../../../../services/signer/authorities/generated";
import { HttpError } from "../../../../lib/client/json-endpoint";
import { log } from "../../../../services/shared/log";
import { TrustBundles } from "../../../../services/signer/rotation/trust-bundles";
import { Keyring } from "../../../../services/signer/rotation/keyring";
import { RotationStateStore } from "../../../../services/signer/rotation/state-store";
import { CA, certify, secretDataOf } from "../support/pki";

jest.mock("../../../../services/shared/log", () => ({ log: jest.fn() }));
beforeEach(() => jest.clearAllMocks());

const DOMAIN = "example.com";
const STATE = "/api/v1/namespaces/trust-example-com/configmaps/example.com";
const root = certify("/CN=Root");
const issuerUnder = (issuer, options = {}) =>
  issuerIn({ metadata: {}, data: secretDataOf(certify("/CN=Pods", { issuer, ...options }), issuer) });

/** An API server in a Map, whose plan has one authority, "ca". */
function fakeApi() {
  const annotations = {
    "plimsoll/authorities": "ca",
    "plimsoll/sign-with": "ca",
    "plimsoll/propagation-seconds": "900",
  };
  const objects = new Map([[STATE, { metadata: { annotations } }]]);
  const read = async (path) => objects.get(path);
  const write = async (path, object) => void objects.set(path, object);
  return {
    objects,
    annotations,
    ...{ get: read, find: read, apply: write, replace: jest.fn(write) },
    list: async (collection) =>
      [...objects].filter(([path]) => path.startsWith(collection)).map(([, object]) => object),
    bundles: () => [...objects.values()].flatMap(({ spec }) => spec?.trustBundle ?? []),
  };
}

async function started(api, authority) {
  const keyring = new Keyring(
    DOMAIN,
    new Map([["ca", authority]]),
    new RotationStateStore(api, DOMAIN),
    new TrustBundles(api, DOMAIN),
  );
  await keyring.refresh();
  return keyring;
}

const UNUSABLE = [
  ["expires at", () => issuerUnder(root, { endMinutes: 30 })],
  ["is not valid before", () => issuerUnder(root, { startMinutes: 30 })],
  [
    "name constraints forbid",
    () => issuerUnder(root, { extensions: [...CA, "nameConstraints=permitted;URI:example.org"] }),
  ],
  ["half replaced", () => Promise.reject(new Error("It is half replaced."))],
];

it.each(UNUSABLE)("does not publish a new authority, and is not ready, if: %s", async (fault, load) => {
  const api = fakeApi();
  const keyring = await started(api, { load });
  expect(api.bundles()).toEqual([]);
  expect(keyring.readinessErrors().join()).toContain(fault);
  expect(() => keyring.signing()).toThrow(expect.objectContaining({ reason: "IssuerUnavailable" }));
});

it.each([...UNUSABLE, ["Its root has changed", () => issuerUnder(certify("/CN=Root"))]])(
  "goes on with the previous issuer, and logs it once, if a renewal's fault is: %s",
  async (fault, load) => {
    const [api, issuer] = [fakeApi(), issuerUnder(root)];
    const renewal = load();
    const keyring = await started(api, { load: jest.fn(() => renewal).mockReturnValueOnce(issuer) });
    await keyring.refresh();
    await keyring.refresh();

    expect(keyring.signing()).toEqual({ authority: "ca", issuer });
    expect([keyring.readinessErrors(), api.bundles()]).toEqual([[], [root.certificate]]);
    expect(log.mock.calls.filter(([event]) => event === "fault")).toEqual([
      ["fault", expect.objectContaining({ message: expect.stringContaining(fault) })],
    ]);
  },
);

it("makes no second key for a generated authority whose Secret was deleted", async () => {
  const api = fakeApi();
  const start = () => started(api, generatedAuthority(api, DOMAIN, "ca"));
  await start();
  const secret = "/api/v1/namespaces/trust-example-com/secrets/ca.example.com";
  expect(api.objects.delete(secret)).toBe(true);

  expect((await start()).readinessErrors().join()).toContain("is gone. Restore it, or rotate");
  expect(api.objects.has(secret)).toBe(false);
});

it("does not bring back a distrusted root when its name is used again", async () => {
  const api = fakeApi();
  const start = () => started(api, generatedAuthority(api, DOMAIN, "ca"));
  const plan = (name, distrust) =>
    Object.assign(api.annotations, {
      "plimsoll/authorities": name,
      "plimsoll/sign-with": name,
      "plimsoll/distrust": distrust,
    });
  api.delete = async (path) => void api.objects.delete(path);
  const running = await start();
  plan("emergency", "ca");
  await running.refresh();

  plan("ca", "");
  await running.refresh();
  for (const keyring of [running, await start()])
    expect(keyring.readinessErrors().join()).toContain("withdrawn by distrust");
  expect(api.bundles()).toEqual([]);
});

it("says what a cluster without the API lacks", async () => {
  const api = { ...fakeApi(), list: () => Promise.reject(new HttpError("", 404)) };
  expect((await started(api, { load: () => issuerUnder(root) })).readinessErrors().join()).toContain(
    "needs Kubernetes 1.37",
  );
});

describe("reserving the root for a certificate", () => {
  const notAfter = new Date(Date.now() + 3_600_000);

  it("takes one write for a burst, and another try if a replica got in between", async () => {
    const api = fakeApi();
    const keyring = await started(api, { load: () => issuerUnder(root) });
    api.replace.mockClear().mockRejectedValueOnce(new HttpError("conflict", 409));
    await Promise.all(Array.from({ length: 50 }, () => keyring.reserve("ca", notAfter)));

    expect(api.replace).toHaveBeenCalledTimes(2);
    expect(Date.parse(api.objects.get(STATE).data["ca.inUseUntil"])).toBeGreaterThan(notAfter.getTime());
  });

  it("fails if the authority has left the plan since this replica last looked", async () => {
    const api = fakeApi();
    const keyring = await started(api, { load: () => issuerUnder(root) });
    Object.assign(api.annotations, { "plimsoll/authorities": "next", "plimsoll/sign-with": "next" });

    await expect(keyring.reserve("ca", notAfter)).rejects.toMatchObject({ reason: "IssuerUnavailable" });
    expect(api.objects.get(STATE).data.inUse).toBe("");
  });
});
