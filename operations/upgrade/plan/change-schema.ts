// The file in which a requester describes a change.
import validRange from "semver/ranges/valid";
import * as z from "zod";
import { NO_KUBE_PROXY } from "../../../lib/contracts/inventory";
import { CHECKS } from "../../../lib/contracts/upgrade-checks";
import { oneOf, section, text } from "../../../policy-pack/config/common-schema";
import { describeUnknownVersion, minorOf } from "../../../policy-pack/config/target";
import { parseTimestamp } from "../../time";

const timestamp = z.string().transform((given, context) => {
  const parsed = given.includes("T") ? parseTimestamp(given) : undefined;
  if (!parsed)
    context.addIssue({ code: "custom", message: "Give a time with its zone, such as 2027-01-09T22:00+01:00." });
  return parsed?.toISOString() ?? z.NEVER;
});

const version = z
  .string()
  .regex(/^v?1\.\d+(?:\.\d+)?$/, { error: 'Give a version such as "1.37" or "1.37.2".', abort: true })
  .refine((given) => minorOf(given) !== undefined, { error: ({ input }) => describeUnknownVersion(String(input)) })
  .transform((given) => given.replace(/^v/, ""));

const criterion = section({
  tolerate: z.int("Give a whole number.").min(0, "It must not be negative.").default(0),
  waived: text.optional(),
});

const criteria = section(Object.fromEntries(CHECKS.map((check) => [check, criterion.optional()])));

const range = text.refine((given) => validRange(given) !== null, 'Give a range such as ">=1.19 <1.21".');

export const changeSchema = section({
  title: text,
  purpose: text,
  ticket: text.optional(),
  window: section({ from: timestamp, to: timestamp })
    .refine(({ from, to }) => from < to, "`from` must be before `to`.")
    .optional(),
  version: version.optional(),
  proxyMode: oneOf(["nftables", "iptables", "ipvs", NO_KUBE_PROXY]).optional(),
  addOns: z.record(z.string(), range).default({}),
  tests: z.array(text).default([]),
  rollback: section({ owner: text, procedure: text, criteria: criteria.default({}) }),
});
