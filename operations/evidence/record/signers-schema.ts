import * as z from "zod";
import { keyIdOf, parsePublicKey } from "./keys";
import { isSamePerson, ROLES } from "./signers";
import { oneOf, section, text } from "../../../policy-pack/config/common-schema";

const day = z.iso.date("Give a day such as 2027-01-31.");

const key = z.string().transform((pem, context) => {
  const parsed = parsePublicKey(pem);
  const message = "It must be one ECDSA P-256 public key in PEM, as `openssl pkey -in me.key -pubout` prints.";
  if (!parsed) context.addIssue({ code: "custom", message });
  return parsed ?? z.NEVER;
});

const signer = section({
  name: text.regex(/[\p{L}\p{N}]/u, "It must hold a letter or a digit."),
  key,
  roles: z.array(oneOf(ROLES)).min(1, "Give at least one role."),
  from: day.optional(),
  until: day.optional(),
});

export const signersSchema = section({ signers: z.array(signer).min(1, "List at least one signer.") }).transform(
  ({ signers }, context) => {
    const firstWithKey = new Map<string, string>();
    for (const [at, { name, key }] of signers.entries()) {
      const id = keyIdOf(key);
      const first = firstWithKey.get(id) ?? name;
      firstWithKey.set(id, first);
      const message = `This is the key of ${first} too, who could then approve their own change.`;
      if (!isSamePerson(first, name)) context.addIssue({ code: "custom", path: ["signers", at, "key"], message });
    }
    return signers;
  },
);
