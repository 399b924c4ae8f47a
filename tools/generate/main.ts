import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../checkout";
import { generatedFiles } from "./files";

void generatedFiles().then((files) => {
  for (const [path, text] of Object.entries(files)) writeFileSync(join(checkout, path), text);
});
