#!/usr/bin/env node
import { join } from "node:path";
import { compileBundle } from "../lib/util/code-cache";

// The build bundles main.ts as command.js.
compileBundle(join(__dirname, "command.js")).run();
