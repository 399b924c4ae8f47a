import { existsSync } from "node:fs";
import { join } from "node:path";
import { condaEnvironment } from "./conda";
import { debianPackage } from "./debian";
import { goBuild, goModuleYaml, type Patch } from "./go";
import { onPath } from "./installed";
import type { Program } from "./source";

export const monitoringVersions = {
  operator: "0.94.2",
  kubeStateMetrics: "2.20.0",
  ansible: "2.20.3",
};

/** The Operator needs a release of one library in which a function has another name. Built apart, they would share no code. */
const kubeStateMetricsPatch: Patch = {
  module: `k8s.io/kube-state-metrics/v2@v${monitoringVersions.kubeStateMetrics}`,
  sum: "h1:edO7hyGs1MqZhbUbzWW1YRTV3afZOIbvHNvOCaJjuU4=",
  copyTo: "kube-state-metrics",
  edits: [{ file: "pkg/app/server.go", from: "memlimit.SetGoMemLimitWithOpts(", to: "memlimit.Set(" }],
  copies: [],
};

export const monitoringModule = { folder: join(__dirname, "go/monitoring"), patch: kubeStateMetricsPatch };

const OPERATOR = "github.com/prometheus-operator/prometheus-operator";
const CRDS = [
  ...["alertmanagerconfigs", "alertmanagers", "podmonitors", "probes"],
  ...["prometheuses", "prometheusrules", "servicemonitors"],
].map((plural) => `example/prometheus-operator-crd/monitoring.coreos.com_${plural}.yaml`);

function ofPrometheus(name: string, title: string): Program {
  return {
    title,
    installed: onPath(name, ["--version"], ">=2.42"),
    sources: [debianPackage({ name, otherwiseIn: "prometheus" })],
  };
}

/** What reads the output of `Observability` and of `plimsoll inventory`. */
export const monitoringPrograms = {
  prometheus: ofPrometheus("prometheus", "Prometheus"),
  promtool: ofPrometheus("promtool", "promtool"),
  "prometheus-alertmanager": {
    title: "Alertmanager",
    sources: [debianPackage({ name: "prometheus-alertmanager", readsSharedFiles: true })],
  },
  "prometheus-operator": {
    title: "The Prometheus Operator",
    sources: [
      goBuild({ name: "prometheus-operator", module: monitoringModule, main: `${OPERATOR}/cmd/operator`, minutes: 6 }),
    ],
  },
  "operator-crds.yaml": {
    title: "The Prometheus Operator's CRDs",
    sources: [goModuleYaml("operator-crds.yaml", monitoringModule, OPERATOR, CRDS)],
  },
  "kube-state-metrics": {
    title: "kube-state-metrics",
    sources: [
      goBuild({
        name: "kube-state-metrics",
        module: monitoringModule,
        main: "k8s.io/kube-state-metrics/v2",
        minutes: 1,
      }),
    ],
  },
} satisfies Record<string, Program>;

/** Its scripts name the folder in which they were installed, so they are run through this Python. */
export const pythonWithAnsible: Program = {
  title: "Ansible",
  sources: [
    condaEnvironment({ name: "ansible", specs: [`ansible-core==${monitoringVersions.ansible}`], program: "python" }),
  ],
};

const JOURNAL_WRITER = "/usr/lib/systemd/systemd-journal-remote";

/** What `npm run test:logs` needs. No registry has Fluent Bit, and systemd's programs need their installed libraries. */
export const monitoringByHand = {
  fluentBit: {
    title: "Fluent Bit (fluent-bit 5.1 or a later 5.x, with its systemd input)",
    installed: onPath("fluent-bit", ["--version"], "^5.1"),
    sources: [],
  },
  journalWriter: {
    title: "Debian's package systemd-journal-remote",
    installed: () => Promise.resolve([JOURNAL_WRITER].find(existsSync)),
    sources: [],
  },
} satisfies Record<string, Program>;
