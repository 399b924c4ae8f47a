import * as pulumi from "@pulumi/pulumi";
import { ArgumentError } from "../../../../index";
import { printedBy } from "./host-answers";

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests reach into objects of every kind
export type Json = any;

export const UNKNOWN = "<unknown>";
export const unknown = (): Json => pulumi.output(pulumi.unknown);

/**
 * Runs a program against Pulumi's mocks. In what it registered, a secret reads `{ $secret: value }`.
 * `stdout` says what a command of that name prints. At preview that is unknown.
 */
export async function deploy<T>(
  program: (opts: pulumi.ComponentResourceOptions) => T,
  { preview = false, config = {}, stdout = printedBy } = {},
) {
  const registered: { type: string; name: string; kind: string; inputs: Json }[] = [];
  const newResource = ({ type, name, inputs }: pulumi.runtime.MockResourceArgs) => {
    registered.push({ type, name, kind: type.split(":")[2], inputs: readable(inputs) });
    if (type === "command:remote:Command" && !preview) return { id: name, state: { ...inputs, stdout: stdout(name) } };
    const metadata = { name: `${name}-auto`, ...pulumi.runtime.unwrapRpcSecret(inputs.metadata) };
    return { id: name, state: { ...inputs, metadata } };
  };
  await pulumi.runtime.setMocks({ newResource, call: () => ({}) }, "project", "stack", preview);
  setConfig(config);

  // Mocks are told neither a resource's options nor its dependencies.
  const dependencies = recordDependencies();
  const declared: pulumi.ResourceTransformationArgs[] = [];
  const result = program({ transformations: [(resource) => void declared.push(resource)] });
  await pulumi.runtime.disconnect();

  const all = (kind: string) => registered.filter((resource) => resource.kind === kind).map(({ inputs }) => inputs);
  const label = ({ type, name }: { type: string; name: string }) => `${type.split(":")[2]} ${name}`;
  return {
    result,
    all,
    registered,
    children: registered
      .filter(({ type }) => /^(?:kubernetes|command):/.test(type))
      .map(label)
      .sort(),
    one(kind: string): Json {
      expect(all(kind)).toHaveLength(1);
      return all(kind)[0];
    },
    inputsOf: (child: string): Json => registered.find((resource) => label(resource) === child)?.inputs,
    declared: (child: string): Json => declared.find((resource) => label(resource) === child),
    /** The names of all that must have succeeded before the engine starts on the resource of this name. */
    before(name: string): string[] {
      const found = new Set(dependencies.get(name));
      for (const each of found) for (const earlier of dependencies.get(each) ?? []) found.add(earlier);
      return [...found];
    },
    /** The children that an output, or a list of resources, depends on. */
    async labels(dependent: Json): Promise<string[]> {
      const resources = new Set(
        pulumi.Output.isInstance(dependent) ? await (dependent as Json).allResources() : [dependent].flat(),
      );
      return declared
        .filter(({ resource }) => resources.has(resource))
        .map(label)
        .sort();
    },
  };
}

function recordDependencies(): Map<string, string[]> {
  const dependencies = new Map<string, string[]>();
  const monitor: Json = pulumi.runtime.getMonitor();
  const register = monitor.registerResource.bind(monitor);
  monitor.registerResource = (request: Json, respond: Json) => {
    const names = request.getDependenciesList().map((urn: string) => urn.split("::").at(-1));
    if (request.getCustom()) dependencies.set(request.getName(), names);
    return register(request, respond);
  };
  return dependencies;
}

export function setConfig(config: Record<string, unknown>): void {
  const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
  pulumi.runtime.setAllConfig(Object.fromEntries(Object.entries(config).map(([key, value]) => [key, asText(value)])));
}

function readable(value: Json): Json {
  if (pulumi.isUnknown(value)) return UNKNOWN;
  if (pulumi.runtime.isRpcSecret(value)) return { $secret: readable(value.value) };
  if (Array.isArray(value)) return value.map(readable);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, readable(child)]));
}

/** The faults that `construct` is refused with, one line each. */
export function faultsOf(construct: () => unknown): string[] {
  try {
    construct();
  } catch (error) {
    if (error instanceof ArgumentError) return error.faults.map(({ path, problem }) => `${path} ${problem}`);
    throw error;
  }
  throw new Error("The arguments were accepted.");
}

/** An Output's value. It also catches the Output's other promises, which would fail the test when they reject. */
export async function valueOf(output: Json): Promise<Json> {
  const [value] = await Promise.all([output.promise(), output.isKnown, output.isSecret, output.allResources()]);
  return value;
}
