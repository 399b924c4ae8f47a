export const pathsIn = (value, path = []) =>
  typeof value === "object" && value !== null
    ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])])
    : [];

export function replaced(value, [key, ...deeper], replace) {
  if (key === undefined) return replace(value);
  if (typeof value !== "object" || value === null) return value;
  const copy = Object.assign(Array.isArray(value) ? [...value] : { ...value }, {
    [key]: replaced(value[key], deeper, replace),
  });
  // No parser makes a list with holes.
  return Array.isArray(copy) ? [...copy] : copy;
}
