import type { Json } from "../../support";
import { stopServers } from "../../support/processes";
import { Replica } from "../../support/replica";
import { until } from "../../support/until";
import { wrongClock } from "../../support/wrong-clock";
import { admin, signerOf, stackOf } from "./support/stack";
import { Tenant } from "./support/tenant";

const DAY = 86_400_000;
const YEAR = 365 * DAY;
const domain = "clock.example.com";
const { name, namespace } = signerOf("identity", domain);
const STATE = `/api/v1/namespaces/${namespace}/configmaps/${domain}`;

// The tests share one trust domain, and run in order.
let tenant: Tenant;
let pod: Json;

beforeAll(async () => {
  const stack = await stackOf({ identity: { domain } });
  expect(await stack.up("--skip-preview")).toSucceed();
  tenant = await Tenant.create(admin, "clock", domain);
  pod = await tenant.pod();
});
afterEach(stopServers);

const rotationState = async () => (await admin.get(STATE)).data;
const daysUntil = async (key: string) => (Date.parse((await rotationState())[key]) - Date.now()) / DAY;
const fromNow = (milliseconds: number) => new Date(Date.now() + milliseconds).toISOString();

async function startWith(skew: number) {
  const clock = wrongClock(skew);
  const { spec } = await admin.get(`/apis/apps/v1/namespaces/${namespace}/deployments/${name}`);
  const start = await Replica.preparePod(admin, namespace, spec.template.spec, { env: clock.env });
  return { replica: start(), clock };
}

/** Asks for a certificate, and waits until the replica has tried to answer. */
async function expectRefusal(replica: Replica, direction: string): Promise<Json> {
  const before = await rotationState();
  const request = await tenant.request(pod);
  await until(() => expect(replica.events("request-pending")).not.toEqual([]));

  expect(await rotationState()).toEqual(before);
  expect(await replica.ask("/readyz")).toEqual({
    status: 503,
    body: expect.stringContaining(`clock is 525600 minutes ${direction} the API server's`),
  });
  expect(replica.events("request-pending")[0].reason).toBe("ClockSkew");
  expect((await tenant.statusOf(request)).conditions).toBeUndefined();
  return request;
}

it("generates no root under a wrong clock, and starts work once the clock is right", async () => {
  const { replica, clock } = await startWith(YEAR);
  const request = await expectRefusal(replica, "ahead of");
  expect(await tenant.bundles()).toEqual({});
  expect((await admin.get(`/api/v1/namespaces/${namespace}/secrets`)).items).toEqual([]);

  clock.jumpTo(0);
  await replica.ready();
  await tenant.certificateFor(request);
});

it.each([
  ["ahead of", YEAR],
  ["behind", -YEAR],
])("leaves a root that is in use alone when it starts a year %s the API server", async (direction, skew) => {
  const { replica } = await startWith(skew);
  await expectRefusal(replica, direction);
  expect((await rotationState()).inUse).toBe("initial");
  expect(await daysUntil("initial.inUseUntil")).toBeCloseTo(1, 1);
});

it("stops when its clock jumps, and resumes when the clock is corrected", async () => {
  const { replica, clock } = await startWith(0);
  await replica.ready();
  await until(async () => {
    const { items } = await admin.get(tenant.requests);
    expect(items.filter(({ status }) => !status.conditions)).toEqual([]);
  });
  clock.jumpTo(YEAR);
  const request = await expectRefusal(replica, "ahead of");
  // A change of the rotation state makes it check the roots again.
  await admin.patch(STATE, { metadata: { labels: { touched: "true" } } });
  await until(() => expect(replica.events("fault")[0].message).toContain("ahead of the API server's"));
  expect((await rotationState()).inUse).toBe("initial");

  clock.jumpTo(0);
  await replica.ready();
  await tenant.certificateFor(request);
  expect(await daysUntil("initial.inUseUntil")).toBeCloseTo(1, 1);
});

it("dates certificates by the API server's clock when its own is a little ahead", async () => {
  await startWith(150_000);
  const { leaf } = await tenant.certify(pod);
  expect(Date.parse(leaf.validFrom)).toBeLessThan(Date.now());
});

it("repairs a rotation state that a clock a year ahead has written", async () => {
  const data = { inUse: "", "initial.publishedAt": fromNow(YEAR), "initial.inUseUntil": fromNow(YEAR + DAY) };
  await admin.patch(STATE, { data });
  const replica = await Replica.start(admin, { name, namespace });
  await until(() => expect(replica.events("ledger-repaired")).toHaveLength(1), { seconds: 30 });

  expect(await daysUntil("initial.inUseUntil")).toBeCloseTo(1, 1);
  expect(await daysUntil("initial.publishedAt")).toBeCloseTo(0, 1);
  expect((await rotationState()).inUse).toBe("initial");
});

it("keeps a root for a pod whose certificate may be from when the settings allowed longer ones", async () => {
  const podCertificate = {
    signerName: `${domain}/spiffe`,
    keyType: "ECDSAP256",
    credentialBundlePath: "credentials.pem",
    maxExpirationSeconds: (30 * DAY) / 1000,
  };
  await tenant.pod({}, { volumes: [{ name: "identity", projected: { sources: [{ podCertificate }] } }] });
  await admin.patch(STATE, { data: { "initial.inUseUntil": fromNow(YEAR) } });
  await Replica.start(admin, { name, namespace });
  await until(async () => expect(await daysUntil("initial.inUseUntil")).toBeCloseTo(30, 1), { seconds: 30 });
});
