import { invalid } from "../shared/proxy/refusal";
import type { Capability } from "./messages";
import type { Ollama } from "./ollama";

interface Description {
  readonly capabilities?: string[];
  /** The levels, or true and false, that the model honors. Older versions of Ollama do not say. */
  readonly thinking?: { readonly values: unknown[] };
}

/**
 * Refuses media or a reasoning level that Ollama would ignore for this model. Returns the value for Ollama's `think`.
 */
export async function requireSupport(
  { model, think }: { model: string; think: unknown },
  needs: ReadonlySet<Capability>,
  ollama: Ollama,
): Promise<unknown> {
  if (needs.size === 0 && think == null) return think;
  const { capabilities = [], thinking } = await ollama.call<Description>("/api/show", { model });
  const missing = [...needs].find((need) => !capabilities.includes(need));
  if (missing) throw invalid("messages", `need a model with the capability "${missing}", which this one lacks`);

  if (think == null || !thinking || thinking.values.includes(think)) return think;
  const levels = thinking.values.filter((value) => typeof value === "string");
  // A model with no levels can only turn reasoning on or off.
  if (typeof think === "string" && levels.length === 0 && thinking.values.includes(true)) return true;
  const allowed = [...(thinking.values.includes(false) ? ["none"] : []), ...levels];
  throw invalid(
    "reasoning_effort",
    `is not one that this model has${allowed.length > 0 ? `: ${allowed.join(", ")}` : ""}`,
  );
}
