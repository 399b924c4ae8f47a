import { schemasOf } from "../../../../lib/kubernetes/schemas/built-in";
import { DEFAULT_MINOR } from "../../../../lib/kubernetes/version";

const SCALARS = { string: "a", boolean: true, bytes: "YQ==", quantity: "1", any: {}, map: {} };
const TIMES = { time: "2026-01-31T09:00:00Z", microTime: "2026-01-31T09:00:00.000000Z" };

/** A value of the right types with every required field, which need not be valid otherwise. */
function filled(schema) {
  if (schema.type === "list") return [filled(schema.element)];
  if (schema.type !== "struct") return SCALARS[schema.type] ?? TIMES[schema.type] ?? 1;
  const { fields, required } = schema;
  return Object.fromEntries(required.map((name) => [name, filled(fields.get(name))]));
}

/** For each place where a schema requires a field, a value that lacks it and one that has it. */
function* omissionsIn(schema, ancestors = []) {
  if (schema.element) {
    const isList = schema.type === "list";
    const wrap = (value) => (isList ? [value] : { a: value });
    for (const one of omissionsIn(schema.element, ancestors))
      yield { ...one, path: (isList ? "[0]" : "[a]") + one.path, lacking: wrap(one.lacking), having: wrap(one.having) };
  }
  if (schema.type !== "struct" || ancestors.includes(schema)) return;
  const having = filled(schema);
  for (const name of schema.required)
    yield { field: `${schema.name}.${name}`, path: `.${name}`, lacking: { ...having, [name]: undefined }, having };
  for (const [name, child] of schema.fields) {
    for (const one of name === "status" ? [] : omissionsIn(child, [...ancestors, schema])) {
      const wrap = (value) => ({ ...having, [name]: value });
      yield { ...one, path: `.${name}${one.path}`, lacking: wrap(one.lacking), having: wrap(one.having) };
    }
  }
}

/** `causesOf` gives the API server's objections to an object, as `{ field, message }`. */
export async function unconfirmedFields(apiVersion, kind, causesOf, isWanted = (_omission) => true) {
  const unconfirmed = [];
  for (const omission of omissionsIn(schemasOf(DEFAULT_MINOR).kind(apiVersion, kind))) {
    if (!isWanted(omission)) continue;
    const ask = (body) => causesOf({ apiVersion, kind, ...body, metadata: { name: "a", ...body.metadata } });
    const causes = await ask(omission.lacking);
    const path = omission.path.slice(1).toLowerCase();
    if (causes.some(({ field = "" }) => field.toLowerCase().startsWith(path))) continue;
    // Where a whole part is forbidden, as a probe is in an init container, the server does not look into it.
    if (
      causes.some(({ field, reason }) => reason === "FieldValueForbidden" && path.startsWith(`${field}.`.toLowerCase()))
    )
      continue;
    // Some messages name a field by another path, such as that of its internal type.
    const others = new Set((await ask(omission.having)).map((cause) => JSON.stringify(cause)));
    if (causes.every((cause) => others.has(JSON.stringify(cause))))
      unconfirmed.push(`${omission.field} in ${kind}${omission.path}`);
  }
  return unconfirmed;
}
