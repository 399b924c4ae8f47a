// Today's code against the state that each earlier release left, by the real engine and provider.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { projectFilesOf, readState, RELEASES } from "../../../tools/recorded-state";
import { pulumiProject, scratchFolder, writeFiles, type Json } from "../../support";

const MAY_BE_REPLACED = /^kubernetes:(core\/v1:(ConfigMap|Secret)|batch\/v1:Job)$/;

/** What the preview would replace or delete, although the promise to users forbids it. */
async function lossesOf(release: string, options?: string) {
  const home = scratchFolder();
  const project = await pulumiProject({ files: projectFilesOf(release, options), home });
  const state = readState(release, join(home, "rendered"));
  writeFiles(home, { "recorded.json": state });
  expect(await project.pulumi("stack", "import", "--file", join(home, "recorded.json"))).toSucceed();

  const preview = await project.preview("--json", "--show-sames");
  expect(preview).toSucceed();
  const { steps } = JSON.parse(preview.stdout);
  // Had the engine not matched the state, there would be nothing to replace.
  expect(steps.filter(({ op }) => op === "same").length).toBeGreaterThan(100);

  const isAutoNamed = ({ inputs }: Json) => inputs.metadata?.annotations?.["pulumi.com/autonamed"] === "true";
  return steps
    .filter(({ op }) => op === "replace" || op === "delete")
    .filter(({ op, oldState }) => !(op === "replace" && MAY_BE_REPLACED.test(oldState.type) && isAutoNamed(oldState)))
    .map(
      ({ op, urn }) =>
        `${op} ${urn
          .split(/[$]|::/)
          .slice(-2)
          .join(" ")}`,
    );
}

const releases = readdirSync(RELEASES);

test.each(releases)("a stack of %s loses nothing but auto-named ConfigMaps, Secrets and Jobs", async (release) => {
  expect(await lossesOf(release)).toEqual([]);
});

test("a release that changed a selector would be caught", async () => {
  const options = `{ transforms: [({ type, name, props, opts }: any) => type.endsWith(":Deployment") && name === "api"
    ? { props: { ...props, spec: { ...props.spec, selector: { matchLabels: { new: "label" } } } }, opts } : undefined] }`;
  expect(await lossesOf(releases[0], options)).toEqual(["replace kubernetes:apps/v1:Deployment api"]);
});
