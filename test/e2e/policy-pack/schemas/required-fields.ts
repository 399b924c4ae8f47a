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

const CAUSE = /(\w[\w.[\]]*): (Required value|Forbidden|Invalid value|Unsupported value|Not found)(?:: [^,\]]*)?/g;

/** For each place where a kind's schema requires a field, whether the API server objects to its absence. */
export async function confirmRequiredFields({ apiVersion, kind }, refusalOf) {
  async function causesOf(body) {
    const refusal = await refusalOf({ apiVersion, kind, ...body, metadata: { name: "a", ...body.metadata } });
    return [...(refusal ?? "").matchAll(CAUSE)].map(([text, field, type]) => ({ text, field, type }));
  }

  async function isConfirmed({ path, lacking, having }) {
    const causes = await causesOf(lacking);
    if (causes.some(({ field }) => `.${field}`.startsWith(path))) return true;
    // Where a whole part is forbidden, as a probe is in an init container, the server does not look into it.
    if (causes.some(({ field, type }) => type === "Forbidden" && path.startsWith(`.${field}.`))) return true;
    // Some messages name a field by another path, such as that of its internal type.
    const others = (await causesOf(having)).map(({ text }) => text);
    return causes.some(({ text }) => !others.includes(text));
  }

  const schema = schemasOf(DEFAULT_MINOR).kind(apiVersion, kind);
  const results = [];
  for (const omission of schema ? omissionsIn(schema) : [])
    results.push({ field: omission.field, place: kind + omission.path, isConfirmed: await isConfirmed(omission) });
  return results;
}
