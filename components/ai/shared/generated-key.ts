import type * as pulumi from "@pulumi/pulumi";
import { GeneratedKey } from "../../../lib/contracts/generated-key";
import type { SecretKeyArgs } from "../../pod/container-args";
import { placementOf, type PlacementArgs } from "../../pod/placement";
import { createApiEgress, grantInNamespace, programOf, SERVICE_ACCOUNT_FOLDER } from "../../workloads/service-pod";
import { createJob, RUNS_ONCE } from "../../workloads/job";
import { createSupportResources, createTemplate } from "../../workloads/workload-objects";
import type { KeyMakerImageArgs, Part } from "./args";
import { HELPER_RESOURCES, workloadOf } from "./pods";

const TIMEOUT_SECONDS = 600;

/**
 * Creates a Job that generates a key inside the cluster. Whatever reads the key must wait for `job`.
 * `ownerImage` is the user's own image of the owner's service, whose Dockerfile copies the key maker too.
 */
export function createGeneratedKey(
  owner: string,
  part: Part & PlacementArgs & KeyMakerImageArgs & { nodeImage: pulumi.Input<string> },
  ownerImage: pulumi.Input<string> | undefined,
  parent: pulumi.Resource,
  dependsOn: pulumi.Resource[] = [],
): { readonly job: pulumi.Resource; readonly key: SecretKeyArgs } {
  const name = `${owner}-key`;
  const location = { name, namespace: part.namespace };
  const ruleFor = (resource: string, ...verbs: string[]) => ({
    apiGroups: [""],
    resources: [resource],
    resourceNames: [name],
    verbs,
  });
  const access = [
    grantInNamespace(location, [ruleFor("secrets", "create", "patch"), ruleFor("serviceaccounts", "get")], parent),
    createApiEgress(location, part.cluster, parent),
  ];

  const images = { image: part.keyMakerImage ?? ownerImage, nodeImage: part.nodeImage };
  const program = programOf("key-maker", location, images, parent);
  const args = [`--service-account=${SERVICE_ACCOUNT_FOLDER}`, "--namespace", part.namespace, "--name", name];
  const workload = workloadOf(name, part, {
    container: { ...program.container, args, resources: HELPER_RESOURCES },
    volumes: program.volumes,
    automountServiceAccountToken: true,
    ...placementOf(part),
  });
  const support = createSupportResources(name, workload, { parent });
  const { template } = createTemplate(support, workload, RUNS_ONCE);
  const job = createJob(support, template, TIMEOUT_SECONDS, [...access, ...dependsOn]);
  return { job, key: { secret: name, key: GeneratedKey.field } };
}
