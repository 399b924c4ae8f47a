/** Returns a function that makes each key's value once. The values are kept for as long as their owner is. */
export function memoizer<Value>(): (owner: object, key: string, make: () => Value) => Value {
  const byOwner = new WeakMap<object, Map<string, Value>>();
  return (owner, key, make) => {
    const values = byOwner.get(owner) ?? new Map<string, Value>();
    byOwner.set(owner, values);
    if (!values.has(key)) values.set(key, make());
    return values.get(key) as Value;
  };
}
