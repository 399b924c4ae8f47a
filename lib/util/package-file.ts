import { dirname, join } from "node:path";

/** A file that the package ships, by its path from the package's root. The compiler copies none of them to dist/. */
export const packageFile = (...path: string[]) => join(dirname(require.resolve("plimsoll/package.json")), ...path);
