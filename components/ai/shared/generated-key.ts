import type * as pulumi from "@pulumi/pulumi";
import { GeneratedKey } from "../../../kubernetes/generated-key";
import type { SecretKeyArgs } from "../../pods/container-args";
import { createApiEgress, grantInNamespace, programOf, SERVICE_ACCOUNT_FOLDER } from "../../service-pod";
import { createJob, RUNS_ONCE } from "../../workloads/job";
import { createSurroundings, createTemplate } from "../../workloads/workload-objects";
import { placementOf, type Part, type PlacementArgs } from "./args";
import { HELPER_RESOURCES, workloadOf } from "./pods";

const SECONDS = 600;

/** A Job that draws a key inside the cluster. Whatever reads the key must wait for `job`. */
export function createGeneratedKey(
  owner: string,
  part: Part & PlacementArgs & { nodeImage: pulumi.Input<string> },
  ownImage: pulumi.Input<string> | undefined,
  parent: pulumi.Resource,
  dependsOn: pulumi.Resource[] = [],
): { readonly job: pulumi.Resource; readonly key: SecretKeyArgs } {
  const name = `${owner}-key`;
  const place = { name, namespace: part.namespace };
  const onOwn = (resource: string, ...verbs: string[]) => ({
    apiGroups: [""],
    resources: [resource],
    resourceNames: [name],
    verbs,
  });
  const access = [
    grantInNamespace(place, [onOwn("secrets", "create", "patch"), onOwn("serviceaccounts", "get")], parent),
    createApiEgress(place, part.cluster, parent),
  ];

  const program = programOf("key-maker", place, { image: ownImage, nodeImage: part.nodeImage }, parent);
  const args = [`--service-account=${SERVICE_ACCOUNT_FOLDER}`, "--namespace", part.namespace, "--name", name];
  const workload = workloadOf(name, part, {
    container: { ...program.container, args, resources: HELPER_RESOURCES },
    volumes: program.volumes,
    automountServiceAccountToken: true,
    ...placementOf(part),
  });
  const surroundings = createSurroundings(name, workload, { parent });
  const { template } = createTemplate(surroundings, workload, RUNS_ONCE);
  const job = createJob(surroundings, template, SECONDS, [...access, ...dependsOn]);
  return { job, key: { secret: name, key: GeneratedKey.field } };
}
