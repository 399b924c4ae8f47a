import { UNKNOWN } from "../../../../../lib/util/field";
import { imageRegistry } from "../../../../../policy-pack/rules/supply-chain/image-registry";
import { podWith } from "../../support/objects";
import { advisory, mandatory, ruleTable, undetermined } from "../../support/rule-table";

const IMAGE = "spec.containers[0].image";
const from = (image, ...registries) => ({
  given: podWith({ image }),
  settings: { images: { registries, signatures: [] } },
});

ruleTable(imageRegistry, {
  passing: {
    "any registry when none is listed": from("nginx"),
    "a listed registry": from("registry.example.com/risk/api:1", "registry.example.com"),
    "a listed path": from("registry.example.com/risk/api:1", "other.example.com", "registry.example.com/risk/"),
    "a listed repository": from("registry.example.com/risk/api:1", "registry.example.com/risk/api"),
    "Docker Hub by its short name": from("nginx", "docker.io/library"),
    "a host that matches a pattern": from("eu.example.com/api", "*.example.com"),
  },
  failing: {
    "another registry": {
      ...from("nginx", "registry.example.com"),
      finds: mandatory(IMAGE, { fix: "registry.example.com" }),
    },
    "a host that only starts like a listed one": {
      ...from("registry.example.com.example.org/api", "registry.example.com"),
      finds: mandatory(IMAGE),
    },
    "a path that only starts like a listed one": {
      ...from("example.com/risky/api", "example.com/risk"),
      finds: mandatory(IMAGE),
    },
    "another port": { ...from("example.com:5000/api", "example.com"), finds: mandatory(IMAGE) },
    "a listed host in the path": {
      ...from("example.org/eu.example.com/api", "*.example.com"),
      finds: mandatory(IMAGE),
    },
    "the frozen registry": { ...from("k8s.gcr.io/pause:3.6"), finds: advisory(IMAGE, { fix: "registry.k8s.io" }) },
    "an unknown image": { ...from(UNKNOWN, "example.com"), finds: undetermined(IMAGE) },
  },
});
