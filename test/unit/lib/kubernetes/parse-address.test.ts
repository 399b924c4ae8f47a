import { parseAddress, parseSubnet } from "../../../../lib/kubernetes/addresses";

const TEN = "00001010";

test.each([
  ["10.0.0.0", TEN.padEnd(32, "0")],
  ["010.0.0.00", TEN.padEnd(32, "0")],
  ["::ffff:10.0.0.0", TEN.padEnd(32, "0")],
  ["::10.0.0.0", "0".repeat(96) + TEN.padEnd(32, "0")],
  ["::", "0".repeat(128)],
  ["8000::", "1".padEnd(128, "0")],
  ["::1", "1".padStart(128, "0")],
])("reads the address %s", (text, bits) => expect(parseAddress(text)).toBe(bits));

test.each(["", "10.0.0", "10.0.0.256", " 10.0.0.1", "10.0.0.1/32", "fe80::1%eth0", "1:2:10.0.0.1", "example.com"])(
  "%j is not an address",
  (text) => expect(parseAddress(text)).toBeUndefined(),
);

test.each([
  ["10.1.2.3/8", { prefix: TEN, width: 32 }],
  ["::/0", { prefix: "", width: 128 }],
  ["10.0.0.0/33", undefined],
  ["10.0.0.0", undefined],
])("reads the subnet %s", (text, subnet) => expect(parseSubnet(text)).toEqual(subnet));
