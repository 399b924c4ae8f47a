import { memoizer } from "../../../lib/util/memoize";
import { withOverrides, type Project } from "../../config/project";

const derived = memoizer<Project>();

/**
 * A folder's settings when it is deployed from a folder with a plimsoll.yaml of its own. That file describes the
 * cluster, and may make the check stricter. The exceptions and the baseline stay those of the deployed folder.
 */
export function inCluster(own: Project, cluster: Project, working: Project): Project {
  if (own === cluster) return own;
  return derived(own, cluster.folder, () => {
    const name = cluster.sources.find(({ setting }) => setting === "config")?.value;
    const stated = <Value>(key: string, value: Value) =>
      cluster.sources.some((one) => one.setting === key && one.source === "file" && one.name === name)
        ? value
        : undefined;
    const { target, profile, podSecurity, cluster: facts, images } = cluster.settings;
    const overrides = {
      target: stated("target", target),
      profile: profile === "regulated" ? stated("profile", profile) : undefined,
      podSecurity: podSecurity === "restricted" ? stated("podSecurity", podSecurity) : undefined,
      cluster: {
        version: stated("cluster.version", facts.version),
        apiVersions: stated("cluster.apiVersions", facts.apiVersions),
        featureGates: facts.featureGates,
      },
    };
    const project = withOverrides(own, overrides, () => ({ source: "file", name }));
    // A list that the cluster's file leaves out is the working folder's own.
    const listOf = <Key extends keyof typeof images>(key: Key) =>
      images[key] === working.settings.images[key] ? own.settings.images[key] : images[key];
    const settings = {
      ...project.settings,
      images: { registries: listOf("registries"), signatures: listOf("signatures") },
    };
    return summaryOf(settings) === summaryOf(own.settings) ? own : { ...project, settings, base: own };
  });
}

function summaryOf({ target, profile, podSecurity, cluster, images }: Project["settings"]): string {
  const { version, apiVersions, featureGates } = cluster;
  return JSON.stringify([target, profile, podSecurity, version, apiVersions, featureGates, images]);
}
