import { usageIn } from "../../../../operations/gpu/usage/totals";
import { csv } from "../../../../cli/formatters/csv";
import { parseTime } from "../../../../cli/options/parsers";

test("a long period is asked for a day at a time, with no step twice and none left out", async () => {
  const asked: string[] = [];
  async function query(text: string, at: number) {
    const seconds = Number(/\[(\d+)s:60s\]/.exec(text)![1]);
    if (text.includes("meter_current")) asked.push(`${seconds} s until ${new Date(at).toISOString()}`);
    return text.startsWith("sum_over_time((sum by (cost_centre,class, currency) (topk")
      ? []
      : [{ labels: { class: "l4" }, value: seconds / 60 }];
  }
  const period = {
    from: new Date("2027-01-01T00:00:30Z"),
    to: new Date("2027-01-02T06:00:30Z"),
    step: 60,
    by: "cost-centre",
  } as const;
  expect(await usageIn({ query }, period)).toMatchObject({
    coverage: 1,
    rows: [{ class: "l4", deviceHours: 30, cost: undefined }],
  });
  expect(asked).toEqual(["86400 s until 2027-01-02T00:00:59.999Z", "21600 s until 2027-01-02T06:00:59.999Z"]);
});

test.each([
  ["=1+1", "'=1+1"],
  ["+1", "'+1"],
  ["-1", "'-1"],
  ["@SUM(A1)", "'@SUM(A1)"],
  [" =1", "'=1"],
  ["\t=1", "\uFFFD=1"],
  ["a;=1", '"a;=1"'],
  ['a,"b"', '"a,""b"""'],
  [1.5, "1.5"],
])("a spreadsheet reads %j as it is", (cell, written) => expect(csv(["a"], [[cell]])).toBe(`a\r\n${written}\r\n`));

test.each(["2027-02-30", "2027-13-01", "2027-01-01T09:30", "1/2/2027", "yesterday"])("%s is no moment", (text) => {
  expect(() => parseTime(text)).toThrow("Give a day such as");
});
