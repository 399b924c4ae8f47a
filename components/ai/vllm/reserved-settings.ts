import { z } from "zod";
import { UNSAFE_VLLM_FLAGS, vllmFlagIn } from "../../../lib/contracts/ai/unsafe-settings";
import { referencesIn } from "../../../lib/kubernetes/env-references";
import { refuse } from "../../core/arguments/schema";
import { CLAIMED_GPUS_ONLY_ENV } from "../shared/pods";

export const HOME = "/home/vllm";

export const VLLM_ENV = {
  ...CLAIMED_GPUS_ONLY_ENV,
  // Without HOME and USER, PyTorch looks the user up in /etc/passwd.
  HOME,
  USER: "vllm",
  HF_HUB_OFFLINE: "1",
  TRANSFORMERS_OFFLINE: "1",
  VLLM_NO_USAGE_STATS: "1",
  DO_NOT_TRACK: "1",
  VLLM_MEDIA_URL_ALLOW_REDIRECTS: "0",
  VLLM_MAX_N_SEQUENCES: "16",
};

/** VLLM_PORT does not set the HTTP port. VLLM_API_KEY would only lock the gateway out, since the sidecar checks callers. */
export const RESERVED_VARIABLES = [...Object.keys(VLLM_ENV), "VLLM_HOST_IP", "VLLM_PORT", "VLLM_API_KEY", "RANK"];

/** The flags that the component sets, and the flags that would undo one of those. */
const RESERVED_FLAGS =
  `--allowed-origins --api-key --config --config-format --disable-fastapi-docs --distributed-executor-backend
  --enable-auto-tool-choice --gpu-memory-utilization --headless --host --kv-cache-dtype
  --load-format --master-addr --max-model-len --middleware --model --nnodes --node-rank --pipeline-parallel-size --port
  --reasoning-parser --root-path --runner --served-model-name --shutdown-timeout --ssl-certfile --ssl-keyfile
  --tensor-parallel-size --tool-call-parser --uds`.split(/\s+/);

/** The schema of one of `extraArgs`. It matches prefixes, because vLLM accepts any unambiguous prefix of a flag. */
export const extraFlag = z.string().superRefine((word, context) => {
  // The kubelet would expand a variable, perhaps into a flag that is refused.
  if (referencesIn(word.split("=", 1).join()).length > 0)
    return refuse(context, "unsafe", [], "must name a variable only in a flag's value, as in --flag=$(NAME)");
  const given = vllmFlagIn(word);
  if (given === undefined) return;
  const [, unsafe] = Object.entries(UNSAFE_VLLM_FLAGS).find(([flag]) => flag.startsWith(given)) ?? [];
  const reserved = RESERVED_FLAGS.find((flag) => flag.startsWith(given.replace(/^--no-/, "--")));
  if (!given.startsWith("--")) refuse(context, "invalid-value", [], "must be a flag's long name");
  else if (unsafe) refuse(context, "unsafe", [], `must not be used, since it ${unsafe.effect}`);
  else if (reserved?.endsWith("-format"))
    refuse(context, "reserved", [], `must be left out: the files of the model decide ${reserved}`);
  else if (reserved)
    refuse(context, "reserved", [], `must be left out: the component decides ${reserved} from its other arguments`);
});
