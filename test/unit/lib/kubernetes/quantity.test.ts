import { parseQuantity } from "../../../../lib/kubernetes/quantity";

test.each([
  ["700m", 0.7],
  [".5", 0.5],
  [2, 2],
  ["4Gi", 4 * 1024 ** 3],
  ["1.5G", 1.5e9],
  ["12e3", 12000],
  ["1E", 1e18],
])("%j is %d", (quantity, value) => {
  expect(parseQuantity(quantity)).toBe(value);
});

test.each(["", "4GB", "4 Gi", "1K", "1ki", "Gi", "1e3Mi", NaN])("%j is no quantity", (quantity) => {
  expect(parseQuantity(quantity)).toBeUndefined();
});
