import { GateTable } from "../../lib/kubernetes/releases/feature-gates";
import type { GatedField } from "../../lib/kubernetes/releases/gated-fields";
import { OLDEST_MINOR, type Minor } from "../../lib/kubernetes/version";
import { generateFeatureGates } from "./feature-gates";
import { CORRECTIONS } from "./gated-field-corrections";
import { RELEASES } from "./releases";
import { readSpecFields, type SpecField } from "./spec-fields";

type Row = Omit<GatedField, "path">;

const MARKER = /^\+(?:k8s:)?featureGate=([\w,]+)/gm;
/** Older fields have no marker, and say in a sentence that they need a gate. */
const NEEDS_GATE = /\b(?:alpha|beta)\b|feature[- ]?(?:gate|flag)/i;

/** The gated fields of each kind's `spec`, by "group/Kind path". */
export function generateGatedFields(): Map<string, Row[]> {
  const table = new GateTable(generateFeatureGates());
  const { fields, kinds } = readSpecFields();
  const unused = Object.keys(CORRECTIONS).filter((name) => !fields.some(({ declaredAs }) => declaredAs === name));
  if (unused.length > 0) throw new Error(`No release has the corrected fields ${unused.join(", ")}.`);

  const kindNames = new Set([...kinds.keys()].map((kind) => kind.replace(/.*\//, "")));
  const gatesByField = new Map<SpecField | undefined, readonly string[]>();
  const rows = new Map<string, Row[]>();
  for (const field of fields) {
    const { kind, path, parent, declaredAs } = field;
    const { gates: corrected, replacedBy, ...facts } = CORRECTIONS[declaredAs] ?? {};
    const inherited = gatesByField.get(parent) ?? [];
    const own = (corrected ?? declaredGates(field, table, kindNames)).filter((gate) => !inherited.includes(gate));
    const gates = own.length > 0 ? own : inherited;
    gatesByField.set(field, gates);

    const served = kinds.get(kind) ?? new Map<string, Minor>();
    const since = firstMinor(field);
    const deleted = deletedIn(field, served);
    // Such a field nearly always has a gate, so its marker is probably missing.
    if (field.joinedStableKind && gates.length === 0 && !corrected)
      throw new Error(`${declaredAs} is new in 1.${since} and names no gate. Add it to CORRECTIONS.`);
    // A finding about its parent covers a field that shares the parent's gate and lifetime.
    const isLikeParent = parent && since === firstMinor(parent) && deleted === deletedIn(parent, served);
    if (gates.length === 0 || (own.length === 0 && isLikeParent) || lastMinor(field) < OLDEST_MINOR) continue;

    const row = (gate: string): Row => ({
      gate,
      since,
      deleted: deleted === undefined ? undefined : { in: deleted, for: replacedBy },
      versions: field.versions.size < served.size ? [...field.versions.keys()].sort() : undefined,
      except: field.isBoolean ? [false] : undefined,
      ...facts,
    });
    rows.set(`${kind} ${path}`, gates.map(row));
  }
  return rows;
}

const firstMinor = ({ comments }: SpecField): Minor => Math.min(...comments.keys());
const lastMinor = ({ comments }: SpecField): Minor => Math.max(...comments.keys());

/** The release that deleted the field from a version that is still served, unless the field lives on in another. */
function deletedIn(field: SpecField, served: ReadonlyMap<string, Minor>): Minor | undefined {
  const last = lastMinor(field);
  return [...field.versions.keys()].some((version) => (served.get(version) ?? 0) > last) ? last + 1 : undefined;
}

/** The gates that a field's markers name, or else its first comment, if some target can have them off. */
function declaredGates(field: SpecField, table: GateTable, kindNames: ReadonlySet<string>): string[] {
  const comments = [...field.comments.values()];
  const marked = [...comments.join("\n").matchAll(MARKER)].flatMap(([, gates = ""]) => gates.split(","));
  const [first = ""] = comments;
  const named = NEEDS_GATE.test(first) ? (first.match(/\w+/g) ?? []).filter((word) => !kindNames.has(word)) : [];
  const gates = [...new Set(marked.length > 0 ? marked : named)].filter((gate) =>
    RELEASES.some(({ minor }) => {
      const state = minor >= OLDEST_MINOR ? table.state(gate, minor) : undefined;
      return state !== undefined && !(state.locked && state.default);
    }),
  );
  for (const gate of gates) {
    for (const [minor, comment] of field.comments) {
      if (table.state(gate, minor)?.default === false && !comment.includes(gate))
        throw new Error(`${field.declaredAs} does not name ${gate} in 1.${minor}, where it is off. Correct it.`);
    }
  }
  return gates;
}
