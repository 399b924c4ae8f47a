import { isIP } from "node:net";
import { internalAddress, isRecordedAddress, type Member } from "./members";
import { isDnsSubdomain } from "../../lib/kubernetes/names";
import { parseFacts } from "../../lib/contracts/nodes/facts";
import { runProgram } from "../../lib/util/run-program";

export interface SshOptions {
  /** If false, no host is contacted. */
  readonly ssh: boolean;
  readonly sshUser?: string;
  readonly sshIdentity?: string;
  readonly sshConfig?: string;
  readonly sshByName?: boolean;
  readonly timeout: number;
}

/** The text that was read, or the reason that nothing was. */
export type Reading = { readonly text: string } | { readonly reason: string };

const AUDIT = "/usr/local/sbin/plimsoll-node audit";
/**
 * The command runs in `sh`, because the login shell may be any. It checks for root, because the ssh config may set the
 * user.
 */
const REMOTE_COMMAND = `sh -c 'if [ "$(id -u)" = 0 ]; then ${AUDIT}; else sudo -n ${AUDIT}; fi'`;

/**
 * These override the user's ssh config, so that ssh never prompts and the host cannot reach this machine or its agent.
 */
const SETTINGS = [
  "BatchMode=yes",
  "RequestTTY=no",
  "RemoteCommand=none",
  "ForwardAgent=no",
  "ForwardX11=no",
  "ClearAllForwardings=yes",
];

const MAX_ERROR_LENGTH = 400;

/** Runs the audit on a host. Host keys, bastions and ports come from the user's OpenSSH configuration. */
export async function auditHost({ name, node, record }: Member, options: SshOptions): Promise<Reading> {
  if (!options.ssh) return { reason: "--no-ssh was given." };
  const destination = (options.sshByName ? name : node && internalAddress(node)) ?? "";
  const isUsable = options.sshByName
    ? isDnsSubdomain(name)
    : isIP(destination) !== 0 && isRecordedAddress(record, destination);
  if (!isUsable) return { reason: "The Node reports no InternalIP that can be trusted. Try --ssh-by-name." };

  const given = { "-l": options.sshUser, "-i": options.sshIdentity, "-F": options.sshConfig };
  const settings = [...SETTINGS, `ConnectTimeout=${Math.ceil(options.timeout / 4)}`];
  const flags = [
    ...settings.flatMap((setting) => ["-o", setting]),
    ...Object.entries(given).flatMap(([flag, value]) => (value === undefined ? [] : [flag, value])),
  ];
  const result = await runProgram("ssh", [...flags, "--", destination, REMOTE_COMMAND], { seconds: options.timeout });
  switch (result.status) {
    case "done":
      return parseFacts(result.stdout).kernel === undefined
        ? { reason: `${destination} answered, but not with an audit.` }
        : { text: result.stdout };
    case "missing":
      return { reason: "There is no ssh on PATH. Install the OpenSSH client." };
    case "timed-out":
      return { reason: `${destination} did not finish in ${result.seconds} s. Raise --timeout if it is only slow.` };
    case "failed": {
      // A login banner may come first, so the cause is in the last lines.
      const errorText = result.stderr.split(/\r?\n/).slice(-2).join(" ").trim().slice(-MAX_ERROR_LENGTH);
      return { reason: `${result.exitCode === 255 ? "ssh to" : "The audit on"} ${destination} failed: ${errorText}` };
    }
  }
}
