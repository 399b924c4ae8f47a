import { dnsNamesOf } from "../../../../services/signer/dns-names";

const service = (spec, name = "db") => ({ metadata: { name, namespace: "risk" }, spec });
const pod = (spec = {}, labels = { app: "db", tier: "" }) => ({ metadata: { labels }, spec });
const selector = { app: "db" };
const namesOf = (member, ...services) => dnsNamesOf(member, services, "cluster.test");
const SERVICE_NAMES = ["db.risk.svc", "db.risk.svc.cluster.test"];

it("names a Service that selects the pod, with and without the cluster's domain", () => {
  expect(namesOf(pod(), service({ selector }))).toEqual(SERVICE_NAMES);
});

it.each([
  ["no selector", {}],
  ["an empty selector", { selector: {} }],
  ["another value", { selector: { app: "web" } }],
  ["one label more", { selector: { ...selector, role: "primary" } }],
  ["an empty label that the pod lacks", { selector: { role: "" } }],
  ["a label that every object inherits", { selector: { constructor: "" } }],
  ["an external name, which ignores its selector", { selector, type: "ExternalName" }],
])("leaves out a Service with %s", (_, spec) => {
  expect(namesOf(pod(), service(spec))).toEqual([]);
});

it("gives a pod without labels no name", () => {
  expect(namesOf({ metadata: {}, spec: {} }, service({ selector }))).toEqual([]);
});

it("names the pod itself only under the headless Service that is its subdomain", () => {
  const headless = service({ selector, clusterIP: "None" });
  const member = pod({ hostname: "db-0", subdomain: "db" });
  expect(namesOf(member, headless)).toEqual(["db-0.db.risk.svc", "db-0.db.risk.svc.cluster.test", ...SERVICE_NAMES]);
  expect(namesOf(member, service({ selector }))).toEqual(SERVICE_NAMES);
  expect(namesOf(pod({ hostname: "db-0", subdomain: "other" }), headless)).toEqual(SERVICE_NAMES);
  expect(namesOf(pod({ subdomain: "db" }), headless)).toEqual(SERVICE_NAMES);
});
