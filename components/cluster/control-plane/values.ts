import { posix } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { dump, load } from "js-yaml";
import type { Audit, Encryption } from "./args";
import { DEFAULT_AUDIT_POLICY } from "./audit-policy";

/** Where the scripts put an API server's files. */
const SETTINGS = "/etc/kubernetes/plimsoll-apiserver";
const SETTINGS_VOLUME = `plimsoll-settings true ${SETTINGS}`;

/** The API server's flags and mounts, as wanted.sh reads them. */
export function manifestValues(audit: Audit | undefined, encryption: Encryption | undefined) {
  const flags: pulumi.Input<string>[] = [];
  const volumes: pulumi.Input<string>[] = audit || encryption ? [SETTINGS_VOLUME] : [];
  if (audit) {
    flags.push(
      `audit-policy-file=${SETTINGS}/audit-policy.yaml`,
      pulumi.interpolate`audit-log-path=${audit.logPath}`,
      pulumi.interpolate`audit-log-maxage=${audit.maxAgeDays}`,
      pulumi.interpolate`audit-log-maxbackup=${audit.maxBackups}`,
      pulumi.interpolate`audit-log-maxsize=${audit.maxSizeMegabytes}`,
    );
    volumes.push(pulumi.output(audit.logPath).apply((path) => `plimsoll-audit-log false ${posix.dirname(path)}`));
  }
  if (encryption) flags.push(`encryption-provider-config=${SETTINGS}/encryption.yaml`);
  return { flags, volumes };
}

export function auditValues({ policy }: Audit) {
  // The API server takes a file that starts with a brace for JSON, which YAML's flow style is not.
  const readable = (yaml: string) => (yaml.trimStart().startsWith("{") ? dump(load(yaml)) : yaml);
  return { "audit-policy": pulumi.output(policy ?? DEFAULT_AUDIT_POLICY).apply(readable) };
}

/** The keys and resources, as rotation.sh reads them. */
export function encryptionValues({ keys, resources, readUnencrypted }: Encryption) {
  return {
    keys: keys.map(
      ({ name, secret, provider }) => secret?.apply((text) => `${provider} ${name} ${text.trim()}`) ?? `- ${name} -`,
    ),
    resources: resources.toSorted(),
    "read-unencrypted": readUnencrypted,
  };
}
