import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { ApiLifecycle } from "../../lib/kubernetes/releases/apis";
import type { Minor } from "../../lib/kubernetes/version";
import { type DeclaredLifecycle, readApiTypes } from "./api-types";
import { moduleFolder } from "./go-modules";
import { OLD_API_MODULES, RELEASES, type Release } from "./releases";

/** Alpha versions that went before upstream recorded removals as data. Each is from that minor's release notes. */
const REMOVED_BY_RELEASE_NOTE: Record<string, Minor> = {
  "auditregistration.k8s.io/v1alpha1": 19,
  "settings.k8s.io/v1alpha1": 20,
  "rbac.authorization.k8s.io/v1alpha1": 23,
  "scheduling.k8s.io/v1alpha1": 23,
  "node.k8s.io/v1alpha1": 24,
};

/** Kinds that have a client, though they are only sent to webhooks. */
const NEVER_SERVED = ["authorization.k8s.io/v1alpha1 AuthorizationConditionsReview"];

/** New beta APIs are off by default from this minor. Only flow control, which was already on, was let through later. */
const BETAS_OFF_FROM: Minor = 24;

interface History {
  /** What the newest Go type says. */
  declared: DeclaredLifecycle;
  /** The minors whose modules have the Go type. */
  defined: Minor[];
  /** The minors that serve it, with everything switched on. Known only for RELEASES. */
  served: Minor[];
}

/** The lifecycle of every built-in kind, by "apiVersion Kind". */
export function generateApis(): Map<string, ApiLifecycle> {
  const histories = [...readHistories()].filter(([api]) => !NEVER_SERVED.includes(api));
  return new Map(histories.map(([api, history]) => [api, lifecycle(api, history)]));
}

function readHistories(): Map<string, History> {
  const histories = new Map<string, History>();
  const addTypes = (minor: Minor, folder: string) => {
    for (const [api, declared] of readApiTypes(folder)) {
      const { declared: before, defined = [], served = [] } = histories.get(api) ?? {};
      // A stable kind stays deprecated, though a later module may leave that out of its comment.
      if (!/alpha|beta/.test(api)) declared.deprecated ??= before?.deprecated;
      histories.set(api, { declared, defined: [...defined, minor], served });
    }
  };

  for (const { minor, name, version } of OLD_API_MODULES) addTypes(minor, moduleFolder(name, version));
  for (const release of RELEASES) {
    addTypes(release.minor, moduleFolder("api", release.staging));
    for (const api of discovered(release)) {
      const history = histories.get(api) ?? { declared: {}, defined: [], served: [] };
      history.served.push(release.minor);
      histories.set(api, history);
    }
  }
  return histories;
}

/** Upstream commits the discovery documents of an API server that ran with every API and gate switched on. */
export function discovered(release: Release): string[] {
  const folder = join(moduleFolder("kubernetes", release.kubernetes), "api", "discovery");
  return readdirSync(folder)
    .filter((name) => /__v\d\w*\.json$/.test(name))
    .flatMap((name) => {
      const { groupVersion, resources } = JSON.parse(readFileSync(join(folder, name), "utf8")) as {
        groupVersion: string;
        resources: { name: string; kind: string }[];
      };
      return resources.filter(({ name }) => !name.includes("/")).map(({ kind }) => `${groupVersion} ${kind}`);
    });
}

function lifecycle(api: string, history: History): ApiLifecycle {
  const { declared, served } = history;
  const [apiVersion = ""] = api.split(" ");
  const firstServed = served[0];
  const introduced =
    firstServed !== undefined && firstServed !== RELEASES[0]?.minor ? firstServed : declared.introduced;
  const removed = served.length > 0 ? removalSeen(api, history) : removalLongAgo(apiVersion, history);
  if (served.length === 0 && removed === undefined) {
    throw new Error(`No release serves ${api}, and none says when it went. Add it to REMOVED_BY_RELEASE_NOTE.`);
  }

  const isBetaOnByDefault = (introduced ?? 0) < BETAS_OFF_FROM || apiVersion.startsWith("flowcontrol.");
  const { deprecated, replacementGroup } = declared;
  return {
    introduced,
    deprecated: deprecated !== undefined && deprecated < (removed ?? Infinity) ? deprecated : undefined,
    removed,
    servedByDefault: !apiVersion.includes("alpha") && (!apiVersion.includes("beta") || isBetaOnByDefault),
    movedToGroup: replacementGroup && !apiVersion.startsWith(`${replacementGroup}/`) ? replacementGroup : undefined,
  };
}

function removalSeen(api: string, { declared, served }: History): Minor | undefined {
  const last = Math.max(...served);
  if (last - Math.min(...served) + 1 !== served.length) throw new Error(`${api} came back, which no row can express.`);
  if (last !== RELEASES.at(-1)?.minor) return last + 1;
  return declared.removed !== undefined && declared.removed > last ? declared.removed : undefined;
}

function removalLongAgo(apiVersion: string, { declared, defined }: History): Minor | undefined {
  const typeDeleted = Math.max(...defined) + 1;
  const earliest = REMOVED_BY_RELEASE_NOTE[apiVersion] ?? Math.min(declared.removed ?? Infinity, typeDeleted);
  return earliest <= (RELEASES[0]?.minor ?? 0) ? earliest : undefined;
}
