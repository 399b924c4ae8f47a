import { progressFilter } from "../../../../operations/pulumi/progress";

it("drops rows that repeat, and keeps waits, results and every diagnostic", () => {
  const row = " +  kubernetes:apps/v1:Deployment api";
  const lines: [kept: boolean, line: string][] = [
    [true, `${row} create `],
    [false, `${row} create `],
    [false, `${row} creating (0s) `],
    [true, `${row} creating (2s) Waiting for app ReplicaSet to be available`],
    [false, `${row} creating (9s) error: timed out`],
    [true, `${row} **creating failed** 1 error`],
    [true, "  kubernetes:apps/v1:Deployment (api):"],
    [true, "    error: timed out"],
    [true, "    error: timed out"],
    [true, "    error: kubernetes:apps/v1:Deployment resource has an error: timed out"],
  ];
  const isNews = progressFilter();
  expect(lines.map(([, line]) => [isNews(line), line])).toEqual(lines);
});
