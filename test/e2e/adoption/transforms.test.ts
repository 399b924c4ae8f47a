import { projectFilesOf } from "../../../tools/recorded-state";
import { pulumiProject } from "../../support";

test("a component's transforms reach every Kubernetes object under it", async () => {
  const options = `{ transforms: [({ type, props, opts }: any) => type.startsWith("kubernetes:")
    ? { props: { ...props, metadata: { ...props.metadata, labels: { ...props.metadata?.labels, reached: "yes" } } }, opts }
    : undefined] }`;
  const preview = await (await pulumiProject({ files: projectFilesOf("0.1.0", options) })).preview("--json");
  expect(preview).toSucceed();
  const states = JSON.parse(preview.stdout).steps.map(({ newState }) => newState);
  const objects = states.filter(({ type }) => type.startsWith("kubernetes:"));
  expect(objects.length).toBeGreaterThan(100);
  expect(objects.filter(({ inputs }) => inputs.metadata.labels?.reached !== "yes").map(({ urn }) => urn)).toEqual([]);
});
