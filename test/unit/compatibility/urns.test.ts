// A changed URN makes Pulumi delete a resource and create another. For a host's Command, that resets a node.
import * as plimsoll from "../../../index";
import { examples } from "../components/support/all-examples";
import { deploy, type Json } from "../components/support/mocks";
import { expectApiUnchanged } from "./recorded-api";

/** A component's `transformations` are given all its descendants, and only those. */
async function descendantsOf(component: string, args: Json) {
  const declared = [];
  const transformations = [(resource) => void declared.push(resource)];
  const { registered } = await deploy(() => new plimsoll[component]("it", args, { transformations }));
  const typesOf = ({ type, opts }) => {
    const parent = declared.find(({ resource }) => resource === opts.parent);
    return parent ? `${typesOf(parent)}$${type}` : type;
  };
  return { declared, registered, urns: declared.map((child) => `${typesOf(child)}::${child.name}`) };
}

let runs: Awaited<ReturnType<typeof descendantsOf>>[];
beforeAll(async () => {
  runs = [];
  for (const [component, args] of examples) runs.push(await descendantsOf(component, args));
});

test("every URN stays", () => {
  expectApiUnchanged(
    "urns.txt",
    runs.flatMap(({ urns }) => urns),
  );
});

test("every resource descends from its component, so that the caller's transforms and providers reach it", () => {
  const labels = (resources) => resources.map(({ type, name }) => `${type} ${name}`).sort();
  for (const { declared, registered } of runs) expect(labels(registered)).toEqual(labels(declared));
});

test("no change of a script or of an argument can replace a host's Command", () => {
  const commands = runs.flatMap(({ declared }) => declared).filter(({ type }) => type === "command:remote:Command");
  expect(commands.length).toBeGreaterThan(0);
  // The provider's SDK adds the one path.
  const canBeReplaced = ({ props, opts }) =>
    props.triggers || opts.replaceOnChanges?.some((path) => path !== "triggers[*]");
  expect(commands.filter(canBeReplaced).map(({ name }) => name)).toEqual([]);
});
