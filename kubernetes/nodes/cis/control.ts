import type { Field } from "../../field";
import type { NodeFacts } from "../facts";

/** What a control came to. "undetermined" means that what it asks about was not seen. */
export const CisStatus = {
  Pass: "pass",
  Fail: "fail",
  NotApplicable: "not-applicable",
  Undetermined: "undetermined",
} as const;
export type CisStatus = (typeof CisStatus)[keyof typeof CisStatus];

/** One worker-node control of the CIS Kubernetes Benchmark, as judged on one node. */
export interface CisResult {
  /** Its number in the benchmark, such as "4.2.1". */
  readonly id: string;
  /** What it asks for. */
  readonly title: string;
  /** What it came to. */
  readonly status: CisStatus;
  /** What was seen, or why nothing was. */
  readonly evidence: string;
}

export interface Seen {
  /** The kubelet's /configz. */
  readonly config: Field | undefined;
  readonly facts: NodeFacts | undefined;
  readonly kubeProxyConfig: string | undefined;
}

export type Judgement = Pick<CisResult, "status" | "evidence">;

export interface Control extends Pick<CisResult, "id" | "title"> {
  readonly judge: (seen: Seen) => Judgement;
}

export const passIf = (holds: boolean, evidence: string): Judgement => ({ status: holds ? "pass" : "fail", evidence });
export const undetermined = (evidence: string): Judgement => ({ status: "undetermined", evidence });
export const notApplicable = (evidence: string): Judgement => ({ status: "not-applicable", evidence });
