import type * as pulumi from "@pulumi/pulumi";
import { dump } from "js-yaml";
import { sortedEntries } from "../../lib/util/collections";
import type { OwnershipArgs } from "./args";

export const METRICS_PORT = 2020;
export const CONFIG_FOLDER = "/etc/shipper";

/** The node's folders, by the name of their volume. The pod mounts each at the same path. */
export const HOST_FOLDERS = {
  journal: "/var/log/journal",
  "volatile-journal": "/run/log/journal",
  "host-audit": "/var/log/audit",
  "api-audit": "/var/log/kubernetes/audit",
  /** This folder holds the read offsets and the lines that Loki has not accepted yet, so it must outlive the pod. */
  state: "/var/lib/plimsoll-logs",
};

type Ownership = pulumi.Unwrap<OwnershipArgs>;

export interface ShipperSettings extends Ownership {
  readonly lokiUrl: string;
  readonly clusterName?: string;
  readonly namespaces: Readonly<Record<string, Ownership>>;
  readonly tenant?: string;
  readonly username?: string;
  readonly hasCaCertificate: boolean;
}

/** Renders the configuration, which reads NODE_NAME and LOKI_PASSWORD from the container's environment. */
export function fluentBitConfig(settings: ShipperSettings): string {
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
    // By default Fluent Bit stops reading a file at its first long line.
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
      filters: ownerFilters(settings),
      outputs: ["journal", "host-audit", "api-audit"].map((log) => outputOf(log, settings)),
    },
  };
  return dump(config, { skipInvalid: true, lineWidth: -1 });
}

/** Sets the platform's owner on every line, and then a namespace's owner on the API requests for that namespace. */
function ownerFilters(settings: ShipperSettings): object[] {
  const set = ({ owner, businessService }: Ownership) => [
    `plimsoll_owner ${owner}`,
    `plimsoll_service ${businessService}`,
  ];
  return [
    { name: "modify", match: "*", set: set(settings) },
    ...sortedEntries(settings.namespaces).map(([namespace, ownership]) => ({
      name: "modify",
      match: "api-audit",
      condition: `Key_value_equals $objectRef['namespace'] ${namespace}`,
      set: set(ownership),
    })),
  ];
}

function outputOf(log: string, { lokiUrl, clusterName, tenant, username, hasCaCertificate }: ShipperSettings): object {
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
    // By default Fluent Bit does not check the host name in a certificate.
    ...(isSecure && {
      tls: true,
      "tls.verify": true,
      "tls.verify_hostname": true,
      "tls.ca_file": hasCaCertificate ? `${CONFIG_FOLDER}/ca.crt` : undefined,
    }),
    tenant_id: tenant,
    ...(username !== undefined && { http_user: username, http_passwd: "${LOKI_PASSWORD}" }),
    labels: Object.entries(labels)
      .flatMap(([label, value]) => (value === undefined ? [] : `${label}=${value}`))
      .join(","),
    remove_keys: "plimsoll_owner,plimsoll_service",
    drop_single_key: "raw",
    // By default Fluent Bit drops a chunk after one retry.
    retry_limit: "no_limits",
    "storage.total_limit_size": "1G",
  };
}
