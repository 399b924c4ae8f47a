import { object } from "../../../policy-pack/support/objects";
import { folderWith } from "../../../support/folder";
import { check, exception, flawless, plimsoll } from "../../support";

const certificate = (name) => object("cert-manager.io/v1", "Certificate", {}, { name });
const TEMPLATE = "apiVersion: v1\nkind: Service\nmetadata: { name: {{ name }} }\n";

const estate = {
  "api.yaml": [flawless(), certificate("a")],
  "prod/plimsoll.yaml": { profile: "default" },
  "prod/all.yaml": [certificate("b"), object("monitoring.coreos.com/v1", "ServiceMonitor")],
  "service.yaml.j2": TEMPLATE,
};

test("the counts of several projects add up to the objects, and the custom kinds are listed", async () => {
  expect(await check(folderWith(estate))).toMatchObject({
    exitCode: 0,
    summary: { objects: 5, passed: 1, notInspected: 1, customResources: 3 },
    customKinds: [
      { group: "cert-manager.io", kind: "Certificate", objects: 2 },
      { group: "monitoring.coreos.com", kind: "ServiceMonitor", objects: 1 },
    ],
  });
});

test.each([
  ["text", /2 Certificate\.cert-manager\.io[^]*1 object was not inspected[^]*, 3 other custom resources\.\n$/],
  ["markdown", /2 Certificate\.cert-manager\.io[^]*Other custom resources \|\n.*\n\| 5 \| 1 .*\| 1 \| 3 \|\n$/],
  ["sarif", /3 other custom resources.*"customKinds":\[\{"group":"cert-manager\.io"/],
])("the %s report counts custom resources apart", async (format, expected) => {
  expect((await plimsoll(folderWith(estate), ["check", "--format", format])).stdout).toMatch(expected);
});

test("a template blocks under regulated, until an exception names its file", async () => {
  const checkWith = (exceptions) =>
    check(
      folderWith({
        "api.yaml": flawless(),
        "service.yaml.j2": TEMPLATE,
        "plimsoll.yaml": { profile: "regulated", exceptions },
      }),
    );
  expect(await checkWith([])).toMatchObject({ exitCode: 1, errors: [] });
  expect(await checkWith([exception({ rule: "coverage", scope: { file: "*.j2" } })])).toMatchObject({ exitCode: 0 });
});

test("a folder that holds only templates gives exit code 2", async () => {
  expect(await check(folderWith({ "service.yaml.j2": TEMPLATE }))).toMatchObject({
    exitCode: 2,
    summary: { notInspected: 1 },
    errors: [{ message: expect.stringContaining("nothing was judged") }],
  });
});
