// The kubelet expands $(NAME) in a variable's value from the variables that come before it.

/** `$$` is a literal `$`. An unclosed `$(` takes the rest of the text, so that the search stays linear. */
const TOKEN = /\$\$|\$\(([^)]*)(\)?)/g;

export function referencesIn(value: string): string[] {
  return [...value.matchAll(TOKEN)].flatMap(([, name, closer]) => (name && closer ? [name] : []));
}

export interface ExpansionOrder {
  /** The variables in their given order, except that each comes after those that it refers to. */
  readonly names: readonly string[];
  /** Variables that refer to each other in a cycle, with the first repeated at the end. */
  readonly cycle?: readonly string[];
}

/** An undefined value is unknown, and is treated as having no references. */
export function expansionOrderOf(values: ReadonlyMap<string, string | undefined>): ExpansionOrder {
  const placed = new Set<string>();
  const entered = new Set<string>();
  let cycle: string[] | undefined;
  // A depth-first search with its own stack, since a chain may be longer than the call stack.
  const path = [{ name: "", needs: [...values.keys()].reverse() }];
  for (let current = path.at(-1); current; current = path.at(-1)) {
    const name = current.needs.pop();
    if (name === undefined) {
      path.pop();
      if (path.length > 0) placed.add(current.name);
    } else if (values.has(name) && !entered.has(name)) {
      entered.add(name);
      path.push({ name, needs: referencesIn(values.get(name) ?? "").reverse() });
    } else if (entered.has(name) && !placed.has(name)) {
      cycle ??= [...path.slice(path.findIndex((step) => step.name === name)).map((step) => step.name), name];
    }
  }
  return { names: [...placed], cycle };
}
