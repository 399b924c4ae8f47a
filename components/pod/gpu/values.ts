import { z } from "zod";
import { isQualifiedName } from "../../../lib/kubernetes/names";
import { text } from "../../core/arguments/values";

/** A ResourceClaim holds at most 32 devices. */
export const deviceCount = z.int().min(1).max(32);

export const extendedResourceName = text(
  (name) => isQualifiedName(name) && name.includes("/") && !/kubernetes\.io\/|^requests\./.test(name),
  'a name with a domain other than kubernetes.io, such as "example.com/h100"',
);
