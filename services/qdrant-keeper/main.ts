import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import type { BackupSettings, SetupSettings, ShrinkSettings, TokenSettings } from "../../lib/contracts/ai/qdrant";
import { connectInCluster } from "../../lib/client/in-cluster";
import { runService } from "../shared/run-service";
import { backUp } from "./backups/back-up";
import { setUp } from "./jobs/set-up";
import { shrink } from "./jobs/shrink";
import { prepareToJoin } from "./pod/join";
import { serve } from "./pod/serve";

const FLAGS = {
  settings: { type: "string", default: "" },
  ordinal: { type: "string" },
  "service-account": { type: "string", default: "" },
} as const;

runService(async (stopping) => {
  const { values: flags, positionals } = parseArgs({ options: FLAGS, allowPositionals: true });
  const settings = (): unknown => JSON.parse(readFileSync(flags.settings, "utf8"));
  const ordinal = Number(flags.ordinal);
  switch (positionals[0]) {
    case "join":
      return prepareToJoin(ordinal, stopping);
    case "serve":
      return serve(ordinal, settings() as TokenSettings, stopping);
    case "set-up":
      return setUp(settings() as SetupSettings, connectInCluster(flags["service-account"]), stopping);
    case "shrink":
      return shrink(settings() as ShrinkSettings, stopping);
    case "back-up":
      return backUp(settings() as BackupSettings);
    default:
      throw new Error("Usage: qdrant-keeper.js join|serve|set-up|shrink|back-up [--settings=FILE] [--ordinal=N]");
  }
});
