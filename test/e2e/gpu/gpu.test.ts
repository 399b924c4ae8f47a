// The real scheduler allocates from slices that the test publishes. Each scenario starts from what the one before it left.
import { stopServers } from "../../support/processes";
import { classes } from "./scenarios/classes";
import { grants } from "./scenarios/grants";
import { report } from "./scenarios/report";
import { usage } from "./scenarios/usage";
import { workloads } from "./scenarios/workloads";
import { GpuFixture } from "./fixture";

const fixture = new GpuFixture();

beforeAll(() => fixture.start());
afterAll(() => Promise.all([stopServers(), fixture.cluster.stop()]));

describe("classes", () => classes(fixture));
describe("grants", () => grants(fixture));
describe("workloads, gangs and quarantine", () => workloads(fixture));
describe("plimsoll gpu", () => report(fixture));
describe("plimsoll gpu usage", () => usage(fixture));

test("the stack is destroyed, claims and gangs too", async () => {
  expect(await fixture.project.destroy("--skip-preview")).toSucceed();
  const left = await fixture.cluster.get(
    "resourceclaims,podgroups,devicetaintrules,validatingadmissionpolicies",
    "--all-namespaces",
  );
  // All namespaces share the guard of volume claims, so it stays.
  expect(left.items.map(({ metadata }) => metadata.name)).toEqual(["plimsoll-claim-guard"]);
});
