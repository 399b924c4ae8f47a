import * as pulumi from "@pulumi/pulumi";
import type { VolumeArgs } from "../../pod/volume";
import { createDownload, downloadContainer, MODELS_FOLDER } from "../shared/download";
import type { Vllm } from "./args";

/** The image's own user. */
export const VLLM_USER = 2000;

/** The download skips pickles and code, which the server would not load, and second copies of the weights. */
const EXCLUDED_FILES = ["*.bin", "*.pt", "*.pth", "*.py", "*.gguf", "*.onnx", "original/*"];

/** Returns the volume with the weights, and what must finish before the server starts. */
export function createWeights(
  name: string,
  server: Vllm,
  parent: pulumi.Resource,
): { volume: VolumeArgs; dependsOn: pulumi.Resource[] } {
  const { claim, image, hub } = server.weights;
  if (!hub) return { volume: { claim, image }, dependsOn: [] };

  const { repository, revision, endpoint, token, download } = hub;
  const base = downloadContainer(download);
  const container = {
    ...base,
    image: server.image,
    command: ["hf", "download"],
    args: [
      repository,
      "--revision",
      revision,
      `--local-dir=${MODELS_FOLDER}`,
      ...EXCLUDED_FILES.map((files) => `--exclude=${files}`),
    ],
    env: {
      ...base.env,
      HF_HUB_DISABLE_TELEMETRY: "1",
      HF_HUB_DISABLE_UPDATE_CHECK: "1",
      // Xet's cache would outgrow /tmp, and Xet has its own settings for proxies and root certificates.
      HF_HUB_DISABLE_XET: "1",
      ...(endpoint !== undefined && { HF_ENDPOINT: endpoint }),
    },
    envFromSecrets: token && { HF_TOKEN: token },
  };
  const contents = pulumi.interpolate`${repository}@${revision}`;
  const { volume, job } = createDownload(name, server, download, { contents, container, runAsUser: VLLM_USER }, parent);
  return { volume, dependsOn: [job] };
}
