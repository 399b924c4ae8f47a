import { application, remote } from "../../../support/gitops";
import { chart, pod } from "../render/helpers";
import { check } from "./support";

const files = {
  ...remote(),
  ...chart("apps", {
    "templates/web.yaml": JSON.stringify(
      application("web", { path: "web", helm: { valuesObject: { name: "{{ .Values.name }}" } } }),
    ),
  }),
  ...chart("web", { "templates/pod.yaml": pod("{{ required `Give a name.` .Values.name }}") }),
};

test("a chart that fails on values from another chart's defaults names the setting that helps", async () => {
  expect((await check(files)).errors).toMatchObject([{ file: "web/templates/pod.yaml", setting: "charts" }]);

  const report = await check({ ...files, "plimsoll.yaml": { charts: [{ path: "apps", values: { name: "shop" } }] } });
  expect([report.errors, report.privileged]).toEqual([[], ["web/shop"]]);
});
