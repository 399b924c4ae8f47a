import { UNKNOWN } from "../../../../../lib/util/field";
import { imageDigest } from "../../../../../policy-pack/rules/supply-chain/image-digest";
import { container, DIGEST, pod, podWith } from "../../support/objects";
import { advisory, mandatory, patch, ruleTable, undetermined } from "../../support/rule-table";

const IMAGE = "spec.containers[0].image";
const pinned = container({ image: `nginx@${DIGEST}` });

ruleTable(imageDigest, {
  passing: {
    "a digest": { given: pod({ containers: [pinned] }) },
    "a port, a tag and a digest": { given: podWith({ image: `localhost:5000/api:1@${DIGEST}` }) },
    "an image that an injector fills in": { given: podWith({ image: "auto" }) },
    "a patch with no image": { given: patch(podWith({ image: undefined })) },
  },
  failing: {
    "a tag": { given: pod(), finds: advisory(IMAGE, { message: "named by a tag" }) },
    "a tag under the regulated profile": { given: pod(), settings: { profile: "regulated" }, finds: mandatory(IMAGE) },
    "a registry's port, which is no tag": {
      given: podWith({ image: "registry.example.com:5000/api" }),
      finds: advisory(IMAGE, { message: "no tag" }),
    },
    "a digest that is cut short": {
      given: podWith({ image: "nginx@sha256:abc" }),
      finds: advisory(IMAGE, { message: "no valid reference" }),
    },
    "an image volume": {
      given: pod({ containers: [pinned], volumes: [{ name: "model", image: { reference: "example.com/model:1" } }] }),
      finds: advisory("spec.volumes[0].image.reference"),
    },
    "an unknown image, and the bad one after it": {
      given: pod({ containers: [container({ image: UNKNOWN }), container()] }),
      finds: [advisory("spec.containers[1].image"), undetermined(IMAGE)],
    },
  },
});
