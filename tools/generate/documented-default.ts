export type Scalar = string | number | boolean;

/** The parts of an argument's entry in Pulumi's package schema that are read here. */
interface Property {
  readonly description?: string;
  readonly type?: string;
  readonly $ref?: string;
}

type NamedTypes = Readonly<Record<string, { readonly enum?: readonly { readonly value: string }[] }>>;

/** What the sentence "Defaults to …" in an argument's comment says. */
export interface DocumentedDefault {
  /** The words after "Defaults to". */
  readonly text: string;
  /** The value with which those words start, if they start with one. */
  readonly value?: Scalar;
  /** Nothing qualifies that value, as "unless there is `autoscaling`" does. */
  readonly isUnconditional: boolean;
}

const SENTENCE = /\bdefaults to ((?:"[^"]*"|`[^`]*`|\.\S|[^."`])+)/i;
const LEADING_VALUE = /^("[^"]*"|[\w.-]+)(?=$|[,:])(.*)/;
const EXPLANATION = /^(?:$|:|, which |, since )/;
const IN_ONE_COMPONENT = /, or in an? (\w+) to (.*)/;

/** Reads an argument's comment. With `component`, ", or in a PrivateAiStack to 10" is decided for that component. */
export function documentedDefault(
  property: Property,
  types: NamedTypes,
  component?: string,
): DocumentedDefault | undefined {
  let text = SENTENCE.exec(property.description?.replace(/\s+/g, " ") ?? "")?.[1];
  if (text === undefined) return undefined;
  const exception = IN_ONE_COMPONENT.exec(text);
  if (component && exception) text = exception[1] === component ? (exception[2] ?? "") : text.slice(0, exception.index);

  const [, word = "", rest = ""] = LEADING_VALUE.exec(text) ?? [];
  const value = valueOf(word, property, types);
  return { text, value, isUnconditional: value !== undefined && EXPLANATION.test(rest) };
}

function valueOf(word: string, { type, $ref = "" }: Property, types: NamedTypes) {
  const unquoted = word.replace(/^"|"$/g, "");
  const members = types[$ref.replace("#/types/", "")]?.enum;
  if (members) return members.find(({ value }) => value.toLowerCase() === unquoted.toLowerCase())?.value;
  if (type === "string") return word === unquoted ? undefined : unquoted;
  if (type === "number") return /^-?\d+(?:\.\d+)?$/.test(word) ? Number(word) : undefined;
  return type === "boolean" && (word === "true" || word === "false") ? word === "true" : undefined;
}
