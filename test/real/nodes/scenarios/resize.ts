import { cluster, plimsollCommand, readyPodOf, run, type Pod, type Stack } from "../support";

export function resizing({ namespace }: Stack): void {
  let pod: Pod;
  beforeEach(async () => {
    pod = await readyPodOf("marketing", namespace);
  });

  const resize = (...flags: string[]) => {
    const target = ["deployment/marketing", "--namespace", namespace, "--kubeconfig", cluster.kubeconfig];
    return run(process.execPath, [plimsollCommand, "resize", ...target, "--timeout", "300", ...flags]);
  };
  const cgroup = async (container: string, file: string) =>
    (await pod.read(container, `/sys/fs/cgroup/${file}`)).trim();
  const restarts = async () => (await pod.reread()).containerStatuses.map(({ restartCount }) => restartCount);
  const containerIds = async () => (await pod.reread()).containerStatuses.map(({ containerID }) => containerID);

  test("changes the CPU of a running container", async () => {
    const before = await containerIds();
    expect(await cgroup("app", "cpu.max")).toBe("50000 100000");

    expect(await resize("--cpu-request", "100m", "--cpu-limit", "750m")).toSucceed();
    expect(await cgroup("app", "cpu.max")).toBe("75000 100000");
    expect(await containerIds()).toEqual(before);
  });

  test("changes the CPU of a sidecar", async () => {
    const before = await containerIds();
    expect(await resize("--container", "mutual-tls", "--cpu-limit", "900m")).toSucceed();
    expect(await cgroup("mutual-tls", "cpu.max")).toBe("90000 100000");
    expect(await containerIds()).toEqual(before);
  });

  test.each([
    ["more than the node has", "8"],
    // With the sidecar's, this is the node's whole CPU, and other pods hold some of that.
    ["more than the node has free", "950m"],
  ])("explains a request for %s, and leaves the container as it was", async (_, cpu) => {
    const before = [await containerIds(), await cgroup("app", "cpu.max")];
    const { exitCode, output } = await resize("--cpu-request", cpu, "--cpu-limit", cpu, "--timeout", "45");
    expect({ exitCode, output }).toEqual({ exitCode: 1, output: expect.stringMatching(/enough.*cpu/i) });
    expect([await containerIds(), await cgroup("app", "cpu.max")]).toEqual(before);
  });

  test("restarts the application alone for more memory, as its policy says", async () => {
    const [sidecar, app] = await restarts();
    expect(await resize("--memory-request", "48Mi", "--memory-limit", "96Mi")).toSucceed();
    expect(await cgroup("app", "memory.max")).toBe(`${96 * 2 ** 20}`);
    expect(await restarts()).toEqual([sidecar, app + 1]);
  });
}
