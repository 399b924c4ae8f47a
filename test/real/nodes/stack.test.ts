// One stack serves every scenario, because a pod takes a minute to start under emulation. Each can also run alone.
import { hardening } from "./scenarios/hardening";
import { mutualTls } from "./scenarios/mutual-tls";
import { resizing } from "./scenarios/resize";
import { rootRotation, TRAFFIC } from "./scenarios/rotation";
import { callerEcho, deployedStack, onNode, PORT, shell } from "./support";

const calls = [{ workload: "ledger", port: PORT }];

const stack = deployedStack("bank", {
  ledger: { ...callerEcho(), ...onNode("node-1"), callers: [{ workload: "payments" }] },
  payments: { ...shell(TRAFFIC), ...onNode("node-2"), calls },
  // It has a certificate of the same domain, and may send. Only the ledger does not list it.
  marketing: {
    ...shell(`netstat -ltn | grep -q 127.0.0.1:${PORT} && echo "The sidecar was listening."`),
    ...onNode("node-2"),
    calls,
  },
});

describe("a HardenedWorkload", () => hardening(stack));
describe("mutual TLS", () => mutualTls(stack));
describe("plimsoll resize", () => resizing(stack));
describe("root rotation", () => rootRotation(stack));
