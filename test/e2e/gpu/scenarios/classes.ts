import { EXPRESSIONS } from "../../../unit/support/device-expressions";
import { CLASSES } from "../../../unit/support/gpu-fleet";
import { until } from "../../../support/until";
import { claim, DRA, pod, whyPending, type GpuFixture } from "../fixture";

export function classes(fixture: GpuFixture) {
  test("go up under the pack, with a warning for the size that an L4 is sold with", async () => {
    const up = await (await fixture.want({})).up("--skip-preview");
    expect(up).toSucceed();
    expect(up.apiWarnings()).toEqual([]);
    expect(up.output).toContain(
      "minMemory is 24Gi, but GPUs that are sold with that much report less (NVIDIA L4: 22.5Gi)",
    );
    expect(up.output.match(/\[(?:gpu-access|device-selector)\].*/g)).toEqual([expect.stringContaining("sold with")]);
  });

  test.each(Object.entries(CLASSES))("%s gets exactly the devices meant", async (name, [, devices]) => {
    const allocated = await fixture.allocate(name, devices.length + 1);
    await fixture.clear("default");
    expect(allocated).toEqual(devices);
  });

  test("the scheduler reads CEL as the command and the pack do", async () => {
    for (const [at, [expression]] of EXPRESSIONS.entries()) {
      // With admin access, they do not compete for the four devices.
      const exactly = { deviceClassName: "h100", adminAccess: true, selectors: [{ cel: { expression } }] };
      await fixture.api.create(`${DRA}/namespaces/default/resourceclaims`, claim(`cel-${at}`, { exactly }));
      const resourceClaims = [{ name: "it", resourceClaimName: `cel-${at}` }];
      await fixture.api.create("/api/v1/namespaces/default/pods", pod(`cel-${at}`, { resourceClaims }));
    }
    const verdictOf = (one) => {
      const why = one.spec.nodeName ? "" : whyPending(one)!;
      return why.includes("CEL runtime error") ? (why.includes("no such key") ? "missing" : "failed") : why === "";
    };
    const verdicts = await until(() =>
      Promise.all(
        EXPRESSIONS.map(async ([expression], at) => [
          expression,
          verdictOf((await fixture.pods("default", `cel-${at}`))[0]),
        ]),
      ),
    );
    await fixture.clear("default");
    expect(verdicts).toEqual(EXPRESSIONS);
  });
}
