import { parseImageReference } from "../../../lib/kubernetes/image-reference";
import { imagesOf } from "../../../lib/kubernetes/pods";
import type { Problem, Rule } from "../../engine/rule";

const unpinned = (message: string): Problem => ({
  severity: "practice",
  message,
  fix: "Add the image's digest, as in name:tag@sha256:…. For a component's images, run `plimsoll images --stack NAME --pin`.",
});

const BY_TAG = unpinned("The image is named by a tag, which can be moved to other code without any change here.");
const LATEST = unpinned("The image has no tag, or latest, so every node may run different code.");
const MALFORMED = {
  ...unpinned("The image is no valid reference, so it cannot be pulled as it stands."),
  fix: "Write it as registry/name:tag@sha256:…",
};

export const imageDigest: Rule = {
  id: "image-digest",
  docs: {
    summary: "Every image is pinned by its digest.",
    why:
      "An upgrade moves every pod to a node that pulls its image again, and a tag may by then name other code than " +
      "was tested and approved. This covers all containers and image volumes. Good practice.",
    fix: "Write `name:tag@sha256:…`. The tag is then only a comment, and `crane digest` or `docker buildx imagetools inspect` prints the digest. `plimsoll images --stack NAME --pin` pins all the images of a stack's components at once.",
    dora: "Art. 9(3)(c); RTS Art. 10(2)(d), 11(2)(c) and 16(1)(c)",
  },
  create: (_settings, context) => ({
    pod(pod) {
      for (const image of imagesOf(pod)) {
        const text = image.scalar()?.trim();
        // Istio's injector and OpenShift's triggers fill these in.
        if (!text || text === "auto") continue;
        const reference = parseImageReference(text);
        if (!reference) context.report(image, MALFORMED);
        else if (!reference.digest) context.report(image, (reference.tag ?? "latest") === "latest" ? LATEST : BY_TAG);
      }
    },
  }),
};
