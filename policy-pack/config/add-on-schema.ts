import * as z from "zod";
import { ADD_ON_CATEGORIES, type AddOnDefinition } from "../../lib/kubernetes/add-ons/definition";
import { BUILT_IN_ADD_ONS } from "../../lib/kubernetes/add-ons/catalogue";
import { parseMinor } from "../../lib/kubernetes/version";
import { suggest } from "../../lib/util/suggestion";
import { oneOf, section, text } from "./common-schema";

const date = z.iso.date({ error: ({ input }) => (input === undefined ? undefined : "Give a date as YYYY-MM-DD.") });

const RANGE = 'Give a version or a range, such as "1.37" or "1.35-1.37".';
const rangeOf = (given: string) => given.replace(/[\sv]/g, "");
const isAscending = (given: string) => {
  const [first = 0, last = first] = rangeOf(given).split("-").map(parseMinor);
  return first <= last;
};

const release = section({
  version: text
    .regex(
      /^v?\d{1,4}\.\d{1,4}(?:\.\d{1,6})?$/,
      'Give a release such as "2.4", or "2.4.3" for that patch and later ones.',
    )
    .describe("A release, or the first patch of it for which this holds."),
  kubernetes: text
    .regex(/^v?1\.\d{1,3}(?: *- *v?1\.\d{1,3})?$/, { error: RANGE, abort: true })
    .refine(isAscending, "Give the older version first.")
    .optional()
    .describe("The versions of Kubernetes that it is tested on, such as 1.35-1.37."),
  endOfLife: date.optional().describe("The last day on which the release is supported."),
}).refine(({ kubernetes, endOfLife }) => kubernetes ?? endOfLife, "Give kubernetes, endOfLife or both.");

const addOn = section({
  name: text
    .regex(/^[a-z\d][a-z\d.-]{0,62}$/, "Use lower-case letters, digits, dots and hyphens.")
    .describe("A built-in add-on's name adds to that add-on, and overrides what is known of the same releases."),
  category: oneOf(ADD_ON_CATEGORIES).optional().describe("For an add-on of your own. Defaults to other."),
  images: z
    .array(
      text.regex(
        /^[a-z\d][a-z\d._/-]*(?<=[a-z\d])$/,
        "Give the end of a repository, with no port, tag or wildcard, such as acme/agent.",
      ),
    )
    .optional()
    .describe("The ends of the repositories of its main image."),
  charts: z.array(text).optional().describe("The names of its charts, if they are numbered as the add-on is."),
  source: text.optional().describe("Where the facts about its releases come from."),
  date: date.optional().describe("The date of that source."),
  releases: z.array(release).optional(),
}).superRefine(({ name, images = [], charts = [], source, date, releases = [] }, context) => {
  const refuse = (message: string) => context.addIssue({ code: "custom", message });
  const builtIn = BUILT_IN_ADD_ONS.map((known) => known.name);
  if (images.length + charts.length === 0 && !builtIn.includes(name))
    refuse(`"${name}" is not a built-in add-on, so give its images or charts. ${suggest(name, builtIn)}`);
  if (releases.length > 0 && (source === undefined || date === undefined))
    refuse("Give the source of these releases and its date, which findings cite.");
  if (new Set(releases.map(({ version }) => version.replace(/^v/, ""))).size < releases.length)
    refuse("Give each version once.");
});

export const addOnsSchema = z
  .array(addOn)
  .describe("Add-ons of your own, and what you know of the built-in ones.")
  .transform((addOns) => addOns.map(definitionOf));

function definitionOf(given: z.output<typeof addOn>): AddOnDefinition {
  const { name, category = "other", images, charts, source = "", date = "", releases = [] } = given;
  const rows = releases.map((one) => ({ ...one, version: one.version.replace(/^v/, "") }));
  const tested = rows.flatMap(({ version, kubernetes }) =>
    kubernetes ? [[version, rangeOf(kubernetes)] as const] : [],
  );
  const ends = rows.flatMap(({ version, endOfLife }) =>
    endOfLife ? [[version.split(".", 2).join("."), endOfLife] as const] : [],
  );
  const table = { source, date, tested: Object.fromEntries(tested), endOfLife: Object.fromEntries(ends) };
  return { name, category, images, charts, tables: [table] };
}
