// The `main` of package.json, which Pulumi loads to serve the components to other languages. `import "plimsoll"` goes
// by `exports` instead, straight to the library.
import * as pulumi from "@pulumi/pulumi";
import { provider } from "./provider";

export * from "../index";

// Left to itself, the launcher would infer the schema from the sources at each start. The first server to start wins.
if (/[\\/]cmd[\\/]run-plugin[\\/]/.test(require.main?.filename ?? ""))
  void pulumi.provider.main(provider(), process.argv.slice(2));
