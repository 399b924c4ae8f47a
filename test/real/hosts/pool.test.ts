// The life of one pool of two hosts, in order: each scenario starts from what the one before it left.
import { failures } from "./scenarios/failures";
import { joining } from "./scenarios/joining";
import { kubeProxy } from "./scenarios/kube-proxy";
import { removal } from "./scenarios/removal";
import { rolling } from "./scenarios/rolling";
import { expectNoSecretShown } from "./scenarios/secrecy";
import { Stack } from "./scenarios/stack";
import { steadyState } from "./scenarios/steady-state";
import { guests as existing, LabGuest, startGuest } from "./support";

const guests = [new LabGuest("node-1"), new LabGuest("node-2")];
const stack = new Stack("pool");

beforeAll(async () => {
  if (existing().some(({ name }) => name === "node-1")) return;
  await Promise.all([startGuest("node-1", { cgroup: "v1" }), startGuest("node-2", { cgroup: "v2" })]);
});

describe("joining", () => joining(stack, guests));
describe("a settled pool", () => steadyState(stack, guests));
describe("a failed change", () => failures(stack, guests));
describe("a rolling change", () => rolling(stack, guests));
describe("NftablesKubeProxy", () => kubeProxy(stack, guests));
test("no token or key has been shown or stored in clear", () => expectNoSecretShown(stack));
describe("removal", () => removal(stack, guests));
