import { HOST_ADDRESS } from "../../../../tools/nodes/network";

export const TRUST_DOMAIN = "bank.test";

/** So short that every pod's certificate is renewed many times during the tests. */
export const CERTIFICATE_SECONDS = 90;

/** Where the kubelet's probes come from, which no NetworkPolicy stops. The API server is there too. */
export const NODE_ADDRESS = HOST_ADDRESS;

/** The world beyond the cluster. Every name under `lab.test` leads there. */
export const OUTSIDE_ADDRESS = "192.0.2.1";
export const DNS_ADDRESS = "10.96.0.10";

export const STORAGE_CLASS = "encrypted";

/** The paths of what `main.ts` has fetched. */
export interface Programs {
  readonly bin: string;
  readonly ollama: string;
  readonly qdrant: string;
  readonly weed: string;
  readonly python: string;
  readonly models: string;
}

export const PROGRAMS_FILE = "programs.json";
