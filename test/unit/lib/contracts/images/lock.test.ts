import { join } from "node:path";
import { ImageLock } from "../../../../../lib/contracts/images/lock";
import { folderWith } from "../../../support/folder";

const [A, B] = ["a", "b"].map((digit) => `sha256:${digit.repeat(64)}`);
const lockOf = (text: string) => ImageLock.nearest(join(folderWith({ "plimsoll.lock.json": text }), "src"));

const FORMAT_1 = `{
  "formatVersion": 1,
  "images": {
    "docker.io/library/nginx:1.29": "${A}",
    "quay.io/team/app:latest": "${B}"
  }
}
`;

test.each([
  ["nginx:1.29", `nginx:1.29@${A}`],
  ["index.docker.io/library/nginx:1.29", `index.docker.io/library/nginx:1.29@${A}`],
  ["quay.io/team/app", `quay.io/team/app@${B}`],
  ["nginx:1.30", "nginx:1.30"],
  [`nginx:1.29@${B}`, `nginx:1.29@${B}`],
])("a lock of format 1 makes %s into %s", (image, pinned) => {
  expect(lockOf(FORMAT_1).pinned(image)).toBe(pinned);
});

test("it is written as it was read, whatever editor has saved it", () => {
  expect(String(lockOf(`\uFEFF${FORMAT_1.replaceAll("\n", "\r\n")}`))).toBe(FORMAT_1);
});

test("with no file, nothing is pinned", () => {
  expect(ImageLock.nearest(folderWith()).pinned("nginx:1.29")).toBe("nginx:1.29");
});

test.each([
  ["", "cannot be read as JSON"],
  [`<<<<<<< HEAD\n${FORMAT_1}`, "cannot be read as JSON"],
  ["[]", 'lacks "formatVersion": 1 or "images"'],
  ['{ "formatVersion": 2 }', "written by a later release"],
  [FORMAT_1.replace(A, "sha256:abc"), 'valid image and digest at "docker.io/library/nginx:1.29"'],
])("%j is refused, and not taken for an empty lock", (text, cause) => {
  expect(() => lockOf(text)).toThrow(cause);
});
