import fc from "fast-check";
import { isRoutePath, routePattern } from "../../../../../components/pod/sidecar/routes";

test.each([
  "/",
  "/v1/models",
  "/v1/models/",
  "/risk.Scoring/Score",
  "/jobs/{id}/runs/{run_id}",
  "/a:b/@me/~x/.well-known",
])("%s is a route", (path) => expect(isRoutePath(path)).toBe(true));

test.each([
  ...["", "v1", "//", "/a//b", "/a//", "/..", "/a/./b", "/a/*", "/a?b=1", "/a#b", "/a%2Fb", "/a b", "/a\n", "/é"],
  ...["/{}", "/{id}.json", "/{a/b}", "/$uri", '/a"', "/a;", "/a\\", "/(a|b)", "/".padEnd(256, "a")],
])("%j is not", (path) => expect(isRoutePath(path)).toBe(false));

test.each([
  ["/", "/", true],
  ["/", "/a", false],
  ["/a.json", "/a.json", true],
  ["/a.json", "/a-json", false],
  ["/jobs/{id}", "/jobs/7f.A-_~:@", true],
  ["/jobs/{id}", "/jobs/", false],
  ["/jobs/{id}", "/jobs/7/runs", false],
  ["/jobs/{id}", "/jobs/7%2Fruns", false],
  ["/jobs/{id}", "/jobs/7;admin", false],
])("%s matches %s: %s", (route, path, matches) => {
  expect(new RegExp(`^${routePattern(route)}$`).test(path)).toBe(matches);
});

test("a route with no named segment matches itself and no other", () => {
  const route = fc.stringMatching(/^(\/[ab.:~-]{1,2}){1,2}$/).filter(isRoutePath);
  fc.assert(
    fc.property(route, route, (one, other) => {
      const pattern = new RegExp(`^${routePattern(one)}$`);
      expect([pattern.test(one), pattern.test(other)]).toEqual([true, one === other]);
    }),
  );
});
