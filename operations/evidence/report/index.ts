import { writeFileSync } from "node:fs";
import type { ClusterAddress } from "../../../lib/client/kubeconfig";
import { eventsBetween } from "../../../lib/client/events";
import type { History } from "../record/history";
import { openHistory, type RecordOptions } from "../record/open";
import { endOfPeriod } from "../../time";
import { changeReport, faultReport, incidentReport, type Incident } from "./pages";
import { LANGUAGES } from "./language";
import { UsageError } from "../../../lib/util/errors";
import { withCluster } from "../../with-cluster";
import { withWriteErrors } from "../../../lib/util/replace-file";
import { Prometheus } from "../../../lib/client/prometheus";
import { alertsBetween } from "./alerts";

export interface ReportOptions extends RecordOptions, ClusterAddress {
  readonly language: keyof typeof LANGUAGES;
  readonly output: string;
  readonly from?: Date;
  readonly to?: Date;
  readonly prometheus?: URL;
  readonly tokenFile?: string;
  readonly match?: string;
}

/** Writes an HTML page on one change, by default the latest, or on a period. Returns whether the record verifies. */
export async function writeReport(id: string | undefined, options: ReportOptions): Promise<{ isIntact: boolean }> {
  const history = openHistory(options);
  const page = await pageOf(history, id, options);
  withWriteErrors(options.output, () => writeFileSync(options.output, page));
  return { isIntact: history.isIntact };
}

async function pageOf(history: History, id: string | undefined, options: ReportOptions): Promise<string> {
  const { from, to, prometheus, context, kubeconfig } = options;
  if (from && id !== undefined) throw new UsageError("Give a plan, or a period with --from, but not both.");
  if (!from && (to ?? prometheus ?? context ?? kubeconfig)) {
    throw new UsageError(
      "--to, --prometheus, --context and --kubeconfig are for an incident timeline. Give its start with --from.",
    );
  }
  const messages = LANGUAGES[options.language];
  if (!history.isIntact) return faultReport(history, messages);
  if (from) return incidentReport(history, await incidentFrom(from, options), messages);
  return changeReport(history, history.change(id ?? history.changes.at(-1)?.id ?? ""), messages);
}

async function incidentFrom(from: Date, options: ReportOptions): Promise<Incident> {
  const { prometheus, tokenFile, match, context, kubeconfig } = options;
  const to = endOfPeriod(options.to);
  if (from >= to) throw new UsageError("--from must be before --to, and before now.");
  const hasCluster = (context ?? kubeconfig) !== undefined;
  const events = hasCluster ? await withCluster(options, (client) => eventsBetween(client, from, to)) : undefined;
  const alerts = prometheus && (await alertsBetween(new Prometheus(prometheus, tokenFile), from, to, match));
  return { from: from.toISOString(), to: to.toISOString(), events, alerts };
}
