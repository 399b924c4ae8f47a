import * as pulumi from "@pulumi/pulumi";

/** Returns `value` with a dependency on `resources`. It uses their URNs because ids are unknown at preview. */
export function after(resources: readonly pulumi.Resource[], value: pulumi.Input<string>): pulumi.Output<string> {
  return pulumi.all([value, pulumi.all(resources.map(({ urn }) => urn))]).apply(([resolved]) => resolved);
}

/**
 * Returns `value`, but unknown in a preview that would create or replace the resource. The provider then skips the
 * server-side dry run of whatever uses the value, which would fail while the resource does not exist.
 */
export function onceCreated(resource: pulumi.CustomResource, value: pulumi.Input<string>): pulumi.Output<string> {
  return resource.id.apply(() => pulumi.output(value));
}

export type Settled = { readonly secret: boolean } & (
  { readonly known: false } | { readonly known: true; readonly value: unknown }
);

/** Members that every Output has but its type declaration omits. */
interface OutputInternals {
  readonly isKnown: Promise<boolean>;
  promise(): Promise<unknown>;
}

/** Waits for an input. Unlike `apply`, which never calls back for an unknown value, this always resolves. */
export async function settle(input: unknown): Promise<Settled> {
  const output = pulumi.output(input);
  const internals = output as unknown as OutputInternals;
  const [known, value, secret] = await Promise.all([internals.isKnown, internals.promise(), pulumi.isSecret(output)]);
  return known ? { known, value, secret } : { known, secret };
}
