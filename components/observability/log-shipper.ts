import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { Annotation, Label } from "../../lib/contracts/labels";
import { unlessEmpty } from "../../lib/util/collections";
import { mergeMaps } from "../core/maps";
import { Protocol } from "../pod/network-args";
import { dnsRules, egressRule, ingressRule } from "../pod/network-rules";
import { buildResizePolicy } from "../pod/container";
import { resolveImage } from "../pod/image";
import { buildPlacement } from "../pod/placement";
import { selectorOf } from "../pod/pod";
import { protectClaims, CLAIM_PROTECTION_LABELS } from "../tenancy/claim-guard";
import type { Logs } from "./args";
import { CONFIG_FOLDER, fluentBitConfig, HOST_FOLDERS, METRICS_PORT } from "./fluent-bit";
import type { ObservabilityContext } from "./operator";
import { createWorkloadMonitor } from "./targets";

const PORT = { name: "metrics", port: METRICS_PORT, protocol: Protocol.Tcp };

/** Returns the labels that select the shipper's pods. */
export function createLogShipper(context: ObservabilityContext, logs: Logs): Record<string, string> {
  const { monitoring, parent } = context;
  const name = `${context.name}-logs`;
  const namespace = createNamespace(context, name, logs);
  const metadata = { namespace, labels: selectorOf(name) };
  const replaced = { parent, replaceOnChanges: ["data", "stringData"] };

  const { owner, businessService, clusterName, namespaces } = monitoring;
  const { lokiUrl, tenant, username, password, caCertificate } = logs;
  const settings = {
    owner,
    businessService,
    clusterName,
    namespaces,
    lokiUrl,
    tenant,
    username,
    hasCaCertificate: caCertificate !== undefined,
  };
  const data = {
    "fluent-bit.yaml": pulumi.output(settings).apply(fluentBitConfig),
    ...(caCertificate !== undefined && { "ca.crt": caCertificate }),
  };
  const config = new k8s.core.v1.ConfigMap(name, { metadata, immutable: true, data }, replaced).metadata.name;
  const secret =
    password &&
    new k8s.core.v1.Secret(name, { metadata, immutable: true, stringData: { password } }, replaced).metadata.name;

  const container = {
    name: "fluent-bit",
    image: resolveImage(monitoring.cluster, logs.image),
    command: ["/fluent-bit/bin/fluent-bit", `--config=${CONFIG_FOLDER}/fluent-bit.yaml`],
    env: [
      { name: "NODE_NAME", valueFrom: { fieldRef: { fieldPath: "spec.nodeName" } } },
      ...(secret ? [{ name: "LOKI_PASSWORD", valueFrom: { secretKeyRef: { name: secret, key: "password" } } }] : []),
    ],
    ports: [{ name: PORT.name, containerPort: PORT.port }],
    readinessProbe: { httpGet: { path: "/", port: PORT.port } },
    resources: logs.resources,
    resizePolicy: buildResizePolicy({}, { cluster: monitoring.cluster, neverRestarts: false }),
    securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: ["ALL"] } },
    volumeMounts: [
      { name: "config", mountPath: CONFIG_FOLDER, readOnly: true },
      ...Object.entries(HOST_FOLDERS).map(([volume, mountPath]) => ({
        name: volume,
        mountPath,
        readOnly: volume !== "state",
      })),
    ],
  };
  const placement = buildPlacement(logs);
  const pod = {
    automountServiceAccountToken: false,
    enableServiceLinks: false,
    // Root owns the logs, so it reads them with no capability. SELinux allows that only to a container of type spc_t.
    securityContext: { runAsUser: 0, seccompProfile: { type: "RuntimeDefault" }, seLinuxOptions: { type: "spc_t" } },
    containers: [container],
    volumes: [
      { name: "config", configMap: { name: config } },
      ...Object.entries(HOST_FOLDERS).map(([volume, path]) => ({
        name: volume,
        hostPath: { path, type: "DirectoryOrCreate" },
      })),
    ],
    imagePullSecrets: logs.imagePullSecrets?.map((one) => ({ name: one })),
    ...placement,
    nodeSelector: mergeMaps(placement.nodeSelector, { "kubernetes.io/os": "linux" }),
    // Tainted nodes matter most: the control plane has the API audit log, and a failing node's journal explains why.
    tolerations: placement.tolerations ?? [{ operator: "Exists" }],
  };
  const annotations = { [Annotation.hostUsersReason]: "Only the node's root can read its audit logs." };
  const spec = {
    selector: { matchLabels: metadata.labels },
    template: { metadata: { labels: metadata.labels, annotations }, spec: pod },
  };
  new k8s.apps.v1.DaemonSet(name, { metadata: { ...metadata, name }, spec }, { parent });
  if (logs.metricsFrom.length > 0)
    createWorkloadMonitor(context, name, [logs.namespace ?? name], "/api/v2/metrics/prometheus");
  return metadata.labels;
}

/** Creates the shipper's namespace. Whatever uses the returned name is created after the namespace's network policy. */
function createNamespace(
  { monitoring, parent }: ObservabilityContext,
  name: string,
  logs: Logs,
): pulumi.Output<string> {
  const labels = {
    [Label.owner]: monitoring.owner,
    [Label.businessService]: monitoring.businessService,
    [Label.criticality]: "important",
    [Label.dataClassification]: "confidential",
    "pod-security.kubernetes.io/enforce": "privileged",
    ...CLAIM_PROTECTION_LABELS,
  };
  const namespaceName = logs.namespace ?? name;
  const namespace = new k8s.core.v1.Namespace(name, { metadata: { name: namespaceName, labels } }, { parent });
  const spec = {
    podSelector: {},
    policyTypes: ["Ingress", "Egress"],
    ingress: unlessEmpty(logs.metricsFrom.map((peer) => ingressRule(peer, [PORT]))),
    egress: [...dnsRules(monitoring.cluster), ...logs.allowTo.map(egressRule)],
  };
  const policy = new k8s.networking.v1.NetworkPolicy(
    name,
    { metadata: { name, namespace: namespaceName }, spec },
    { parent, dependsOn: namespace },
  );
  return protectClaims(name, { namespace, namespaceName, contents: [policy], cluster: monitoring.cluster }, { parent });
}
