import * as pulumi from "@pulumi/pulumi";
import { ArgumentError } from "../../../../index";
import { duplicateObjects, failOnExistingObjects, type Registered } from "../../../support/duplicate-objects";
import { printedBy } from "./host-answers";

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests reach into objects of every kind
export type Json = any;

// Pulumi records a stack trace for each resource and promise, and Jest maps every frame of it to the source.
Error.stackTraceLimit = 10;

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
  const created: Registered[] = [];
  const newResource = ({ type, name, inputs, provider, id }: pulumi.runtime.MockResourceArgs) => {
    // A resource that is read or imported comes with its id.
    if (!id) created.push({ type, label: name, destination: provider, metadata: inputs.metadata });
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
  failOnExistingObjects(duplicateObjects(created));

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
      const namesBefore = (each: string) => dependencies.findLast((found) => found.name === each)?.urns.map(nameIn);
      const found = new Set(namesBefore(name));
      for (const each of found) for (const earlier of namesBefore(each) ?? []) found.add(earlier);
      return [...found];
    },
    /** The resources that this one depends on itself, each as its kind and name. */
    directlyBefore: (type: string, name: string): string[] =>
      dependencies
        .filter((found) => found.type === type && found.name === name)
        .flatMap(({ urns }) => urns.map((urn) => `${urn.split("::")[2].split(":").at(-1)} ${nameIn(urn)}`)),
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

const nameIn = (urn: string) => urn.split("::").at(-1);

function recordDependencies() {
  const dependencies: { type: string; name: string; urns: string[] }[] = [];
  const monitor: Json = pulumi.runtime.getMonitor();
  const register = monitor.registerResource.bind(monitor);
  monitor.registerResource = (request: Json, respond: Json) => {
    const urns = request.getDependenciesList();
    if (request.getCustom()) dependencies.push({ type: request.getType(), name: request.getName(), urns });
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

/** The faults that `construct` is refused with, each as its path and code, such as "replicas: out-of-range". */
export const codesOf = (construct: () => unknown) => refusalOf(construct).map(({ path, code }) => `${path}: ${code}`);

/** The same faults as sentences, for the few tests of wording. */
export const faultsOf = (construct: () => unknown) =>
  refusalOf(construct).map(({ path, problem }) => `${path} ${problem}`);

function refusalOf(construct: () => unknown) {
  try {
    construct();
  } catch (error) {
    if (error instanceof ArgumentError) return error.faults;
    throw error;
  }
  throw new Error("The arguments were accepted.");
}

/** An Output's value. It also catches the Output's other promises, which would fail the test when they reject. */
export async function valueOf(output: Json): Promise<Json> {
  const [value] = await Promise.all([output.promise(), output.isKnown, output.isSecret, output.allResources()]);
  return value;
}
