import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { DefaultImage } from "../../lib/contracts/images/defaults";
import { pemCertificates } from "../core/arguments/certificates";
import { fault, input, objectOf, refuse, secretInput } from "../core/arguments/schema";
import {
  dnsLabel,
  extraLabelsInput,
  image,
  labelsInput,
  nonEmptyText,
  objectName,
  text,
} from "../core/arguments/values";
import { cluster, type ClusterArgs } from "../core/cluster";
import { commonMetadataShape, type CommonMetadataArgs } from "../core/common-metadata";
import { allowTo, networkPeer, type AllowToArgs, type NetworkPeerArgs } from "../pod/network-args";
import { placementShape, type PlacementArgs, type TolerationArgs } from "../pod/placement";
import { imagePullSecrets } from "../pod/pod-args";
import { resources, type ResourcesArgs } from "../pod/resources";
import { requiredLabel } from "../tenancy/regulated-namespace-args";
import { ALERT_NAMES } from "./topics";

/** The team and the business service that an alert or a log line belongs to. */
export interface OwnershipArgs {
  /** The accountable team. */
  readonly owner: pulumi.Input<string>;
  /** The business service that it supports. */
  readonly businessService: pulumi.Input<string>;
}

/** A part of Kubernetes that has metrics. */
export const KubernetesTarget = {
  ApiServer: "api-server",
  Scheduler: "scheduler",
  ControllerManager: "controller-manager",
  Kubelet: "kubelet",
} as const;
export type KubernetesTarget = (typeof KubernetesTarget)[keyof typeof KubernetesTarget];

/** `owner` and `businessService` are those of the platform. They apply to every alert and log line that has no other owner. */
export interface ObservabilityArgs extends OwnershipArgs, CommonMetadataArgs {
  /** A namespace in which the Prometheus Operator looks for rules, monitors and Alertmanager's configuration. */
  readonly namespace: pulumi.Input<string>;
  /** The labels by which Prometheus and Alertmanager select those, such as `release: kube-prometheus-stack`. Defaults to none. */
  readonly labels?: pulumi.Input<Record<string, pulumi.Input<string>>>;
  /** The label `cluster` on alerts and logs. Defaults to none. */
  readonly clusterName?: pulumi.Input<string>;
  /** The namespaces, by name, whose alerts and audit events go to another owner, and whose Plimsoll workloads are scraped. Defaults to none. */
  readonly namespaces?: Record<string, OwnershipArgs>;
  /** The parts of Kubernetes that Prometheus does not scrape yet. One that is scraped twice is counted twice. Defaults to none. */
  readonly scrape?: KubernetesTarget[];
  /** Also stores native histograms, beside the classic ones that the rules use. Needs Prometheus 3.8. Defaults to false. */
  readonly nativeHistograms?: boolean;
  /** Names of alerts to leave out. Defaults to none. */
  readonly withoutAlerts?: string[];
  /** The labels by which Grafana's sidecar finds dashboards. Defaults to `grafana_dashboard: "1"`. */
  readonly dashboardLabels?: pulumi.Input<Record<string, pulumi.Input<string>>>;
  /** Where alerts become tickets. Defaults to leaving them to Alertmanager's own routes. */
  readonly tickets?: TicketsArgs;
  /** Ships each node's journal and audit logs to Loki. Defaults to shipping nothing. */
  readonly logs?: LogsArgs;
  /** Facts about the cluster. Defaults to stack config `plimsoll:cluster`. */
  readonly cluster?: ClusterArgs;
}

/** A webhook that takes Alertmanager's JSON. */
export interface TicketsArgs {
  /** Its address, which is kept secret. */
  readonly url: pulumi.Input<string>;
  /** Sent as a bearer token, and kept secret. Defaults to none. */
  readonly token?: pulumi.Input<string>;
  /** Leaves out warnings. Defaults to false. */
  readonly criticalOnly?: boolean;
}

/** A Fluent Bit on every node. */
export interface LogsArgs extends PlacementArgs {
  /** Loki's address, such as "https://loki.example.com". The path for pushing is added. */
  readonly lokiUrl: pulumi.Input<string>;
  /** Where Loki is, for the network policy. */
  readonly allowTo: AllowToArgs[];
  /** Loki's tenant. Defaults to none. */
  readonly tenant?: pulumi.Input<string>;
  /** The user name for basic authentication, with `password`. Defaults to none. */
  readonly username?: pulumi.Input<string>;
  /** The password for basic authentication, which is kept secret. Defaults to none. */
  readonly password?: pulumi.Input<string>;
  /** The PEM certificate of the authority that issued Loki's. Defaults to the image's public ones. */
  readonly caCertificate?: pulumi.Input<string>;
  /** The privileged namespace that is made for it. Defaults to the component's name with "-logs". */
  readonly namespace?: string;
  /** Who may scrape its metrics. Name Prometheus to get an alert when logs are held up. Defaults to nobody. */
  readonly metricsFrom?: NetworkPeerArgs[];
  /** The Fluent Bit image. Defaults to the official one. */
  readonly image?: pulumi.Input<string>;
  /** Names of Secrets that hold registry credentials. Defaults to none. */
  readonly imagePullSecrets?: pulumi.Input<string>[];
  /** Labels that a node must have. The logs of other nodes are not shipped. Defaults to every Linux node. */
  readonly nodeSelector?: pulumi.Input<Record<string, pulumi.Input<string>>>;
  /** The only node taints that it tolerates. The logs of nodes with other taints are not shipped. Defaults to tolerating every taint. */
  readonly tolerations?: TolerationArgs[];
  /** The name of a PriorityClass. Defaults to "system-node-critical". */
  readonly priorityClassName?: pulumi.Input<string>;
  /** The CPU and memory of each pod. Defaults to 50m and 128Mi, and at most 500m and 256Mi. */
  readonly resources?: ResourcesArgs;
}

const isHttpUrl = (address: string) => URL.canParse(address) && /^https?:$/.test(new URL(address).protocol);

/** These values go into Fluent Bit's configuration, where "${…}" would be read as a variable. */
const plainWord = text((word) => /^[\w.@|-]+$/.test(word), 'made of letters, digits, ".", "@", "|", "_" and "-"');

const ownership = { owner: requiredLabel, businessService: requiredLabel };

const tickets = objectOf<TicketsArgs>()({
  url: secretInput(text(isHttpUrl, 'an address such as "https://tickets.example.com/alerts"')),
  token: secretInput(nonEmptyText).optional(),
  criticalOnly: z.boolean().prefault(false),
});

const logs = objectOf<LogsArgs>()({
  lokiUrl: input(
    z.string().refine((address) => isHttpUrl(address) && !/[@?#$]/.test(address), {
      error: 'must be an address such as "https://loki.example.com", with no password or query',
      params: { secret: true },
    }),
  ),
  allowTo: z.array(allowTo).min(1, "must say where Loki is, or nothing reaches it"),
  tenant: input(plainWord).optional(),
  username: input(plainWord).optional(),
  password: secretInput(nonEmptyText).optional(),
  caCertificate: input(pemCertificates).optional(),
  namespace: dnsLabel.optional(),
  metricsFrom: z.array(networkPeer).prefault([]),
  image: input(image).prefault(DefaultImage.fluentBit),
  imagePullSecrets,
  ...placementShape,
  priorityClassName: input(objectName).prefault("system-node-critical"),
  resources: resources.prefault({
    requests: { cpu: "50m", memory: "128Mi" },
    limits: { cpu: "500m", memory: "256Mi" },
  }),
}).superRefine(({ username, password }, context) => {
  if ((username === undefined) !== (password === undefined))
    refuse(context, "required", [], "needs both a username and a password, or neither");
});

export const observabilityArgs = objectOf<ObservabilityArgs>()({
  ...ownership,
  namespace: input(dnsLabel),
  labels: extraLabelsInput,
  ...commonMetadataShape,
  clusterName: requiredLabel.optional(),
  namespaces: z.record(dnsLabel, objectOf<OwnershipArgs>()(ownership)).prefault({}),
  scrape: z.array(z.enum(KubernetesTarget)).prefault([]),
  nativeHistograms: z.boolean().prefault(false),
  withoutAlerts: z
    .array(
      z
        .string()
        .refine(
          (name) => ALERT_NAMES.includes(name),
          fault("unknown-reference", `must be the name of an alert: ${ALERT_NAMES.join(", ")}`),
        ),
    )
    .prefault([]),
  dashboardLabels: labelsInput.prefault({ grafana_dashboard: "1" }),
  tickets: tickets.optional(),
  logs: logs.optional(),
  cluster,
});

/** The limit leaves room for the suffixes of the children's names. */
export const observabilityName = dnsLabel.refine(
  (name) => name.length <= 40,
  fault("out-of-range", "must be at most 40 characters"),
);

export type Monitoring = z.output<typeof observabilityArgs>;
export type Logs = NonNullable<Monitoring["logs"]>;
