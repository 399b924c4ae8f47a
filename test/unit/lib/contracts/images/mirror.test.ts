import { formatImageReference, parseImageReference } from "../../../../../lib/kubernetes/image-reference";
import { mirrored, sourceOf } from "../../../../../lib/contracts/images/mirror";

const MIRROR = "mirror.example.com/cache";
const digest = `sha256:${"0".repeat(64)}`;

test.each([
  ["nginx:1.29", `${MIRROR}/docker.io/library/nginx:1.29`],
  [`quay.io/team/app:1@${digest}`, `${MIRROR}/quay.io/team/app:1@${digest}`],
  ["registry.example.com:5000/app:1", `${MIRROR}/registry.example.com-5000/app:1`],
  ["eu-1.example.com/team-2/app:1", `${MIRROR}/eu-1.example.com/team-2/app:1`],
])("%s is pulled as %s, and can be traced back", (image, pulled) => {
  expect(mirrored(image, MIRROR)).toBe(pulled);
  expect(mirrored(image, undefined)).toBe(image);
  expect(sourceOf(pulled, MIRROR)).toBe(formatImageReference(parseImageReference(image)));
});

test.each(["mirror.example.com/own/app:1", `${MIRROR}/own/app:1`])("%s is the mirror's own", (image) => {
  expect(mirrored(image, MIRROR)).toBe(image);
  expect(sourceOf(image, MIRROR)).toBeUndefined();
});
