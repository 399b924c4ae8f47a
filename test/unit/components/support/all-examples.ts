import { aiExamples } from "./ai-examples";
import { fullStorageMigration } from "./control-plane-examples";
import {
  deviceWorkload,
  fullNamespace,
  fullTrustDomain,
  fullWorkload,
  mutualTlsWorkload,
  ownImageTrustDomain,
} from "./examples";
import { gpuExamples } from "./gpu-examples";
import { fullKubeProxy } from "./kube-proxy-examples";
import { fullControlPlane, fullPool } from "./node-examples";
import { fullObservability } from "./observability-examples";

/** Between them, they use every argument of every component. */
export const examples = [
  ["RegulatedNamespace", fullNamespace],
  ["HardenedWorkload", fullWorkload],
  ["HardenedWorkload", deviceWorkload],
  ["HardenedWorkload", mutualTlsWorkload],
  ["StorageMigration", fullStorageMigration],
  ["TrustDomain", fullTrustDomain],
  ["TrustDomain", ownImageTrustDomain],
  ["NftablesKubeProxy", fullKubeProxy],
  ["NodePool", fullPool],
  ["ControlPlaneBaseline", fullControlPlane],
  ...gpuExamples,
  ...aiExamples,
  ["Observability", fullObservability],
] as const;
