import type * as pulumi from "@pulumi/pulumi";
import { z } from "zod";
import { input, objectOf } from "../../core/arguments/schema";
import { port } from "../../core/arguments/values";
import { address } from "../steps/host-args";

/** A syslog collector for the journal, the audit logs and the pods' logs. */
export interface LogShippingArgs {
  /** Its IP address or DNS name, which its certificate must bear. */
  readonly address: pulumi.Input<string>;
  /** Its TCP port. Defaults to 6514. */
  readonly port?: pulumi.Input<number>;
  /** Whether to use TLS, trusting the host's authorities and `caCertificates`. Defaults to true. */
  readonly tls?: pulumi.Input<boolean>;
}

export const logShipping = objectOf<LogShippingArgs>()({
  address: input(address),
  port: input(port).prefault(6514),
  tls: input(z.boolean()).prefault(true),
});

const SPOOL = "/var/spool/rsyslog/plimsoll";

const FILES = {
  pod: "/var/log/pods/*/*/*.log",
  audit: "/var/log/audit/audit.log",
  "kube-audit": "/var/log/kubernetes/audit/audit.log",
};

export function rsyslogConfig(collector: pulumi.Unwrap<z.output<typeof logShipping>>): string {
  const inputs = Object.entries(FILES).map(
    ([tag, path]) => `input(type="imfile" file="${path}" tag="${tag}" addMetadata="on" reopenOnTruncate="on")`,
  );
  const tls = `streamDriver="gtls" streamDriverMode="1" streamDriverAuthMode="x509/name" streamDriverPermittedPeers="${collector.address}"`;
  return `# Written by Plimsoll.
global(workDirectory="${SPOOL}" defaultNetstreamDriverCAFile="${SPOOL}/trusted.crt" maxMessageSize="256k")
module(load="imjournal" stateFile="journal" ratelimit.interval="0")
module(load="imfile")
${inputs.join("\n")}

# RFC 5424. A line from a file starts with the file's name, which tells the namespace, the pod and the container.
template(name="line" type="string"
  string="<%pri%>1 %timestamp:::date-rfc3339% %hostname% %app-name% %procid% - - %$!metadata!filename% %msg%")

# While the collector is away, up to a gigabyte waits on disk.
action(type="omfwd" protocol="tcp" tcp_framing="octet-counted" template="line" action.resumeRetryCount="-1"
  queue.type="LinkedList" queue.filename="outbox" queue.maxDiskSpace="1g" queue.saveOnShutdown="on"
  target="${collector.address}" port="${collector.port}" ${collector.tls ? tls : ""})
`;
}
