import * as values from "../../../../../components/core/arguments/values";

const cases = {
  cpu: { valid: ["2", "0.5", "500m", "1.125"], invalid: ["0", "-1", "4Gi", "0.0005", "1.5m", "two", "", 2] },
  bytes: { valid: ["512Mi", "4Gi", "1.5Gi", "1G", "1048576"], invalid: ["512m", "512", "4GB", "4 Gi", "-1Gi", ""] },
  cidr: {
    valid: ["10.0.0.0/8", "0.0.0.0/0", "2001:db8::/32"],
    invalid: ["10.0.0.1", "10.0.0.0/33", "010.0.0.0/8", "db/24"],
  },
  dnsLabel: { valid: ["a", "3scale", "a".repeat(63)], invalid: ["", "A", "a.b", "-a", "a-", "a\n", "a".repeat(64)] },
  objectName: { valid: ["a.b-c"], invalid: ["a..b", "a_b", "a".repeat(254)] },
  dataKey: { valid: [".env", "tls.key"], invalid: ["", ".", "..data", "dir/file"] },
  qualifiedName: { valid: ["tier", "example.com/Tier_1"], invalid: ["", "/tier", "example.com/", "a/b/c", "Ex.com/a"] },
  labelValue: { valid: ["", "Team_1.a"], invalid: ["team@example.com", "two words", "a".repeat(64)] },
};

describe.each(Object.entries(cases))("%s", (name, { valid, invalid }) => {
  const passes = (value: unknown) => values[name as keyof typeof cases].safeParse(value).success;
  test.each(valid)("takes %j", (value) => expect(passes(value)).toBe(true));
  test.each<unknown>(invalid)("refuses %j", (value) => expect(passes(value)).toBe(false));
});
