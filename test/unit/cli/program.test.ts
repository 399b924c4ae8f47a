import { createProgram } from "../../../cli/program";

test("a group of commands has no option, since its subcommands would take it and then ignore it", () => {
  const groups = createProgram().commands.filter(({ commands }) => commands.length > 0);
  expect(groups.length).toBeGreaterThan(0);
  expect(groups.flatMap((group) => group.options.map(({ long }) => `${group.name()} ${long}`))).toEqual([]);
});
