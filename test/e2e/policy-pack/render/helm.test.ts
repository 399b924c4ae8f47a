import { chart, check, configMap, pod, privilegedIn } from "./helpers";

describe("the settings of a chart", () => {
  const AGENT = chart("agent", {
    "values.yaml": "isPrivileged: true",
    "templates/pod.yaml": pod("{{ .Release.Name }}", "{{ if .Values.isPrivileged }}true{{ else }}false{{ end }}"),
  });

  test("render it once for each entry, with typed values that override its files", async () => {
    const result = await check({
      ...AGENT,
      "env/off.yaml": "isPrivileged: false",
      "plimsoll.yaml": `charts:
        - { path: agent, release: by-file, valueFiles: [env/off.yaml] }
        - { path: agent, release: inline, values: { isPrivileged: false } }
        - { path: agent, release: both, namespace: ops, valueFiles: [env/off.yaml], values: { isPrivileged: true } }`,
    });
    expect(privilegedIn(result)).toMatchObject([{ name: "both", namespace: "ops", file: "agent/templates/pod.yaml" }]);
    expect(result.summary.objects).toBe(3);
  });

  test("reach a folder with a plimsoll.yaml of its own, and yield to the flags", async () => {
    const files = {
      ...AGENT,
      "on.yaml": "isPrivileged: true",
      "agent/plimsoll.yaml": 'target: "1.36"',
      "plimsoll.yaml": "charts: [{ path: agent, namespace: ops, values: { isPrivileged: false } }]",
    };
    expect(privilegedIn(await check(files, ["agent"]))).toEqual([]);
    expect(privilegedIn(await check(files, ["agent", "-f", "on.yaml", "-n", "x"]))).toMatchObject([{ namespace: "x" }]);
  });

  test("are named when the chart needs values, with the files that might hold them", async () => {
    const files = chart("app", {
      "templates/a.yaml": '{{ required "Give a host." .Values.host }}',
      "ci/a-values.yaml": "",
    });
    expect((await check(files)).stderr).toMatch(
      /Give a host.*under `charts` in plimsoll\.yaml.*has ci\/a-values\.yaml/,
    );
  });
});

test("a chart that renders nothing is not inspected, and is an error if it was asked for", async () => {
  const files = { ...chart("off", { "templates/a.yaml": "# Nothing\n" }), "plain.yaml": configMap("plain") };
  const found = await check(files);
  expect(found.of("coverage")).toMatchObject([{ file: "off/Chart.yaml", verdict: "not-inspected" }]);
  expect(await check({ ...files, "plain.yaml": "" })).toMatchObject({ exitCode: 2 });
  expect(await check(files, ["off", "plain.yaml"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/renders no object/),
  });
});

describe("a chart that asks for a custom API", () => {
  const OPENSHIFT = '.Capabilities.APIVersions.Has "security.openshift.io/v1"';
  const asking = (template, more = {}) =>
    chart("api", { "templates/always.yaml": configMap("always"), "templates/api.yaml": template, ...more });
  const when = (condition, text) => `{{- if ${condition} }}\n${text}{{- end }}`;
  const files = asking(when(OPENSHIFT, pod("api")));

  test("is not inspected until the cluster's APIs are stated", async () => {
    const result = await check(files, ["--profile=regulated"]);
    expect(result.of("coverage")).toMatchObject([
      {
        message: expect.stringContaining("security.openshift.io/v1"),
        fix: expect.stringContaining("cluster.apiVersions"),
      },
    ]);
    expect(result.exitCode).toBe(1);
    const none = await check({ ...files, "plimsoll.yaml": "cluster: { apiVersions: [] }" });
    expect(none.summary).toMatchObject({ objects: 1, notInspected: 0 });
  });

  test.each([
    ["the flag", {}, ["--api-versions=a.example/v1,security.openshift.io/v1"]],
    ["one of its kinds", { "plimsoll.yaml": "cluster: { apiVersions: [security.openshift.io/v1/Constraint] }" }, []],
    ["its entry", { "plimsoll.yaml": "charts: [{ path: api, apiVersions: [security.openshift.io/v1] }]" }, []],
  ])("gets it from %s", async (_name, settings, args) => {
    expect(privilegedIn(await check({ ...files, ...settings }, args))).toHaveLength(1);
  });

  test.each([
    ["skips objects", when('.Capabilities.APIVersions.Has "example.com/v1/Widget"', pod("api"))],
    ["fails", `{{ if not (.Capabilities.APIVersions.Has "example.com/v1") }}{{ fail "No CRD" }}{{ end }}${pod("api")}`],
  ])("gets it from its own crds/, if without it the chart %s", async (_name, template) => {
    const crd = `{ apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: { name: widgets.example.com },
      spec: { group: example.com, names: { kind: Widget }, versions: [{ name: v1, served: true }] } }`;
    expect(privilegedIn(await check(asking(template, { "crds/widget.yaml": crd })))).toHaveLength(1);
  });

  const MONITOR = "apiVersion: monitoring.coreos.com/v1\nkind: ServiceMonitor\nmetadata: { name: api }\n";
  const RANDOM =
    "apiVersion: v1\nkind: Secret\nmetadata: { name: key }\nstringData: { key: a{{ randAlpha 9 }} }\n---\n";
  test.each([
    [
      "through a helper",
      1,
      `{{ define "has" }}{{ if .root.Capabilities.APIVersions.Has .api }}y{{ end }}{{ end }}${when('include "has" (dict "root" $ "api" "a.example/v1")', pod("api"))}`,
    ],
    ["to change a field", 1, pod("api", `{{ ${OPENSHIFT} }}`)],
    ["to add a ServiceMonitor", 0, RANDOM + when('.Capabilities.APIVersions.Has "monitoring.coreos.com/v1"', MONITOR)],
    ["to leave the user to OpenShift", 0, pod("api", "false", `{{ if not (${OPENSHIFT}) }}runAsUser: 1001{{ end }}`)],
  ])("%s gets %i notes", async (_name, notInspected, template) => {
    expect((await check(asking(template))).summary).toMatchObject({ notInspected });
  });

  test("and fails without it is told the setting", async () => {
    const { stderr } = await check(asking(`{{ if not (${OPENSHIFT}) }}{{ fail "No" }}{{ end }}`));
    expect(stderr).toMatch(/refused its values.*security\.openshift\.io\/v1.*`cluster\.apiVersions`/);
  });
});

describe("a dependency in the same repository", () => {
  const local = (name, more = {}) => ({ name, version: "~1.0", repository: `file://../${name}`, ...more });
  const parts = {
    ...chart(
      "common",
      { "templates/_pod.tpl": `{{ define "pod" }}${pod("{{ .Chart.Name }}")}{{ end }}` },
      { type: "library" },
    ),
    ...chart("worker", { "templates/pod.yaml": '{{ include "pod" . }}' }, { dependencies: [local("common")] }),
  };

  test("needs no setting, and keeps its aliases, its conditions and its own files", async () => {
    const dependencies = [local("worker", { alias: "a" }), local("worker", { alias: "b", condition: "b.enabled" })];
    const result = await check(
      { ...parts, ...chart("app", { "values.yaml": "b: { enabled: false }" }, { dependencies }) },
      ["app"],
    );
    expect(privilegedIn(result)).toMatchObject([{ name: "a", file: "worker/templates/pod.yaml" }]);
  });

  test("may be listed in requirements.yaml", async () => {
    const app = chart(
      "app",
      { "requirements.yaml": JSON.stringify({ dependencies: [local("worker")] }) },
      { apiVersion: "v1" },
    );
    expect(privilegedIn(await check({ ...parts, ...app }, ["app"]))).toHaveLength(1);
  });
});

test("Helm's errors each have a known cause", async () => {
  const broken = {
    "is not defined": [{ "templates/a.yaml": '{{ include "absent" . }}' }],
    "without end": [{ "templates/a.yaml": '{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}' }],
    "not of the type": [{ "templates/a.yaml": "{{ b64enc .Values.absent }}" }],
    "calls `lookup`": [{ "templates/a.yaml": '{{ (lookup "v1" "Secret" "a" "b").data.key }}' }],
    "not a valid chart": [{ "charts/sub/README": "" }],
    "does not accept": [{ ".helmignore": "**/tests" }],
    "requirements.yaml or its lock": [{ "requirements.yaml": "dependencies: 1" }, { apiVersion: "v1" }],
    "Chart.yaml is not valid": [{}, { version: "one" }],
    "apiVersion in Chart.yaml": [{}, { apiVersion: "v9" }],
    "subchart are not a map": [{ "values.yaml": "sub: 1", ...chart("charts/sub") }],
    "archive is damaged": [{ "charts/sub-1.0.0.tgz": "version https://git-lfs.github.com/spec/v1" }],
  };
  const charts = Object.values(broken).map(([files, fields], index) => chart(`c${index + 10}`, files, fields));
  const { errors } = JSON.parse((await check(Object.assign({}, ...charts))).stdout);
  expect(errors.map(({ message }) => message)).toEqual(
    Object.keys(broken).map((cause) => expect.stringContaining(cause)),
  );
});

test("a chart with values for its environments does not pass on its defaults alone", async () => {
  const files = chart("app", {
    "templates/pod.yaml": pod("web", "{{ .Values.debug | default false }}"),
    "values-prod.yaml": "debug: true",
    "values.example.yaml": "debug: true",
    "ci/debug-values.yaml": "debug: true",
  });
  const alone = await check(files);
  expect(alone.summary.notInspected).toBe(1);
  expect(alone.stdout).toContain("its folder also has values-prod.yaml.");

  const listed = await check({
    ...files,
    "plimsoll.yaml": "charts: [{ path: app, valueFiles: [app/values-prod.yaml] }]",
  });
  expect([listed.summary.notInspected, privilegedIn(listed).length]).toEqual([0, 1]);
});
