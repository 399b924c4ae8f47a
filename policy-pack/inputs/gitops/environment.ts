/** By convention, each folder directly below one of these is for another cluster. */
const ENVIRONMENT = /^((?:.*[\\/])?(?:clusters|overlays|envs|environments))[\\/]([^\\/]+)(?:[\\/]|$)/;

/** Such as `prod` in `clusters`, for clusters/prod/apps.yaml. */
export function environmentOf(path: string): { parent: string; name: string } | undefined {
  const [, parent, name] = ENVIRONMENT.exec(path) ?? [];
  return parent === undefined || name === undefined || /\.(?:ya?ml|json)$/i.test(name) ? undefined : { parent, name };
}
