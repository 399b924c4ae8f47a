import {
  isResourceReference,
  nameIn,
  type NamedType,
  type PackageSchema,
  type Properties,
  type Resource,
  type Type,
} from "./schema";

const NOTICE = "<!-- Made by `npm run generate` from the components' types. -->";

export const pageNameOf = (component: string) => component.replace(/(?<=.)[A-Z]/g, "-$&").toLowerCase();

/** A page for each component, and one for the types that their arguments and outputs are made of. By file name. */
export function referencePages({ resources, types }: PackageSchema): Record<string, string> {
  const pages = Object.entries(resources).map(
    ([token, resource]) => [`${pageNameOf(nameIn(token))}.md`, componentPage(nameIn(token), resource)] as const,
  );
  return { ...Object.fromEntries(pages), "types.md": typesPage(types) };
}

function componentPage(name: string, resource: Resource): string {
  const { description, inputProperties, requiredInputs, properties = {}, required } = resource;
  return page([
    `# ${name}: reference`,
    NOTICE,
    `${prose(description)} See the [guide](../components/${pageNameOf(name)}.md).`,
    "## Arguments",
    "A name with `?` is optional. An `Input` may be the output of another resource, and the rest must be plain values.",
    table(inputProperties, requiredInputs, "Input"),
    ...(Object.keys(properties).length > 0 ? ["## Outputs", table(properties, required, "Output")] : []),
  ]);
}

function typesPage(types: Record<string, NamedType>): string {
  const sections = Object.entries(types)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([token, type]) => [
      `## ${nameIn(token)}`,
      prose(type.description),
      type.enum
        ? `One of ${type.enum.map(({ value }) => `\`"${value}"\``).join(", ")}.`
        : table(type.properties ?? {}, type.required, nameIn(token).endsWith("Args") ? "Input" : undefined),
    ]);
  return page(["# Types", NOTICE, ...sections]);
}

function table(properties: Properties, required: readonly string[] = [], wrapper: string | undefined): string {
  const rows = Object.entries(properties).map(([key, property]) => [
    `\`${key}${required.includes(key) ? "" : "?"}\``,
    spelled(property, wrapper),
    prose(property.description).replaceAll("|", "\\|"),
  ]);
  return [["Name", "Type", "Meaning"], ["---", "---", "---"], ...rows]
    .map((row) => `| ${row.join(" | ")} |`)
    .join("\n");
}

/** As TypeScript writes it, with a link for each name of ours. */
function spelled(type: Type, wrapper: string | undefined): string {
  if (type.$ref && isResourceReference(type.$ref)) return nameIn(type.$ref);
  if (wrapper && !type.plain) {
    // The schema marks what is inside an Output as it marks an Input.
    return `${wrapper}&lt;${spelled(type, undefined)}&gt;`;
  }
  if (type.items) return `${spelled(type.items, wrapper)}[]`;
  if (type.additionalProperties) return `Record&lt;string, ${spelled(type.additionalProperties, wrapper)}&gt;`;
  return type.$ref ? `[${nameIn(type.$ref)}](types.md#${nameIn(type.$ref).toLowerCase()})` : (type.type ?? "");
}

/** One line, in which an angle bracket outside a code span stays text. */
function prose(comment = ""): string {
  return comment.replace(/\s*\n\s*/g, " ").replace(/`[^`]*`|</g, (found) => (found === "<" ? "&lt;" : found));
}

const page = (blocks: readonly string[]) => `${blocks.filter(Boolean).join("\n\n")}\n`;
