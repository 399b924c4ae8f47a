import { holdsUnknown, textOf, type Field } from "../field";
import { parseImageReference } from "../image-reference";
import { roleOf } from "../pods";
import { vllmFlagIn } from "./unsafe-settings";

export type AiProgram = "vllm" | "ollama" | "qdrant";

const STARTS_VLLM = /(?:^|[\s/])vllm\s+serve\b|vllm\.entrypoints\.\w+\.api_server/;

/** For each program's own image: what shows that a command which replaces the image's own still starts the server. */
const IMAGES = [
  { program: "vllm", repository: /(?:^|\/)vllm(?:-openai[\w-]*|-cpu[\w-]*)?$/, starts: STARTS_VLLM },
  { program: "ollama", repository: /(?:^|\/)ollama$/, starts: /(?:^|[\s/])ollama\s+(?:serve|start)\b/ },
  {
    program: "qdrant",
    repository: /(?:^|\/)qdrant$/,
    starts: /(?:^|[\s/])(?:qdrant|entrypoint\.sh|initialize\.sh)(?:\s|$)/,
  },
] as const;

/** The server that a container runs, whoever wrote its chart. */
export function serverRunBy(container: Field): AiProgram | undefined {
  const image = container.get("image").text() ?? "";
  const repository = /vllm|ollama|qdrant/.test(image) ? (parseImageReference(image)?.repository ?? "") : "";
  const own = repository ? IMAGES.find((one) => one.repository.test(repository)) : undefined;
  // Any other container's command is only glanced at: that it is unknown is no reason to doubt every pod.
  const glance = (key: string) => [container.get(key).raw].flat().map(textOf).join(" ");
  if (!own)
    return container.get("command").raw != null && STARTS_VLLM.test(`${glance("command")} ${glance("args")}`)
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
  /** Undefined if it comes from elsewhere, or is not known. */
  readonly value: string | undefined;
}

/** A container's flags or variables. What is not among them is known to be unset only if they are complete. */
export interface GivenSettings {
  readonly given: ReadonlyMap<string, GivenSetting>;
  readonly isComplete: boolean;
}

/** How scripts pass on flags from elsewhere. */
const MORE_FLAGS = /^\$(?:[@*]|[{(]?\w*(?:ARGS|FLAGS|OPTS|OPTIONS))/i;

/** Also those inside a shell's script. The last of a name counts, as it does for vLLM. */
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
    // Read only when a rule asks, so that an unknown value of another variable raises no doubt.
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
