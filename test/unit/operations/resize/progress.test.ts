import { obstacleOf } from "../../../../operations/resize/progress";

const wanted = { requests: { cpu: "0.7" }, limits: { memory: "2048Mi" } };
const resized = { requests: { cpu: "700m", memory: "1Gi" }, limits: { memory: "2Gi" } };

const pod = ({ resources = resized, ready = true, conditions = [] } = {}) => ({
  metadata: { name: "api", uid: "1", generation: 3 },
  spec: { containers: [{ name: "app" }] },
  status: { phase: "Running", conditions, containerStatuses: [{ name: "app", ready, restartCount: 0, resources }] },
});

const condition = (type, reason, observedGeneration = 3) => ({
  conditions: [{ type, reason, message: "So it says.", observedGeneration }],
});

test.each([
  ["the size is enforced, though written in other units", pod(), pod()],
  ["a refusal is left over from an earlier resize", pod(condition("PodResizePending", "Infeasible", 2)), pod()],
  ["the container was not ready before either", pod({ ready: false }), pod({ ready: false })],
])("a resize is done when %s", (_name, now, before) => {
  expect(obstacleOf(now, before, "app", wanted)).toBeUndefined();
});

test.each([
  ["can never do it: So it says.", true, condition("PodResizePending", "Infeasible")],
  ["no room for it now: So it says.", undefined, condition("PodResizePending", "Deferred")],
  ["could not apply it: So it says.", undefined, condition("PodResizeInProgress", "Error")],
  ["did not report", undefined, condition("PodResizeInProgress", undefined)],
  ["did not report", undefined, { resources: { ...resized, limits: { memory: "1Gi" } } }],
  ["did not become ready", undefined, { ready: false }],
])("a resize is not done: %s", (words, isFinal, state) => {
  expect(obstacleOf(pod(state), pod(), "app", wanted)).toEqual({
    refusal: { cause: expect.stringContaining(words), fix: expect.any(String) },
    isFinal,
  });
});
