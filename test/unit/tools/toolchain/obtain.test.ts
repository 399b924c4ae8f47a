import { readFileSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { obtain } from "../../../../tools/toolchain/obtain";
import { Unavailable, type Program, type Source } from "../../../../tools/toolchain/source";
import { useSandbox } from "../sandbox";

useSandbox();
let shown: string;
beforeEach(() => (shown = ""));

const options = {
  output: { write: (text: string) => (shown += text) },
  beforeBuilding: async () => void (shown += "[before building]"),
};

function source(name: string, overrides: Partial<Source> = {}): Source {
  const fill = jest.fn((folder: string) => writeFile(join(folder, "tool"), name));
  return { name, file: "tool", recipe: () => 1, fill, ...overrides };
}
const failing = (error: Error) => source("download", { fill: jest.fn(() => Promise.reject(error)) });
const offline = () => failing(new Unavailable("the host cannot be reached"));
const build = (name = "build") => source(name, { buildMinutes: 3 });

/** Which source each program came from. */
async function origins(...programs: Program[]): Promise<string[]> {
  return (await obtain(programs, options)).map((path) => readFileSync(path, "utf8"));
}

it("prefers what is installed", async () => {
  const download = source("download");
  const installed = async () => "/usr/bin/tool";
  expect(await obtain([{ title: "Tool", installed, sources: [download] }], options)).toEqual(["/usr/bin/tool"]);
  expect(download.fill).not.toHaveBeenCalled();
});

it("prefers a download to a build", async () => {
  expect(await origins({ title: "Tool", sources: [source("download"), build()] })).toEqual(["download"]);
  expect(shown).not.toContain("build");
});

it("says what it builds, why and for how long, after the caller has had its turn", async () => {
  const archive = offline();
  const programs = ["A", "B"].map((title) => ({ title, sources: [archive, build(title)] }));
  expect(await origins(...programs)).toEqual(["A", "B"]);
  expect(shown).toMatch(
    /^\[before building].*A: the host cannot be reached.*B: the host cannot be reached.*about 6 min.*A: ready.*B: ready/s,
  );
  expect(archive.fill).toHaveBeenCalledTimes(1);
});

it("is silent and tries no download once a build is cached", async () => {
  await origins({ title: "Tool", sources: [offline(), build()] });
  shown = "";
  const download = offline();
  expect(await origins({ title: "Tool", sources: [download, build()] })).toEqual(["build"]);
  expect(download.fill).not.toHaveBeenCalled();
  expect(shown).toBe("");
});

it("builds again when the recipe changes", async () => {
  await origins({ title: "Tool", sources: [build()] });
  const changed = { ...build(), recipe: () => 2 };
  await origins({ title: "Tool", sources: [changed] });
  expect(changed.fill).toHaveBeenCalledTimes(1);
});

it("does not build its way past a failed check", async () => {
  const sources = [failing(new Error("Wrong checksum.")), build()];
  await expect(origins({ title: "Tool", sources })).rejects.toThrow("Cannot get Tool. Wrong checksum.");
  expect(sources[1].fill).not.toHaveBeenCalled();
});

it("names the cause and the fix when no source will do", async () => {
  await expect(origins({ title: "Tool", sources: [offline()] })).rejects.toThrow(
    "Cannot get Tool: the host cannot be reached. Install it on PATH",
  );
});

it("names the folder to delete when a cached program was removed by hand", async () => {
  const program = { title: "Tool", sources: [build()] };
  rmSync((await obtain([program], options))[0]);
  await expect(origins(program)).rejects.toThrow(/tool is missing from .*build-\w+\. Delete that folder/);
});
