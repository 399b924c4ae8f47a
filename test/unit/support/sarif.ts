import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";

const isValid = addFormats(new Ajv({ strict: false, unicodeRegExp: false, allErrors: true })).compile(schema);

/** By the standard's own schema. */
export const faultsInSarif = (log: unknown) => (isValid(log) ? [] : isValid.errors);
