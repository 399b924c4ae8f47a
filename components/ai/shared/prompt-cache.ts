import type { z } from "zod";
import { refuse, type Path } from "../../core/arguments/schema";

/** Ollama reuses the start of one caller's prompt for the next, and cannot keep callers apart. */
export function refuseSharedCache(callers: number, reason: unknown, path: Path, context: z.RefinementCtx): void {
  if (callers <= 1 || reason !== undefined) return;
  refuse(
    context,
    "unsafe",
    [...path, "sharedCacheReason"],
    `is required, since ${callers} callers would share Ollama's prompt cache, and one can tell by the time an answer ` +
      "takes how another's prompt began. Give each caller an Ollama server of its own, serve the model with vLLM, " +
      "or say here why they may share it",
  );
}
