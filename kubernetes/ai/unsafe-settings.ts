/** A flag or a variable that the components refuse and the rules report. */
export interface UnsafeSetting {
  /** Completes "It …". */
  readonly effect: string;
  /** Anyone who reaches the server can then run code on it, or read others' prompts. */
  readonly opensServer: boolean;
}

const opens = (effect: string) => ({ effect, opensServer: true });
const risks = (effect: string) => ({ effect, opensServer: false });

export const UNSAFE_VLLM_FLAGS: Readonly<Record<string, UnsafeSetting>> = {
  "--tool-server": opens("lets prompts run code and browse from the server"),
  "--grpc": opens("serves gRPC with no authentication and no TLS"),
  "--grpc-port": opens("serves gRPC with no authentication and no TLS"),
  "--profiler-config": risks("adds routes that start a profiler, which no key covers"),
  "--trust-request-mm-kwargs": risks("lets a request choose how its media are processed"),
  "--trust-request-chat-template": risks("lets a request bring a template, which the server runs"),
  "--trust-remote-code": risks("runs Python code that comes with the model"),
  "--allowed-local-media-path": risks("lets a request read the server's files"),
  "--enable-log-requests": risks("writes requests to the log"),
  "--enable-log-outputs": risks("writes answers to the log"),
};

/** Each is unsafe when it is turned on. */
export const UNSAFE_VARIABLES: Readonly<Record<string, UnsafeSetting>> = {
  VLLM_SERVER_DEV_MODE: opens("adds routes that call any method of the workers, which no key covers"),
  VLLM_ALLOW_RUNTIME_LORA_UPDATING: opens("lets any caller load an adapter from a path of its choice"),
  VLLM_ALLOW_INSECURE_SERIALIZATION: risks("accepts pickles, which can run code"),
  VLLM_DEBUG_LOG_API_SERVER_RESPONSE: risks("writes answers to the log"),
  OLLAMA_DEBUG_LOG_REQUESTS: risks("writes prompts to disk"),
};

export function isTurnedOn(value: string): boolean {
  return !/^(?:0|false|f|)$/i.test(value.trim());
}

/** vLLM reads "_" as "-", and takes a field of a JSON flag as `--flag.field`. */
export function vllmFlagIn(word: string): string | undefined {
  return /^--?[A-Za-z][\w-]*/.exec(word)?.[0].replaceAll("_", "-");
}
