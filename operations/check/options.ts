import type { Settings } from "../../policy-pack/engine/settings";

export interface InputOptions {
  readonly target?: string;
  readonly config?: string;
  readonly profile?: Settings["profile"];
  readonly podSecurity?: Settings["podSecurity"];
  readonly clusterVersion?: string;
  readonly apiVersions?: readonly string[];
  readonly staticPods?: readonly string[];
  readonly auditLog?: readonly string[];
  readonly values?: readonly string[];
  readonly namespace?: string;
  readonly context?: string;
  readonly kubeconfig?: string;
  /** Read the Secrets in which Helm stores its releases on a live cluster. */
  readonly helmReleases?: boolean;
  /** The stream that the path "-" stands for. */
  readonly stdin?: AsyncIterable<Buffer>;
}

export function isLive({ context, kubeconfig }: InputOptions): boolean {
  return context !== undefined || kubeconfig !== undefined;
}
