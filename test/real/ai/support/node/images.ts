import { dirname, join } from "node:path";
import { checkout } from "../../../../../tools/checkout";
import type { Programs } from "../lab";

/** What stands for an image: this system's root, and one program on it. */
export interface Image {
  readonly path?: string;
  readonly entrypoint?: string[];
  /** Host paths, by where they appear. */
  readonly files?: Record<string, string>;
  readonly workdir?: string;
  readonly env?: Record<string, string>;
}

const STAND_INS = join(checkout, "test/real/ai/images");

export function imageOf(reference: string, { bin, ollama, qdrant, python }: Programs): Image {
  const [, ours] = /^lab\.test\/([\w-]+)/.exec(reference) ?? [];
  if (ours === "idle") return { entrypoint: ["sh", "-c", "trap exit TERM; sleep infinity & wait"] };
  if (ours) return { entrypoint: [process.execPath, join(STAND_INS, `${ours}.js`)] };
  if (reference.startsWith("node:")) return { path: dirname(process.execPath) };
  if (reference.startsWith("nginx:")) return { path: bin };
  if (reference.startsWith("ollama/")) return { path: dirname(ollama), env: { OLLAMA_HOST: "0.0.0.0:11434" } };
  if (reference.startsWith("qdrant/")) return { files: { "/qdrant/qdrant": qdrant }, workdir: "/qdrant" };
  if (reference.startsWith("vllm/")) {
    return {
      files: { "/opt/bin/hf": join(STAND_INS, "hf"), "/opt/bin/vllm": join(STAND_INS, "vllm_stand_in.py") },
      path: `/opt/bin:${dirname(python)}`,
    };
  }
  throw new Error(`Nothing stands for the image ${reference}.`);
}
