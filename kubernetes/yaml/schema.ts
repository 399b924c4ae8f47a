import * as yaml from "js-yaml";
import { isMap } from "../field";

/** YAML 1.1's integers without its base 60, which would turn a port mapping such as 22:22 into a number. */
const integerTag = yaml.defineScalarTag("tag:yaml.org,2002:int", {
  ...yaml.intYaml11Tag,
  resolve: (source, isExplicit, tagName) =>
    source.includes(":")
      ? yaml.NOT_RESOLVED
      : yaml.intYaml11Tag.resolve(source.replace(/^0o/, "0"), isExplicit, tagName),
});

/** The last of two equal keys wins, and so does a merge (`<<`) over the keys above it. */
const mapTag = yaml.defineMappingTag("tag:yaml.org,2002:map", {
  ...yaml.mapTag,
  finalize: undefined,
  has: () => false,
  addPair: (map, key, value) => {
    if (key !== "<<") return yaml.mapTag.addPair(map, key, value);
    const sources: unknown[] = Array.isArray(value) ? value.toReversed() : [value];
    if (!sources.every(isMap)) return "a merge key (<<) takes a map or a list of maps";
    for (const entry of sources.flatMap(Object.entries<unknown>)) yaml.mapTag.addPair(map, ...entry);
    return "";
  },
});

/** Values as kubectl reads them: `yes` and `off` are booleans, 0644 is octal, and a date stays text. */
export const KUBECTL_SCHEMA = yaml.CORE_SCHEMA.withTags(
  yaml.boolYaml11Tag,
  integerTag,
  mapTag,
  // A tag that means nothing to Kubernetes, such as CloudFormation's !Ref, is ignored.
  yaml.defineScalarTag("", { matchByTagPrefix: true, resolve: (source) => source, identify: () => false }),
  { ...yaml.seqTag, tagName: "", matchByTagPrefix: true },
  { ...mapTag, tagName: "", matchByTagPrefix: true },
);
