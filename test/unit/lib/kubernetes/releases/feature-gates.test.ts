import { FEATURE_GATES, KUBEADM_GATES } from "../../../../../lib/kubernetes/releases/feature-gates";
import { unmetDependencies } from "../../../../../lib/kubernetes/releases/gate-errors";
import { NEWEST_MINOR, OLDEST_MINOR } from "../../../../../lib/kubernetes/version";

const MINORS = Array.from({ length: NEWEST_MINOR - OLDEST_MINOR + 1 }, (_, index) => OLDEST_MINOR + index);

test.each([
  ["PodCertificateRequest", 33, { PodCertificateRequest: true }, false],
  ["PodCertificateRequest", 36, {}, false],
  ["PodCertificateRequest", 36, { PodCertificateRequest: true }, true],
  ["PodCertificateRequest", 36, { AllAlpha: true }, false],
  ["PodCertificateRequest", 36, { AllBeta: true }, true],
  ["PodCertificateRequest", 36, { AllBeta: true, PodCertificateRequest: false }, false],
  ["PodCertificateRequest", 37, { AllBeta: false }, true],
  ["SidecarContainers", 32, { SidecarContainers: false }, false],
  ["SidecarContainers", 33, { SidecarContainers: false }, true],
  ["SidecarContainers", 37, { SidecarContainers: false }, true],
  ["GangScheduling", 37, { GangScheduling: true }, false],
  ["constructor", 37, {}, false],
])("%s on 1.%i with %j is on: %s", (gate, minor, settings, expected) => {
  expect(FEATURE_GATES.isEnabled(gate, minor, settings)).toBe(expected);
});

test("a removal counts from its minor on", () => {
  expect(MINORS.map((minor) => KUBEADM_GATES.removedIn("EtcdLearnerMode", minor)).slice(0, 5)).toEqual([
    undefined,
    undefined,
    undefined,
    33,
    33,
  ]);
});

test.each(MINORS)("on 1.%i, every dependency is a gate, and the defaults meet them all", (minor) => {
  const gates = FEATURE_GATES.names(minor);
  const needed = gates.flatMap((gate) => FEATURE_GATES.state(gate, minor).needs ?? []);
  expect(needed.length > 0).toBe(minor >= 35);
  expect(needed.filter((gate) => !gates.includes(gate))).toEqual([]);
  expect(unmetDependencies(FEATURE_GATES, minor, {})).toEqual([]);
});
