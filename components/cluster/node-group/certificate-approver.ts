import type * as pulumi from "@pulumi/pulumi";
import { runAdminStep } from "../steps/step";
import type { GroupContext } from "./context";

/** Installs the timer that approves kubelets' serving certificates and their renewals. A cluster's groups share it. */
export function installApprover(
  { name, admin, args, parent }: GroupContext,
  after: pulumi.Input<pulumi.Resource[]>,
): pulumi.Resource {
  const step = { on: admin, script: "approver/install.sh", values: { revision: args.revision }, runsOnDelete: true };
  return runAdminStep(`${name}-approver`, step, { parent, dependsOn: after });
}
