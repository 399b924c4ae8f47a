import { FEATURE_GATES } from "../../../lib/kubernetes/releases/feature-gates";
import generated from "../../../lib/kubernetes/releases/feature-gates.generated.json";
import { COMPONENTS } from "../../../lib/kubernetes/command-lines";
import { featureGate } from "../../../policy-pack/rules/nodes/feature-gate";
import { componentPod } from "../../unit/policy-pack/support/objects";
import { assess } from "../../unit/policy-pack/support/rule-table";
import { binaryMinor, disagreements, tryFlags } from "./binaries";

let target: number;
beforeAll(async () => {
  target = await binaryMinor();
});

/** The scheduler does not link the module that declares these. The table is one for all components. */
const NOT_IN_SCHEDULER = /^(?:Cloud)?ControllerManager/;

const defaultOf = (gate) => FEATURE_GATES.state(gate, target)?.default;

async function ruleAgrees(component, ...flags) {
  const { accepted } = await tryFlags(component, ...flags);
  const { findings } = await assess([featureGate], componentPod(component, ...flags), { target });
  return accepted === (findings.length === 0);
}

describe.each(COMPONENTS)("%s", (component) => {
  it("takes every gate that the table lists, at its default", async () => {
    const gates = FEATURE_GATES.names(target)
      .filter((gate) => component !== "kube-scheduler" || !NOT_IN_SCHEDULER.test(gate))
      .map((gate) => `${gate}=${defaultOf(gate)}`);
    expect(await tryFlags(component, `--feature-gates=${gates}`)).toMatchObject({ accepted: true });
  });

  it("offers no gate that the table lacks or has another default for", async () => {
    const { output } = await tryFlags(component, "--help");
    const offered = [...output.matchAll(/(\w+)=true\|false \(\w+ - default=(\w+)\)/g)];
    expect(offered.length).toBeGreaterThan(50);
    // For a gate that waits a release so that a rollback stays possible, the help shows the default to come.
    const defaults = (gate) => [target, target + 1].map((minor) => String(FEATURE_GATES.state(gate, minor)?.default));
    const differing = offered.filter(([, gate, value]) => !defaults(gate).includes(value)).map(([, gate]) => gate);
    expect(differing).toEqual(["AllAlpha", "AllBeta"]);
  });

  it("agrees with the rule on prefixes, stages and malformed settings", async () => {
    const settings = [
      "kube:WatchList=true",
      "kube:WatchList=true,APIServerIdentity=true",
      "other:WatchList=true",
      "AllAlpha=true",
      "AllBeta=false",
      "AllAlpha=true,AllBeta=true",
      "WatchList = T,",
      "WatchList=yes",
      "WatchList",
      "watchlist=true",
    ];
    expect(await disagreements(settings, (gates) => ruleAgrees(component, `--feature-gates=${gates}`))).toEqual([]);
  });
});

// The components share one table and one parser, so the smallest stands for all.
it("refuses a changed gate exactly when the rule reports it, for every gate of every release", async () => {
  const changes = Object.keys(generated).map((gate) => `--feature-gates=${gate}=${!defaultOf(gate)}`);
  expect(await disagreements(changes, (flag) => ruleAgrees("kube-proxy", flag))).toEqual([]);
});

it("agrees with the rule on the newest locks, when it emulates the release before", async () => {
  const emulation = target > 31 ? [`--emulated-version=1.${target - 1}`] : [];
  const changes = FEATURE_GATES.names(target - 1)
    .filter((gate) => FEATURE_GATES.history(gate).some((change) => change.locked && change.since === target))
    .filter(
      (gate) => !FEATURE_GATES.names(target).some((other) => FEATURE_GATES.state(other, target).needs?.includes(gate)),
    )
    .map((gate) => `--feature-gates=${gate}=${!defaultOf(gate)}`);
  expect(await disagreements(changes, (flag) => ruleAgrees("kube-scheduler", flag, ...emulation))).toEqual([]);
});
