import { parseDuration } from "../../../../lib/kubernetes/duration";

test.each([
  ["0", 0],
  ["1h30m", 5.4e12],
  ["1.5h", 5.4e12],
  ["100ms", 1e8],
  ["0.1s", 1e8],
  ["-2µs", -2000],
])("%s is %d ns", (text, nanoseconds) => expect(parseDuration(text)).toBe(nanoseconds));

test.each(["", "5", "1d", "1h 30m", "s", "1hx"])("%j is no duration", (text) => {
  expect(parseDuration(text)).toBeUndefined();
});
