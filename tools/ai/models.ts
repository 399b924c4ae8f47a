import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { freePorts } from "../../test/support/control-plane/daemons";
import { until } from "../../test/support/until";
import { mustRun } from "../run";
import { cacheEntry, fillOnce } from "../toolchain/cache";

/** The smallest that Ollama can import. */
const MODELS = {
  chat: {
    repository: "HuggingFaceTB/SmolLM2-135M-Instruct",
    template:
      "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n",
  },
  embed: { repository: "sentence-transformers/all-MiniLM-L6-v2" },
};

const DOWNLOAD = `import sys, huggingface_hub as hub
hub.snapshot_download(sys.argv[1], local_dir=sys.argv[2], allow_patterns=["*.json", "*.txt", "model.safetensors"])`;

/** A folder with each model as Hugging Face has it, under `hub/`, and as Ollama stores it, under `ollama/`. */
export async function testModels(python: string, ollama: string): Promise<string> {
  const entry = cacheEntry("ai-models", [MODELS, DOWNLOAD, ollama]);
  await fillOnce(entry, async (folder) => {
    const address = `http://127.0.0.1:${String((await freePorts(1))[0])}`;
    const env = { HOME: folder, OLLAMA_HOST: address, OLLAMA_MODELS: join(folder, "ollama"), OLLAMA_NO_CLOUD: "1" };
    const server = spawn(ollama, ["serve"], { env, stdio: "ignore" });
    try {
      await until(() => fetch(address));
      for (const [model, { repository, ...settings }] of Object.entries(MODELS)) {
        await mustRun(python, ["-c", DOWNLOAD, repository, join(folder, "hub", model)]);
        const files = await upload(join(folder, "hub", model), address);
        await post(`${address}/api/create`, JSON.stringify({ model, files, stream: false, ...settings }));
      }
    } finally {
      server.kill();
      await once(server, "exit");
    }
  });
  return entry;
}

/** `ollama create` would drop the folders in which an embedding model says how it pools. */
async function upload(folder: string, address: string): Promise<Record<string, string>> {
  const digests: Record<string, string> = {};
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (file.startsWith(".") || !/\.(?:json|safetensors)$/.test(file)) continue;
    const content = readFileSync(join(folder, file));
    digests[file] = `sha256:${createHash("sha256").update(content).digest("hex")}`;
    await post(`${address}/api/blobs/${digests[file]}`, content);
  }
  return digests;
}

async function post(url: string, body: string | Buffer): Promise<void> {
  const response = await fetch(url, { method: "POST", body });
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
}
