import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../checkout";
import { generatedFiles } from "./files";

for (const [path, text] of Object.entries(generatedFiles())) writeFileSync(join(checkout, path), text);
