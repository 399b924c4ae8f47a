import { ClusterClock } from "../../../../lib/client/clock";

const SERVER = Date.parse("2027-03-01T09:00:00Z");
const MINUTE = 60_000;
const YEAR = 365 * 24 * 60 * MINUTE;

beforeEach(() => jest.useFakeTimers());
afterAll(() => jest.useRealTimers());

function clockSkewedBy(skew) {
  jest.setSystemTime(SERVER + skew);
  const clock = new ClusterClock();
  clock.observe(new Date(SERVER).toUTCString());
  return clock;
}

it("keeps the node's milliseconds while the clocks agree", () => {
  expect(clockSkewedBy(750).checkedNow()).toBe(SERVER + 750);
});

it.each([2 * MINUTE, -2 * MINUTE])("corrects a skew of %d ms, and reports no error", (skew) => {
  expect(clockSkewedBy(skew).checkedNow()).toBe(SERVER);
});

it.each([
  [YEAR, "525600 minutes ahead of"],
  [-4 * MINUTE, "4 minutes behind"],
])("corrects a skew of %d ms, and reports it", (skew, words) => {
  const clock = clockSkewedBy(skew);
  expect(clock.now()).toBe(SERVER);
  expect(() => clock.checkedNow()).toThrow(`${words} the API server's`);
});

it("sees a jump and its correction with no further response", () => {
  const clock = clockSkewedBy(0);
  jest.advanceTimersByTime(10 * MINUTE);
  expect(clock.skewError()).toBeUndefined();
  jest.setSystemTime(SERVER + YEAR);
  expect([clock.now(), clock.skewError()]).toEqual([SERVER + 10 * MINUTE, expect.stringContaining("ahead")]);
  jest.setSystemTime(SERVER + 10 * MINUTE);
  expect(clock.skewError()).toBeUndefined();
});

it.each([undefined, "soon"])("ignores the header %s", (header) => {
  const clock = clockSkewedBy(YEAR);
  clock.observe(header);
  expect(clock.now()).toBe(SERVER);
});
