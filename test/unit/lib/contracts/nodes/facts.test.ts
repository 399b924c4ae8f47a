import { parseFacts } from "../../../../../lib/contracts/nodes/facts";

test("facts are read from among other lines", () => {
  const text =
    "baseline 1\r\nos-name Debian GNU/Linux\r\ncgroup-version 2\nswap on\nfile client-ca 44 root:root /a b\n";
  expect(parseFacts(text)).toStrictEqual({
    osName: "Debian GNU/Linux",
    cgroupVersion: 2,
    swap: true,
    files: [{ role: "client-ca", mode: "044", owner: "root:root", path: "/a b" }],
  });
});

test("a value that makes no sense is left out", () => {
  const text =
    "cgroup-version 3\nswap maybe\nselinux on\nfile shadow 600 root:root /a\nfile client-ca 999 root:root /a";
  expect(parseFacts(text)).toStrictEqual({});
});
