import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { Annotation } from "../../../lib/contracts/labels";
import { parseArguments } from "../../core/arguments/parse";
import { withCommonMetadata } from "../../core/common-metadata";
import { settle } from "../../core/outputs";
import { storageMigrationArgs, type StorageMigrationArgs } from "./args";

/** The provider cannot wait for a failure condition. If it waited only for success, a failure would last until the timeout. */
const HAS_ENDED = 'jsonpath={.status.conditions[?(@.type=="Succeeded" || @.type=="Failed")].status}=True';

/** Rewrites every stored object of the given resources in the current storage version, encrypted with the current key. */
export class StorageMigration extends pulumi.ComponentResource {
  /** The component's name. A resource that uses it waits until all migrations have succeeded. */
  readonly name: pulumi.Output<string>;
  /** The name of each resource's StorageVersionMigration. Whatever uses this output waits until all have succeeded. */
  readonly migrations: pulumi.Output<Record<string, string>>;

  constructor(name: string, args: StorageMigrationArgs, opts?: pulumi.ComponentResourceOptions) {
    const settings = parseArguments("StorageMigration", name, storageMigrationArgs, args);
    super("plimsoll:index:StorageMigration", name, settings, withCommonMetadata(settings, opts));

    const annotations = {
      [Annotation.trigger]: settings.trigger,
      "pulumi.com/waitFor": HAS_ENDED,
      "pulumi.com/timeoutSeconds": pulumi.output(settings.timeoutSeconds).apply(String),
    };
    const migrate = (groupResource: string) => {
      const [resource = "", ...group] = groupResource.split(".");
      // It is auto-named: under a fixed name, one that succeeded long ago could be taken for this one.
      const migration = new k8s.storagemigration.v1.StorageVersionMigration(
        `${name}-${groupResource}`,
        { metadata: { annotations }, spec: { resource: { group: group.join("."), resource } } },
        { parent: this, replaceOnChanges: [`metadata.annotations["${Annotation.trigger}"]`] },
      );
      return pulumi.all([migration.metadata, migration.status]).apply(([metadata, status]) => {
        const problem = problemWith(status);
        if (problem) throw new pulumi.ResourceError(`The migration of ${groupResource} ${problem}`, this, true);
        return metadata.name;
      });
    };

    this.migrations = pulumi.output(
      Object.fromEntries(settings.resources.map((resource) => [resource, migrate(resource)])),
    );
    this.name = this.migrations.apply(() => name);
    this.registerOutputs({ name: this.name, migrations: this.migrations });
  }

  /** A resource that names this component in `dependsOn` waits for this method, so it stops after a failed migration. */
  protected override async initialize(): Promise<void> {
    // Pulumi calls this from `super`, before the rest of the constructor has run.
    await Promise.resolve();
    await settle(this.migrations);
  }
}

/** A rendered manifest has no status. */
function problemWith(
  status?: Partial<k8s.types.output.storagemigration.v1.StorageVersionMigrationStatus>,
): string | undefined {
  const conditions = status?.conditions?.filter((condition) => condition.status === "True") ?? [];
  const failure = conditions.find(({ type }) => type === "Failed");
  if (failure) return `failed: ${failure.message}. Remove the cause, and change trigger to run it again.`;
  if (pulumi.runtime.isDryRun() || conditions.length === 0) return undefined;
  if (conditions.some(({ type }) => type === "Succeeded")) return undefined;
  return "was still running when Pulumi last looked. Run `pulumi up --refresh` once it has ended.";
}
