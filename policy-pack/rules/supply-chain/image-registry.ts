import { imageNameIn, parseImageReference } from "../../../lib/kubernetes/image-reference";
import { imagesOf } from "../../../lib/kubernetes/pods";
import { imagePattern } from "../../engine/image-pattern";
import type { Problem, Rule } from "../../engine/rule";

const FROZEN_REGISTRY: Problem = {
  severity: "practice",
  message: "The registry k8s.gcr.io was frozen in April 2023 and has no later image.",
  fix: "Use registry.k8s.io, with the same path.",
};

export const imageRegistry: Rule = {
  id: "image-registry",
  docs: {
    summary: "Images come from the registries that `images.registries` lists.",
    why:
      "An image from any other registry has bypassed the firm's scanning and mirroring. An entry is a registry, or a " +
      "path in one, and matches whole names only: `example.com/risk` does not allow `example.com/risky`. A name with " +
      "no registry is Docker Hub's. Mandatory once the list is set. Without a list, only the frozen k8s.gcr.io is " +
      "reported, as good practice.",
    fix: "Copy the image to an approved registry and use that name. Components take a mirror in their `cluster` argument.",
    dora: "Art. 9(3)(c); RTS Art. 11(2)(c) and 16(1)(c)",
  },
  create({ images: { registries } }, context) {
    const allowed = registries.map(imagePattern);
    const unapproved: Problem = {
      severity: "breaking",
      message: "The image is not from an approved registry.",
      fix: `Take it from ${registries.join(" or ")}.`,
    };
    return {
      pod(pod) {
        for (const image of imagesOf(pod)) {
          if (allowed.length === 0 && image.isUnknown) continue;
          const text = imageNameIn(image)?.trim();
          if (!text) continue;
          const reference = parseImageReference(text);
          if (allowed.length === 0)
            context.report(image, reference?.registry === "k8s.gcr.io" ? FROZEN_REGISTRY : undefined);
          else if (!reference || !allowed.some((matches) => matches(reference))) context.report(image, unapproved);
        }
      },
    };
  },
};
