import { isIP } from "node:net";
import { internalAddress, mayClaim } from "../../cluster/nodes/drift";
import type { Member } from "../../cluster/nodes/members";
import { isDnsSubdomain } from "../../kubernetes/names";
import { parseFacts } from "../../kubernetes/nodes/facts";
import { runProgram } from "../../policy-pack/run-program";

export interface SshOptions {
  /** False leaves the hosts alone. */
  readonly ssh: boolean;
  readonly sshUser?: string;
  readonly sshIdentity?: string;
  readonly sshConfig?: string;
  readonly sshByName?: boolean;
  readonly timeout: number;
}

/** What was read, or why nothing was. */
export type Reading = { readonly text: string } | { readonly reason: string };

const AUDIT = "/usr/local/sbin/plimsoll-node audit";
/** The login shell may be any, and the user may come from the ssh config. */
const REMOTE_COMMAND = `sh -c 'if [ "$(id -u)" = 0 ]; then ${AUDIT}; else sudo -n ${AUDIT}; fi'`;

/** Whatever the user's config says, nothing is asked, and the host gets no way back to this machine or its agent. */
const SETTINGS = [
  "BatchMode=yes",
  "RequestTTY=no",
  "RemoteCommand=none",
  "ForwardAgent=no",
  "ForwardX11=no",
  "ClearAllForwardings=yes",
];

const LONGEST_COMPLAINT = 400;

/** Has a host audit itself. Host keys, bastions and ports are left to the user's own OpenSSH configuration. */
export async function askHost({ name, node, record }: Member, options: SshOptions): Promise<Reading> {
  if (!options.ssh) return { reason: "--no-ssh was given." };
  const destination = (options.sshByName ? name : node && internalAddress(node)) ?? "";
  const isUsable = options.sshByName ? isDnsSubdomain(name) : isIP(destination) !== 0 && mayClaim(record, destination);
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
      // A login banner comes first, and the cause last.
      const complaint = result.stderr.split(/\r?\n/).slice(-2).join(" ").trim().slice(-LONGEST_COMPLAINT);
      return { reason: `${result.exitCode === 255 ? "ssh to" : "The audit on"} ${destination} failed: ${complaint}` };
    }
  }
}
