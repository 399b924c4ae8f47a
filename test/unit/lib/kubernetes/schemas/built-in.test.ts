import { BUILT_IN_APIS, existsIn } from "../../../../../lib/kubernetes/releases/apis";
import { schemasOf } from "../../../../../lib/kubernetes/schemas/built-in";
import { NEWEST_MINOR, OLDEST_MINOR } from "../../../../../lib/kubernetes/version";
import definitions from "../../../../../lib/kubernetes/schemas/definitions.generated.json";

const SCALARS = "any boolean bytes int32 int64 intOrString microTime number quantity string time".split(" ");
const MINORS = Array.from({ length: NEWEST_MINOR - OLDEST_MINOR + 1 }, (_, at) => OLDEST_MINOR + at);

test.each(MINORS)("every kind that 1.%i serves has a schema, in which every type is defined", (minor) => {
  const served = BUILT_IN_APIS.filter((api) => !api.configFile && existsIn(api, minor));
  const schemaOf = ({ apiVersion, kind }) => schemasOf(minor).kind(apiVersion, kind);
  expect(served.filter((api) => !schemaOf(api)?.fields.has("metadata"))).toEqual([]);

  const reached = new Set(served.map(schemaOf));
  for (const { element, fields } of reached)
    for (const child of element ? [element] : fields.values()) reached.add(child);
  const named = [...reached].filter(({ element }) => !element);
  expect(named.map(({ name }) => name).filter((name) => !SCALARS.includes(name) && !(name in definitions))).toEqual([]);
});
