import * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import type { InferencePath } from "../../../lib/contracts/ai/gateway";
import { isTurnedOn, UNSAFE_VARIABLES } from "../../../lib/contracts/ai/unsafe-settings";
import { known, refuse } from "../../core/arguments/schema";
import { text } from "../../core/arguments/values";
import { HttpMethod, type CallerArgs } from "../../pod/sidecar/args";
import { DRAIN_SECONDS } from "../../pod/sidecar/sidecar";
import { commonContainerShape } from "../../pod/container-args";
import { partShape, workloadReference, type PartArgs, type WorkloadReferenceArgs } from "./args";

/** What vLLM and Ollama have in common. */
export interface ModelServerArgs extends PartArgs {
  /** Who may call it over mutual TLS, on the inference routes alone. That should be an InferenceGateway, and nothing else. */
  readonly callers: WorkloadReferenceArgs[];
}

export const modelServerShape = { ...partShape, callers: z.array(workloadReference) };

export const modelName = text(
  (name) => /^\w[\w.:/@-]{0,199}$/.test(name),
  'a name of letters, digits and "._-:/@", such as "llama-3.1-8b"',
);

/** Limits each caller to these inference paths and the list of models. */
export function inferenceCallers(
  paths: readonly InferencePath[],
  callers: readonly WorkloadReferenceArgs[],
): CallerArgs[] {
  const routes = [
    ...paths.map((path) => ({ methods: [HttpMethod.Post], path })),
    { methods: [HttpMethod.Get], path: "/v1/models" },
  ];
  return callers.map((caller) => ({ ...caller, routes }));
}

/** The schema of `env`. It refuses the `reserved` variables, which the component sets, and unsafe ones. */
export function extraEnv(reserved: readonly string[]) {
  return commonContainerShape.env.superRefine((env, context) => {
    for (const [name, value] of Object.entries(env)) {
      const unsafe = Object.hasOwn(UNSAFE_VARIABLES, name) && isTurnedOn(known(value) ?? "") && UNSAFE_VARIABLES[name];
      if (reserved.includes(name)) refuse(context, "reserved", [name], "is for the component to decide: remove it");
      else if (unsafe) refuse(context, "unsafe", [name], `must not be set, since it ${unsafe.effect}`);
    }
  });
}

/** A stopping pod needs time to leave the Service, to drain, and to exit. */
export function gracePeriodFor(drainSeconds: pulumi.Input<number>): pulumi.Output<number> {
  return pulumi.output(drainSeconds).apply((seconds) => DRAIN_SECONDS + seconds + 15);
}
