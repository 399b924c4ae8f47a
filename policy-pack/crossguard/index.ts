import { readFileSync } from "node:fs";
import { UsageError } from "../../lib/util/errors";
import { PolicyRun, failingAnalyzer } from "./policy-run";
import { readOperation } from "./operation";
import { serve } from "./server";

function start() {
  try {
    return new PolicyRun(readOperation());
  } catch (error) {
    // If a pack fails to load, Pulumi shows only a stack trace. A violation can show the cause and the fix.
    if (error instanceof UsageError) return failingAnalyzer(error.message);
    throw error;
  }
}

// Pulumi starts a pack in its own folder.
const { version } = JSON.parse(readFileSync("package.json", "utf8")) as { version: string };
serve(start(), version);
