import { HttpError } from "../../../../lib/client/json-endpoint";
import { log } from "../../../../services/shared/log";
import { metrics } from "../../../../services/signer/metrics";
import { PostponedError } from "../../../../services/signer/postponed";
import { RequestQueue } from "../../../../services/signer/request-queue";

jest.mock("../../../../services/shared/log", () => ({ log: jest.fn() }));
beforeEach(() => jest.useFakeTimers().clearAllMocks());
afterEach(() => jest.useRealTimers());

const request = (uid: string, more = {}) => ({ metadata: { uid }, spec: {}, ...more });
const wait = (seconds: number) => jest.advanceTimersByTimeAsync(seconds * 1000);

async function pendingIn(queue: RequestQueue) {
  queue.updateMetrics();
  const { values } = await metrics.pending.get();
  return Object.fromEntries(values.filter(({ value }) => value > 0).map(({ labels, value }) => [labels.reason, value]));
}

it("answers a request once, as last seen, however often it is reported", async () => {
  const answer = jest.fn();
  const queue = new RequestQueue(answer);
  queue.add(request("a"));
  queue.add(request("a", { newer: true }));
  await wait(60);
  expect(answer.mock.calls).toEqual([[request("a", { newer: true }), expect.any(Number)]]);
  expect(await pendingIn(queue)).toEqual({});
});

it("drops what another replica answered, what was deleted, and what a new listing lacks", async () => {
  const answer = jest.fn();
  const queue = new RequestQueue(answer);
  for (const uid of ["answered", "deleted", "unlisted", "waiting"]) queue.add(request(uid));
  queue.add(request("answered", { status: { conditions: [{}] } }));
  queue.remove("deleted");
  queue.keepOnly(new Set(["answered", "deleted", "waiting"]));
  await wait(60);
  expect(answer.mock.calls.map(([{ metadata }]) => metadata.uid)).toEqual(["waiting"]);
});

it.each([
  ["IssuerExpiring", new PostponedError("IssuerExpiring", "soon"), 1],
  ["ApiServerError", new HttpError("broken", 500), 1],
  ["Queued", new HttpError("another replica came first", 409), 0],
])("counts %s, logs it at most once, and never waits over 15 s to try again", async (reason, error, lines) => {
  const answer = jest.fn().mockRejectedValue(error);
  const queue = new RequestQueue(answer);
  queue.add(request("a"));
  await wait(3600);
  expect(await pendingIn(queue)).toEqual({ [reason]: 1 });
  expect((await metrics.oldestPending.get()).values[0].value).toBe(3600);
  expect(log).toHaveBeenCalledTimes(lines);

  answer.mockResolvedValue(undefined);
  await wait(15);
  expect(await pendingIn(queue)).toEqual({});
});

it("retries with data that was read after the failure", async () => {
  let failedAt;
  const answer = jest
    .fn()
    .mockImplementationOnce(() => Promise.reject(new Error(String((failedAt = performance.now())))));
  new RequestQueue(answer).add(request("a"));
  await wait(60);
  expect(answer.mock.calls[1][1]).toBe(failedAt);
});

it("works on eight at a time, and on stopping finishes those and begins no more", async () => {
  let finished = 0;
  const answer = jest.fn(() => new Promise((resolve) => setTimeout(() => resolve(finished++), 5000)));
  const queue = new RequestQueue(answer);
  for (let index = 0; index < 40; index++) queue.add(request(String(index)));
  await wait(1);

  const finishedAtStop = queue.stop().then(() => finished);
  await wait(60);
  expect(await finishedAtStop).toBe(8);
  expect(answer).toHaveBeenCalledTimes(8);
});
