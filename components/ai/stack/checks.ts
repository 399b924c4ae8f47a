import type { z } from "zod";
import { known, refuse } from "../../arguments/schema";
import { LONGEST_PART_NAME, requireAmong } from "../shared/args";
import type { Stack } from "./args";

export const OWN_PARTS = { gateway: "gateway", vectors: "vectors" };

/** What parts add to their own names, for the workloads that they make. */
const SUFFIXES = ["", "-download", "-workers", "-leader", "-key", "-set-up", "-shrink", "-backup", "-peers"];

/** A name is an identity, so no two workloads may come by the same one. */
export function checkNames(stack: string, { models, agents }: Stack, context: z.RefinementCtx): void {
  const room = LONGEST_PART_NAME - stack.length - 1;
  const named = Object.entries({ models, agents }).flatMap(([map, parts]) =>
    Object.keys(parts).map((name) => ({ map, name })),
  );
  for (const part of named) {
    const others = [...Object.values(OWN_PARTS), ...named.filter((other) => other !== part).map(({ name }) => name)];
    const clash = others.find((other) => SUFFIXES.some((suffix) => part.name === other + suffix));
    if (clash !== undefined)
      refuse(context, [part.map, part.name], `needs another name: this one goes with the part "${clash}"`);
    if (part.name.length > room)
      refuse(context, [part.map, part.name], `needs a name of at most ${room} characters, with the stack's before it`);
  }
}

/** A pod beyond the grant would only wait. */
export function checkGpus({ models, gpus: grants }: Stack, context: z.RefinementCtx): void {
  const needed = new Map<string, number>();
  for (const [name, { vllm, ollama }] of Object.entries(models)) {
    const { gpus, replicas = 1 } = vllm ?? ollama ?? {};
    const deviceClass = known(gpus?.class);
    if (!gpus || deviceClass === undefined) continue;
    requireAmong(
      [[deviceClass, ["models", name, vllm ? "vllm" : "ollama", "gpus", "class"]]],
      grants,
      "the stack's gpus",
      context,
    );
    const claims = gpus.shared ? 1 : (known(replicas) ?? 0) * (vllm?.nodes ?? 1);
    needed.set(deviceClass, (needed.get(deviceClass) ?? 0) + claims * (known(gpus.count) ?? 1));
  }
  for (const [deviceClass, count] of needed) {
    if (count <= (known(grants[deviceClass]?.count) ?? count)) continue;
    refuse(context, ["gpus", deviceClass, "count"], `must be at least ${count}, which the models ask for together`);
  }
}
