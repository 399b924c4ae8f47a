import { z } from "zod";
import { input } from "../core/arguments/schema";

/** What happens to a request for a GPU that is not granted. */
export const AdmissionMode = {
  /** The request is refused, and recorded in the audit log. */
  Enforce: "enforce",
  /** The request is allowed and recorded, and its sender gets a warning. */
  Audit: "audit",
} as const;
export type AdmissionMode = (typeof AdmissionMode)[keyof typeof AdmissionMode];

export const admissionMode = input(z.enum(AdmissionMode)).prefault(AdmissionMode.Enforce);
