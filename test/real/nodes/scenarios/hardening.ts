import { readyPodOf, type Pod, type Stack } from "../support";

export function hardening({ namespace }: Stack): void {
  let pod: Pod;
  beforeEach(async () => {
    pod = await readyPodOf("marketing", namespace);
  });

  test("the pod runs in a user namespace of its own", async () => {
    const [inside, outside, count] = (await pod.read("app", "/proc/self/uid_map")).trim().split(/\s+/).map(Number);
    expect({ inside, count }).toEqual({ inside: 0, count: 65536 });
    expect(outside).toBeGreaterThanOrEqual(65536);

    expect((await pod.exec("app", "id", "-u")).stdout).toBe("65532\n");
    const users = await pod.node.ssh("stat --format=%u /proc/[0-9]*");
    expect(users.stdout.split("\n")).toContain(`${outside + 65532}`);
  });

  test("the sidecar is listening before the application starts", async () => {
    expect(await pod.logs("app")).toBe("The sidecar was listening.\n");
    expect(pod.containerStatuses).toMatchObject([
      { name: "mutual-tls", restartCount: 0, ready: true },
      { name: "app", restartCount: 0, ready: true },
    ]);
  });
}
