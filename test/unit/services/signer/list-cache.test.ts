import { ListCache } from "../../../../services/signer/list-cache";

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

it("shares a read for ten seconds, for the same list, with requests that were seen before it began", async () => {
  let reads = 0;
  async function* pages() {
    yield { items: [++reads] };
    yield { items: [0] };
  }
  const lists = new ListCache({ pages }, String);
  const seenAt = performance.now();
  jest.advanceTimersByTime(1);

  expect(await lists.listSince(seenAt, "/a")).toEqual(["1", "0"]);
  expect(await lists.listSince(seenAt, "/a")).toEqual(["1", "0"]);
  expect(await lists.listSince(seenAt, "/b")).toEqual(["2", "0"]);
  expect(await lists.listSince(seenAt, "/a", { fieldSelector: "spec.nodeName=other" })).toEqual(["3", "0"]);
  expect(await lists.listSince(performance.now(), "/a")).toEqual(["4", "0"]);
  jest.advanceTimersByTime(10_000);
  expect(await lists.listSince(seenAt, "/a")).toEqual(["5", "0"]);
});
