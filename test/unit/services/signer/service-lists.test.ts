import { ServiceLists } from "../../../../services/signer/service-lists";

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

it("shares a read only within a namespace, and only with requests that were seen before it began", async () => {
  let reads = 0;
  const lists = new ServiceLists({ list: async (path) => [`${++reads} ${path}`] });
  const seenAt = performance.now();
  jest.advanceTimersByTime(1);

  expect(await lists.after(seenAt, "a")).toEqual(["1 /api/v1/namespaces/a/services"]);
  expect(await lists.after(seenAt, "a")).toEqual(["1 /api/v1/namespaces/a/services"]);
  expect(await lists.after(seenAt, "b")).toEqual(["2 /api/v1/namespaces/b/services"]);
  expect(await lists.after(performance.now(), "a")).toEqual(["3 /api/v1/namespaces/a/services"]);
});

it("does not keep a failed read", async () => {
  const list = jest.fn().mockRejectedValueOnce(new Error("refused")).mockResolvedValue([]);
  const lists = new ServiceLists({ list });
  await expect(lists.after(-1, "a")).rejects.toThrow("refused");
  jest.advanceTimersByTime(2000);
  expect(await lists.after(-1, "a")).toEqual([]);
});
