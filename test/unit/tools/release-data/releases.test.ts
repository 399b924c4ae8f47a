import { DEFAULT_MINOR, NEWEST_MINOR, OLDEST_MINOR } from "../../../../lib/kubernetes/version";
import { RELEASES } from "../../../../tools/release-data/releases";

test("the releases are every target, and the one before the oldest", () => {
  const minors = Array.from({ length: NEWEST_MINOR - OLDEST_MINOR + 2 }, (_, index) => OLDEST_MINOR - 1 + index);
  expect(RELEASES.map(({ minor }) => minor)).toEqual(minors);
});

test.each(RELEASES)("the modules of 1.$minor are of that minor, and its staging modules are released", (release) => {
  expect(release.kubernetes).toMatch(new RegExp(`^v1\\.${release.minor}\\.`));
  expect(release.staging).toMatch(new RegExp(`^v0\\.${release.minor}\\.\\d+$`));
});

test("the default target does not rest on a release candidate", () => {
  expect(RELEASES.filter(({ minor, kubernetes }) => minor <= DEFAULT_MINOR && kubernetes.includes("-"))).toEqual([]);
});
