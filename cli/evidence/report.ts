import { writeFileSync } from "node:fs";
import { ClusterClient, type ClusterAddress } from "../../cluster/client";
import { eventsBetween } from "../../cluster/events";
import type { History } from "../../evidence/history";
import { changeReport, faultReport, incidentReport, type Incident } from "../../evidence/report";
import { LANGUAGES } from "../../evidence/report/language";
import { CannotRun } from "../../policy-pack/cannot-run";
import { explained } from "../cluster-error";
import { writing } from "../output/file";
import { Prometheus } from "../prometheus";
import { alertsBetween } from "./alerts";

export interface ReportOptions extends ClusterAddress {
  readonly language: keyof typeof LANGUAGES;
  readonly output: string;
  readonly from?: Date;
  readonly to?: Date;
  readonly prometheus?: URL;
  readonly tokenFile?: string;
  readonly match?: string;
}

export async function writeReport(history: History, id: string | undefined, options: ReportOptions): Promise<void> {
  const page = await pageOf(history, id, options);
  writing(options.output, () => writeFileSync(options.output, page));
}

async function pageOf(history: History, id: string | undefined, options: ReportOptions): Promise<string> {
  const { from, to, prometheus, context, kubeconfig } = options;
  if (from && id !== undefined) throw new CannotRun("Give a plan, or a period with --from, but not both.");
  if (!from && (to ?? prometheus ?? context ?? kubeconfig)) {
    throw new CannotRun(
      "--to, --prometheus, --context and --kubeconfig are for an incident timeline. Give its start with --from.",
    );
  }
  const words = LANGUAGES[options.language];
  if (!history.isIntact) return faultReport(history, words);
  if (from) return incidentReport(history, await incidentFrom(from, options), words);
  return changeReport(history, history.change(id ?? history.changes.at(-1)?.id ?? ""), words);
}

async function incidentFrom(from: Date, options: ReportOptions): Promise<Incident> {
  const { prometheus, tokenFile, match, context, kubeconfig } = options;
  const now = new Date();
  const to = options.to && options.to < now ? options.to : now;
  if (from >= to) throw new CannotRun("--from must be before --to, and before now.");
  try {
    const client = (context ?? kubeconfig) === undefined ? undefined : await ClusterClient.connect(options);
    const events = client && (await eventsBetween(client, from, to));
    const alerts = prometheus && (await alertsBetween(new Prometheus(prometheus, tokenFile), from, to, match));
    return { from: from.toISOString(), to: to.toISOString(), events, alerts };
  } catch (error) {
    throw explained(error);
  }
}
