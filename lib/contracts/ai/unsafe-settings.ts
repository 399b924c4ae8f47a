/** A flag or a variable that the components refuse and the rules report. */
export interface UnsafeSetting {
  /** Completes "It …". */
  readonly effect: string;
  /** Anyone who reaches the server can then run code on it, or read others' prompts. */
  readonly opensServer: boolean;
}

const critical = (effect: string) => ({ effect, opensServer: true });
const risky = (effect: string) => ({ effect, opensServer: false });

export const UNSAFE_VLLM_FLAGS: Readonly<Record<string, UnsafeSetting>> = {
  "--tool-server": critical("lets prompts run code and browse from the server"),
  "--grpc": critical("serves gRPC with no authentication and no TLS"),
  "--grpc-port": critical("serves gRPC with no authentication and no TLS"),
  "--profiler-config": risky("adds routes that start a profiler, which no key covers"),
  "--trust-request-mm-kwargs": risky("lets a request choose how its media are processed"),
  "--trust-request-chat-template": risky("lets a request bring a template, which the server runs"),
  "--trust-remote-code": risky("runs Python code that comes with the model"),
  "--allowed-local-media-path": risky("lets a request read the server's files"),
  "--enable-log-requests": risky("writes requests to the log"),
  "--enable-log-outputs": risky("writes answers to the log"),
};

/** Each is unsafe when it is turned on. */
export const UNSAFE_VARIABLES: Readonly<Record<string, UnsafeSetting>> = {
  VLLM_SERVER_DEV_MODE: critical("adds routes that call any method of the workers, which no key covers"),
  VLLM_ALLOW_RUNTIME_LORA_UPDATING: critical("lets any caller load an adapter from a path of its choice"),
  VLLM_ALLOW_INSECURE_SERIALIZATION: risky("accepts pickles, which can run code"),
  VLLM_DEBUG_LOG_API_SERVER_RESPONSE: risky("writes answers to the log"),
  OLLAMA_DEBUG_LOG_REQUESTS: risky("writes prompts to disk"),
};

export function isTurnedOn(value: string): boolean {
  return !/^(?:0|false|f|)$/i.test(value.trim());
}

/** vLLM reads "_" as "-", and takes a field of a JSON flag as `--flag.field`. */
export function vllmFlagIn(word: string): string | undefined {
  return /^--?[A-Za-z][\w-]*/.exec(word)?.[0].replaceAll("_", "-");
}
