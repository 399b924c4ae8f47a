import { holdsUnknown, textOf, type Field } from "../../../../lib/util/field";
import { imageNameIn, parseImageReference } from "../../../../lib/kubernetes/image-reference";
import { roleOf } from "../../../../lib/kubernetes/pods";
import { vllmFlagIn } from "../../../../lib/contracts/ai/unsafe-settings";

export type AiProgram = "vllm" | "ollama" | "qdrant";

const STARTS_VLLM = /(?:^|[\s/])vllm\s+serve\b|vllm\.entrypoints\.\w+\.api_server/;

/** Each program's official image, and a pattern for an overriding command that still starts the server. */
const IMAGES = [
  { program: "vllm", repository: /(?:^|\/)vllm(?:-openai[\w-]*|-cpu[\w-]*)?$/, starts: STARTS_VLLM },
  { program: "ollama", repository: /(?:^|\/)ollama$/, starts: /(?:^|[\s/])ollama\s+(?:serve|start)\b/ },
  {
    program: "qdrant",
    repository: /(?:^|\/)qdrant$/,
    starts: /(?:^|[\s/])(?:qdrant|entrypoint\.sh|initialize\.sh)(?:\s|$)/,
  },
] as const;

/** The AI server that a container runs, recognised by its image or its command. */
export function serverProgramOf(container: Field): AiProgram | undefined {
  const image = imageNameIn(container.get("image")) ?? "";
  const repository = /vllm|ollama|qdrant/.test(image) ? (parseImageReference(image)?.repository ?? "") : "";
  const own = repository ? IMAGES.find((one) => one.repository.test(repository)) : undefined;
  // Read raw values, so that an unknown command in an unrelated container is not reported as undetermined.
  const rawWords = (key: string) => [container.get(key).raw].flat().map(textOf).join(" ");
  if (!own)
    return container.get("command").raw != null && STARTS_VLLM.test(`${rawWords("command")} ${rawWords("args")}`)
      ? "vllm"
      : undefined;
  if (roleOf(container) === "init") return undefined;

  const [command, args] = [container.get("command"), container.get("args")];
  const isServer = command.isAbsent
    ? own.program !== "ollama" || ["serve", "start"].includes(args.texts()[0] ?? "serve")
    : own.starts.test([...command.texts(), ...args.texts()].join(" "));
  return isServer ? own.program : undefined;
}

export interface GivenSetting {
  readonly field: Field;
  /** Undefined if the value is unknown or comes from another source. */
  readonly value: string | undefined;
}

/** A container's flags or variables. A missing one is known to be unset only if `isComplete` is true. */
export interface GivenSettings {
  readonly given: ReadonlyMap<string, GivenSetting>;
  readonly isComplete: boolean;
}

/** Matches the shell variables through which a script passes on more flags. */
const MORE_FLAGS = /^\$(?:[@*]|[{(]?\w*(?:ARGS|FLAGS|OPTS|OPTIONS))/i;

/** Includes the flags in a shell script. If a flag is repeated the last one wins, as it does in vLLM. */
export function vllmFlagsOf(container: Field): GivenSettings {
  const lists = [container.get("command"), container.get("args")];
  const words = lists
    .flatMap((list) => list.items())
    .flatMap((field) =>
      (field.scalar() ?? "").split(/[\s\\]+/).map((word) => ({ field, word: word.replace(/["']/g, "") })),
    );
  const given = new Map<string, GivenSetting>();
  words.forEach(({ field, word }, index) => {
    const flag = vllmFlagIn(word);
    const value = word.includes("=") ? word.slice(word.indexOf("=") + 1) : words[index + 1]?.word;
    if (flag !== undefined) given.set(flag, { field, value: !value || value.includes("$") ? undefined : value });
  });
  const hasMore = words.some(({ word }) => MORE_FLAGS.test(word));
  const isKnown = !container.isPartial && !lists.some(({ raw }) => holdsUnknown(raw));
  return { given, isComplete: isKnown && !hasMore && !given.has("--config") };
}

export function variablesOf(container: Field): GivenSettings {
  const env = container.get("env");
  const entries = env.items().flatMap((field) => {
    const name = field.get("name").raw;
    // A getter, so that an unknown value is reported only if a rule reads that variable.
    const setting = {
      field,
      get value() {
        return field.get("valueFrom").isAbsent && !field.get("value").isUnknown
          ? (field.get("value").scalar() ?? "")
          : field.get("value").scalar();
      },
    };
    return typeof name === "string" ? [[name, setting] as const] : [];
  });
  const hasAllNames = !env.isUnknown && entries.length === env.items().length;
  return {
    given: new Map(entries),
    isComplete: !container.isPartial && hasAllNames && container.get("envFrom").raw == null,
  };
}

export function isLoopback(address: string): boolean {
  return /^(?:https?:\/\/)?(?:localhost|127(?:\.\d+){3}|\[::1\]|::1$)(?::\d+)?\/?$/.test(address);
}
