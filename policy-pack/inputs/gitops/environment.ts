/** By convention, each folder directly below one of these is for another cluster. */
const ENVIRONMENT = /^((?:.*[\\/])?(?:clusters|overlays|envs|environments))[\\/]([^\\/]+)(?:[\\/]|$)/;

/** Files, and the folders that hold what the clusters share. */
const NO_CLUSTER = /\.(?:ya?ml|json)$|^_?(?:bases?|common|shared|components)$/i;

/** Such as `prod` in `clusters`, for clusters/prod/apps.yaml. */
export function environmentOf(path: string): { parent: string; name: string } | undefined {
  const [, parent, name] = ENVIRONMENT.exec(path) ?? [];
  return parent === undefined || name === undefined || NO_CLUSTER.test(name) ? undefined : { parent, name };
}
