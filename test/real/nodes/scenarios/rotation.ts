import { accessLogOf, eventually, identityOf, PORT, readyPodOf, type Pod, type Stack } from "../support";

const TRAFFIC_SWITCH = "/tmp/traffic";

/** The caller's script. Once it is switched on, it logs the answer to each of its calls, or the error. */
export const TRAFFIC = `
  until [ -e ${TRAFFIC_SWITCH} ]; do sleep 5; done
  while sleep 1; do echo "$(wget -qO- http://127.0.0.1:${PORT}/ 2>&1)"; done`;

export function rootRotation(stack: Stack): void {
  test("a root is replaced under traffic, with no failed call and no restart", async () => {
    const pods = await Promise.all(["ledger", "payments"].map((workload) => readyPodOf(workload, stack.namespace)));
    const [ledger, payments] = pods;
    const caller = stack.idOf("payments");
    const answers = async () => (await payments.logs("app")).split("\n").slice(0, -1);
    const callsGoOn = async () => {
      const { length } = await answers();
      await eventually(async () => expect((await answers()).length).toBeGreaterThan(length + 10));
    };
    expect(await payments.exec("app", "touch", TRAFFIC_SWITCH)).toSucceed();
    const oldRoot = (await identityOf(ledger)).root!.fingerprint256;

    const both = { authorities: { initial: {}, next: {} }, propagationSeconds: 1 };
    expect(await stack.upWithTrust({ ...both, signWith: "initial" })).toSucceed();
    await Promise.all(pods.map((pod) => trusts(pod, 2)));
    // In production, propagationSeconds is the wait for this.
    for (const pod of pods) await eventually(async () => expect(await pod.logs("mutual-tls")).toContain("now using"));
    await callsGoOn();

    expect(await stack.upWithTrust({ ...both, signWith: "next" })).toSucceed();
    // A kubelet that restarts renews every certificate at once. One at a time, so that calls cross between the roots.
    for (const pod of pods) {
      expect(await pod.node.ssh("systemctl restart kubelet")).toSucceed();
      await eventually(async () => expect((await identityOf(pod)).root!.fingerprint256).not.toBe(oldRoot));
      await callsGoOn();
    }
    const { serialNumber } = (await identityOf(payments)).leaf;
    await eventually(async () => expect((await accessLogOf(ledger)).at(-1).certificateSerial).toBe(serialNumber));

    // The signer cannot know that nobody holds the old certificates, which last a day.
    const alone = { ...both, authorities: { next: {} }, signWith: "next" };
    expect((await stack.upWithTrust(alone)).output).toContain('too early to retire "initial"');
    expect(await stack.upWithTrust({ ...alone, distrust: ["initial"] })).toSucceed();
    await Promise.all(pods.map((pod) => trusts(pod, 1)));
    await callsGoOn();

    expect((await answers()).filter((answer) => answer !== caller)).toEqual([]);
    for (const pod of pods) {
      expect((await identityOf(pod)).roots.map(({ fingerprint256 }) => fingerprint256)).not.toContain(oldRoot);
      expect((await pod.reread()).containerStatuses).toMatchObject([{ restartCount: 0 }, { restartCount: 0 }]);
    }
  }, 1_800_000);
}

function trusts(pod: Pod, rootCount: number): Promise<void> {
  return eventually(async () => expect((await identityOf(pod)).roots).toHaveLength(rootCount));
}
