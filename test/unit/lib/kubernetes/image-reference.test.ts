import { formatImageReference, parseImageReference } from "../../../../lib/kubernetes/image-reference";

const digest = `sha256:${"a".repeat(64)}`;

test.each([
  ["nginx", "docker.io/library/nginx"],
  ["hashicorp/vault:2.0", "docker.io/hashicorp/vault:2.0"],
  ["index.docker.io/nginx:1", "docker.io/library/nginx:1"],
  ["localhost/api", "localhost/api"],
  ["[::1]:5000/api:1", "[::1]:5000/api:1"],
  [`registry.example.com/risk/api:1.2@${digest}`, `registry.example.com/risk/api:1.2@${digest}`],
])("%s is short for %s", (reference, full) => {
  expect(formatImageReference(parseImageReference(reference))).toBe(full);
});

test("a registry's port is no tag", () => {
  expect(parseImageReference("registry.example.com:5000/api")).toEqual({
    registry: "registry.example.com:5000",
    repository: "api",
  });
});

test.each(["", "Nginx", "nginx:", "nginx@sha256:abc", "a//b", "nginx:1 ", "https://example.com/api"])(
  "%j is no reference",
  (reference) => {
    expect(parseImageReference(reference)).toBeUndefined();
  },
);
