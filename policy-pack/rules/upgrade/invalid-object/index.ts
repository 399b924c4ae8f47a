import type { Manifest } from "../../../../lib/kubernetes/manifest";
import { apiLifecycle, existsIn, replacementApi } from "../../../../lib/kubernetes/releases/apis";
import { configFormatOf } from "../../../../lib/kubernetes/releases/config-formats";
import { schemasOf, type Schema } from "../../../../lib/kubernetes/schemas/built-in";
import type { Fault } from "../../../../lib/kubernetes/schemas/fault";
import { structureFaults } from "../../../../lib/kubernetes/schemas/structure";
import type { ObjectType } from "../../../../lib/kubernetes/validation";
import type { Minor } from "../../../../lib/kubernetes/version";
import type { Field } from "../../../../lib/util/field";
import type { Origin, Rule } from "../../../engine/rule";
import { CustomDefinitions } from "../shared/custom-definitions";
import { CustomResources } from "./custom-resources";
import { circumstancesOf, findingsOf, isNeverSent } from "./findings";
import { Server } from "./server";

// Most inputs have no configuration file.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- a rule cannot await
const loadConfigFiles = () => require("./config-files") as typeof import("./config-files");

/** These rules report some of what the API server refuses, with better advice. */
export const MORE_SPECIFIC_RULES = new Set([
  ...["unavailable-feature", "removed-volume-type", "deprecated-field", "native-sidecar", "resize-policy"],
  ...["user-namespace", "pod-certificate", "trust-bundle", "device-selector"],
]);

interface BuiltInType extends ObjectType {
  readonly apiVersion: string;
  /** Undefined for a version that the target does not serve, and for a component's configuration. */
  readonly schema: Schema | undefined;
}

export const invalidObject: Rule = {
  id: "invalid-object",
  docs: {
    summary: "The target's API server would accept every object.",
    why:
      "A refused object stops a deployment halfway, and a client that is not strict drops a misspelt field, such as " +
      "a security setting, without a word. Mandatory: unknown fields and kinds, wrong types, missing fields, and the " +
      "server's common checks of names, selectors, ranges and references. A custom resource is checked against its " +
      "CustomResourceDefinition, if that is in the input or the cluster. Good practice: an unknown field or a limit with no " +
      "value, and a fault by another overlay's definition. Only ever advisory: an object that a live cluster holds. " +
      "The configuration files of kubeadm, the kubelet, kube-proxy and the scheduler are checked too. A wrong type " +
      "there is mandatory, and so is an unknown field in the scheduler's. The others only warn of one, so it is " +
      "only ever advisory.",
    fix: "Correct the field that the finding names. `kubectl apply --dry-run=server` gives the server's own verdict.",
    dora: "Art. 9(4)(e); RTS Art. 16(2) and 17(1)",
  },
  create(settings, context) {
    const server = new Server(settings);
    const definitions = CustomDefinitions.of(context);
    const customResources = new CustomResources(server, definitions, context);
    const lastTypeOfKind = new Map<string, BuiltInType>();

    function faultsOf(object: unknown, type: BuiltInType, schema: Schema, isWhole: boolean): Fault[] | undefined {
      const faults = structureFaults(object, schema, server.minor);
      return isWhole ? server.validate(object, type, faults) : faults;
    }

    /** A live object has the structure of its own server's preferred version, whichever it was written in. */
    function liveFaultsOf(object: unknown, type: BuiltInType): Fault[] | undefined {
      const preferred = replacementApi(type.apiVersion, type.kind, settings.cluster.version ?? server.minor);
      return preferred === type.apiVersion ? server.validate(object, type) : undefined;
    }

    function report(manifest: Manifest, origin: Origin, faults: readonly Fault[]): void {
      const reported = context.breakingPaths(MORE_SPECIFIC_RULES);
      for (const [field, problem] of findingsOf(manifest.root, faults, circumstancesOf(manifest, origin)))
        if (!isAtOrBelow(field, reported)) context.report(field, problem);
    }

    return {
      afterRules(manifest, origin) {
        const { root, apiVersion, kind } = manifest;
        definitions.add(manifest, origin);
        if (apiVersion === "" || origin.isCopy || isNeverSent(root.raw)) return;
        let type = lastTypeOfKind.get(kind);
        if (type?.apiVersion !== apiVersion) {
          const format = configFormatOf(apiVersion, kind);
          if (format) return loadConfigFiles().checkConfigFile(manifest, format, settings.target, context);
          type = builtInType(manifest, server.minor);
          if (!type) return root === origin.root ? customResources.check(manifest, origin) : undefined;
          lastTypeOfKind.set(kind, type);
        }
        if (!type.schema) return;
        const faults = origin.isLive
          ? root === origin.root && liveFaultsOf(root.raw, type)
          : faultsOf(root.raw, type, type.schema, root === origin.root && !root.isPartial);
        if (faults) report(manifest, origin, faults);
      },
    };
  },
};

function builtInType({ apiVersion, group, kind }: Manifest, minor: Minor): BuiltInType | undefined {
  const lifecycle = apiLifecycle(apiVersion, kind);
  const schema = schemasOf(minor).kind(apiVersion, kind);
  if (!lifecycle && !schema) return undefined;
  const version = apiVersion.slice(apiVersion.indexOf("/") + 1);
  return { apiVersion, group, version, kind, schema: lifecycle && existsIn(lifecycle, minor) ? schema : undefined };
}

function isAtOrBelow(field: Field | undefined, paths: ReadonlySet<string>): boolean {
  return field?.parent !== undefined && (paths.has(field.path) || isAtOrBelow(field.parent, paths));
}
