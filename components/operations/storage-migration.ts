import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import { Annotation } from "../../kubernetes/labels";
import { parseArguments } from "../arguments/parse";
import { storageMigrationArgs, type StorageMigrationArgs } from "./storage-migration-args";

/*
 * The provider has no way to name a condition that means failure, and would wait out the timeout. But it gives up on a
 * JSONPath that selects an object, and prints that object. The first entry selects one only if the migration has failed.
 */
const WAIT_FOR = JSON.stringify([
  'jsonpath={.status..[?(@.type=="Failed" && @.status=="True"), ?(@=="Succeeded")]}=Succeeded',
  "condition=Succeeded",
]);

/** Has the cluster write every stored object of some resources again, in its present storage version and with its present key. */
export class StorageMigration extends pulumi.ComponentResource {
  /** The name of each resource's StorageVersionMigration. Whatever uses this output waits until all have succeeded. */
  readonly migrations: pulumi.Output<Record<string, string>>;

  constructor(name: string, args: StorageMigrationArgs, opts?: pulumi.ComponentResourceOptions) {
    const settings = parseArguments("StorageMigration", name, storageMigrationArgs, args);
    super("plimsoll:index:StorageMigration", name, settings, opts);

    const annotations = {
      [Annotation.trigger]: settings.trigger,
      "pulumi.com/waitFor": WAIT_FOR,
      "pulumi.com/timeoutSeconds": pulumi.output(settings.timeoutSeconds).apply(String),
    };
    const migrate = (groupResource: string) => {
      const [resource = "", ...group] = groupResource.split(".");
      // It is auto-named: under a fixed name, one that succeeded long ago could be taken for this one.
      return new k8s.storagemigration.v1.StorageVersionMigration(
        `${name}-${groupResource}`,
        { metadata: { annotations }, spec: { resource: { group: group.join("."), resource } } },
        { parent: this, replaceOnChanges: [`metadata.annotations["${Annotation.trigger}"]`] },
      );
    };

    this.migrations = pulumi.output(
      Object.fromEntries(settings.resources.map((resource) => [resource, migrate(resource).metadata.name])),
    );
    this.registerOutputs({ migrations: this.migrations });
  }
}
