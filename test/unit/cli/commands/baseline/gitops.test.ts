import { agent, application, fluxKustomization, namespaceAt } from "../../../../support/gitops";
import { folderWith, write } from "../../../support/folder";
import { check, plimsoll } from "../../support";
import { baselineIn, exceptionFlags } from "./support";

const remoteChart = application("models", { repoURL: "https://charts.example.com", chart: "models" });

test("a source that was not read is named, and does not stop the baseline", async () => {
  const folder = folderWith({ "all.yaml": [remoteChart, agent("web")] });
  expect(await plimsoll(folder, ["baseline", ...exceptionFlags()])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/Not inspected.*Application argocd\/models/),
  });
  expect(await check(folder)).toMatchObject({ exitCode: 0, summary: { notInspected: 1 } });
  expect(baselineIn(folder).exceptions.map(({ rule }) => rule)).not.toContain("coverage");
});

test("a restricted namespace is not forgotten while a source is unread", async () => {
  const folder = folderWith({ "all.yaml": [namespaceAt("shop", "restricted"), namespaceAt("ops", "privileged")] });
  await plimsoll(folder, ["baseline"]);
  write(folder, { "all.yaml": remoteChart });
  await plimsoll(folder, ["baseline"]);
  expect(baselineIn(folder).privileges.namespaces).toEqual({ shop: "restricted" });
});

test("a folder has one baseline for all the clusters that deploy it, and check then passes", async () => {
  const folder = folderWith({
    "plimsoll.yaml": { target: "1.36" },
    "clusters/prod/plimsoll.yaml": { target: "1.38", podSecurity: "restricted" },
    "clusters/prod/apps.yaml": fluxKustomization("web", "./web", { targetNamespace: "prod" }),
    "clusters/staging/apps.yaml": fluxKustomization("web", "./web", { targetNamespace: "staging" }),
    "web/all.yaml": agent("web"),
  });
  expect((await check(folder)).exitCode).toBe(1);
  await plimsoll(folder, ["baseline", ...exceptionFlags()]);
  const report = await check(folder);
  expect(report.exitCode).toBe(0);
  expect(new Set(report.exceptions.map(({ status }) => status))).toEqual(new Set(["used"]));
});
