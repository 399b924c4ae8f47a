import type * as pulumi from "@pulumi/pulumi";
import { dump } from "js-yaml";
import { sortedEntries } from "../../collections";
import type { OwnershipArgs } from "./args";

export const METRICS_PORT = 2020;
export const CONFIG_FOLDER = "/etc/shipper";

/** Folders of the node, by volume. The pod sees each at the same path. */
export const HOST_FOLDERS = {
  journal: "/var/log/journal",
  "volatile-journal": "/run/log/journal",
  "host-audit": "/var/log/audit",
  "api-audit": "/var/log/kubernetes/audit",
  /** How far each log has been read, and what Loki has not taken yet. It must outlive the pod. */
  state: "/var/lib/plimsoll-logs",
};

type Ownership = pulumi.Unwrap<OwnershipArgs>;

export interface Shipment extends Ownership {
  readonly lokiUrl: string;
  readonly clusterName?: string;
  readonly namespaces: Readonly<Record<string, Ownership>>;
  readonly tenant?: string;
  readonly username?: string;
  readonly hasOwnAuthority: boolean;
}

/** It reads NODE_NAME and LOKI_PASSWORD from its environment. */
export function fluentBitConfig(shipment: Shipment): string {
  const { state } = HOST_FOLDERS;
  const input = (volume: keyof typeof HOST_FOLDERS, tag: string) => ({
    tag,
    db: `${state}/${volume}.db`,
    "storage.type": "filesystem",
  });
  const journal = (volume: keyof typeof HOST_FOLDERS) => ({
    name: "systemd",
    ...input(volume, "journal"),
    path: HOST_FOLDERS[volume],
  });
  const file = (volume: keyof typeof HOST_FOLDERS) => ({
    ...{ name: "tail", ...input(volume, volume), path: `${HOST_FOLDERS[volume]}/audit.log` },
    // By default, one long line ends the reading of its file for good.
    ...{ read_from_head: true, buffer_max_size: "8M", skip_long_lines: true, refresh_interval: 5 },
  });
  const config = {
    service: {
      flush: 1,
      log_level: "warn",
      http_server: true,
      http_port: METRICS_PORT,
      "storage.path": `${state}/queue`,
      "storage.max_chunks_up": 32,
    },
    parsers: [
      {
        name: "api-audit",
        format: "json",
        time_key: "stageTimestamp",
        time_format: "%Y-%m-%dT%H:%M:%S.%L%z",
        time_keep: true,
      },
    ],
    pipeline: {
      inputs: [
        journal("journal"),
        journal("volatile-journal"),
        file("host-audit"),
        { ...file("api-audit"), parser: "api-audit" },
      ],
      filters: ownerFilters(shipment),
      outputs: ["journal", "host-audit", "api-audit"].map((log) => outputOf(log, shipment)),
    },
  };
  return dump(config, { skipInvalid: true, lineWidth: -1 });
}

/** The platform's for every line, and then a namespace's own for the API requests that concern it. */
function ownerFilters(shipment: Shipment): object[] {
  const set = ({ owner, businessService }: Ownership) => [
    `plimsoll_owner ${owner}`,
    `plimsoll_service ${businessService}`,
  ];
  return [
    { name: "modify", match: "*", set: set(shipment) },
    ...sortedEntries(shipment.namespaces).map(([namespace, ownership]) => ({
      name: "modify",
      match: "api-audit",
      condition: `Key_value_equals $objectRef['namespace'] ${namespace}`,
      set: set(ownership),
    })),
  ];
}

function outputOf(log: string, { lokiUrl, clusterName, tenant, username, hasOwnAuthority }: Shipment): object {
  const { protocol, hostname, port, pathname } = new URL(lokiUrl);
  const isSecure = protocol === "https:";
  const labels = {
    source: "plimsoll",
    log,
    node: "${NODE_NAME}",
    cluster: clusterName,
    owner: "$plimsoll_owner",
    business_service: "$plimsoll_service",
  };
  return {
    ...{ name: "loki", alias: log, match: log },
    host: hostname.replace(/^\[|\]$/g, ""),
    port: Number(port || (isSecure ? 443 : 80)),
    uri: `${pathname.replace(/(?:\/loki\/api\/v1\/push)?\/?$/, "")}/loki/api/v1/push`,
    // By default it takes any name in a certificate.
    ...(isSecure && {
      tls: true,
      "tls.verify": true,
      "tls.verify_hostname": true,
      "tls.ca_file": hasOwnAuthority ? `${CONFIG_FOLDER}/ca.crt` : undefined,
    }),
    tenant_id: tenant,
    ...(username !== undefined && { http_user: username, http_passwd: "${LOKI_PASSWORD}" }),
    labels: Object.entries(labels)
      .flatMap(([label, value]) => (value === undefined ? [] : `${label}=${value}`))
      .join(","),
    remove_keys: "plimsoll_owner,plimsoll_service",
    drop_single_key: "raw",
    // By default it gives up after one more try.
    retry_limit: "no_limits",
    "storage.total_limit_size": "1G",
  };
}
