import type { z } from "zod";
import { known, refuse } from "../../core/arguments/schema";
import { requirePodCertificates } from "../../pod/identity";
import { checkGrant } from "../gateway/args";
import { checkAccess } from "../qdrant/collections";
import { MAX_PART_NAME_LENGTH } from "../shared/args";
import { requireKeysOf } from "../shared/checks";
import { refuseSharedCache } from "../shared/prompt-cache";
import { stackFields, type Stack } from "./args";

export const BUILT_IN_PARTS = { gateway: "gateway", vectors: "vectors" };

export const privateAiStackArgs = (name: string) =>
  stackFields
    .superRefine(requirePodCertificates)
    .superRefine((stack, context) => checkNames(name, stack, context))
    .superRefine(checkGpus)
    .superRefine(checkUsers);

function checkUsers(stack: Stack, context: z.RefinementCtx): void {
  const store = { collections: stack.vectors?.collections ?? {}, dataClassification: stack.dataClassification };
  const users = [
    ...Object.entries(stack.agents).map(([name, agent]) => [agent, ["agents", name]] as const),
    ...stack.consumers.map((consumer, index) => [consumer, ["consumers", index]] as const),
  ];
  for (const [user, path] of users) {
    checkGrant(user, path, stack, context);
    checkAccess(user, path, store, context);
  }
  for (const [name, holder] of Object.entries(stack.gateway.keyHolders))
    checkGrant(holder, ["gateway", "keyHolders", name], stack, context);

  const grants = [...users.map(([user]) => user), ...Object.values(stack.gateway.keyHolders)];
  for (const [name, { ollama }] of Object.entries(stack.models)) {
    const callers = grants.filter(({ models }) => models.includes(name)).length;
    if (ollama) refuseSharedCache(callers, ollama.sharedCacheReason, ["models", name, "ollama"], context);
  }
}

/** A part appends these to its own name to name the workloads that it creates. */
const SUFFIXES = ["", "-download", "-workers", "-leader", "-key", "-set-up", "-shrink", "-backup", "-peers"];

/** A workload's name is its identity, so no two workloads may end up with the same name. */
function checkNames(stack: string, { models, agents }: Stack, context: z.RefinementCtx): void {
  const maxLength = MAX_PART_NAME_LENGTH - stack.length - 1;
  const named = Object.entries({ models, agents }).flatMap(([map, parts]) =>
    Object.keys(parts).map((name) => ({ map, name })),
  );
  for (const part of named) {
    const others = [
      ...Object.values(BUILT_IN_PARTS),
      ...named.filter((other) => other !== part).map(({ name }) => name),
    ];
    const clash = others.find((other) => SUFFIXES.some((suffix) => part.name === other + suffix));
    if (clash !== undefined)
      refuse(context, "duplicate", [part.map, part.name], `needs another name: this one goes with the part "${clash}"`);
    if (part.name.length > maxLength)
      refuse(
        context,
        "out-of-range",
        [part.map, part.name],
        `needs a name of at most ${maxLength} characters, with the stack's before it`,
      );
  }
}

/** Refuses models that need more GPUs than the stack is granted, because their pods would stay pending. */
function checkGpus({ models, gpus: grants }: Stack, context: z.RefinementCtx): void {
  const needed = new Map<string, number>();
  for (const [name, { vllm, ollama }] of Object.entries(models)) {
    const { gpus, replicas = 1 } = vllm ?? ollama ?? {};
    const deviceClass = known(gpus?.class);
    if (!gpus || deviceClass === undefined) continue;
    requireKeysOf(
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
    refuse(
      context,
      "conflict",
      ["gpus", deviceClass, "count"],
      `must be at least ${count}, which the models ask for together`,
    );
  }
}
