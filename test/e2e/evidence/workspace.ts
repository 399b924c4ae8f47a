import { join } from "node:path";
import { dump } from "js-yaml";
import { person } from "../../unit/support/signers";
import { scratchFolder, type Json, type Project } from "../../support";

const PEOPLE = {
  requester: person("Platform engineer", ["requester", "approver"]),
  approver: person("Change manager", ["approver"]),
  operator: person("Pipeline", ["operator"]),
};

/** Keys, a signers file and a record for a project, all outside it. */
export function workspaceOf({ stack }: Project) {
  const folder = scratchFolder({
    "signers.yaml": dump({ signers: Object.values(PEOPLE).map(({ listing }) => listing) }),
    ...Object.fromEntries(
      Object.entries(PEOPLE).flatMap(([who, { privatePem, listing }]) => [
        [`${who}.key`, privatePem],
        [`${who}.pub`, listing.key],
      ]),
    ),
  });
  const [record, plans] = [join(folder, "record"), join(folder, "plans")];

  const envOf = (who: keyof typeof PEOPLE) => ({
    PLIMSOLL_RECORD: record,
    PLIMSOLL_PLANS: plans,
    PLIMSOLL_SIGNERS: join(folder, "signers.yaml"),
    PLIMSOLL_KEY: join(folder, `${who}.key`),
    XDG_STATE_HOME: join(folder, "state"),
  });

  async function as(who: keyof typeof PEOPLE, args: string[], env = {}, options = {}): Promise<Json> {
    const result = await stack.plimsoll(args, { env: { ...envOf(who), ...env }, ...options });
    return { ...result, ...(result.stdout.startsWith("{") && JSON.parse(result.stdout)) };
  }
  const settings = `--config-file=${stack.settingsFile}`;
  return {
    ...{ folder, record, plans, as, envOf },
    plan: (flags: string[] = [], env = {}) =>
      as("requester", ["upgrade", "plan", "change.yaml", "--stack=test", settings, "--format=json", ...flags], env),
    approve: (id: string) => as("approver", ["upgrade", "approve", id, "--comment=Agreed at the change board."]),
    apply: (id: string, flags: string[] = [], env = {}) =>
      as("operator", ["upgrade", "apply", id, settings, "--format=json", ...flags], env),
    verify: (id: string, ...flags: string[]) => as("operator", ["upgrade", "verify", id, "--format=json", ...flags]),
    summary: () => as("approver", ["evidence", "verify", "--format=json"]),
  };
}
