import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../../../../tools/checkout";

export const SERVICES = readdirSync(join(checkout, "services")).filter((folder) => folder !== "shared");

/** Reads a service's Dockerfile in a checkout or in an installed package. It knows only the forms that ours use. */
export function readDockerfile(root, service) {
  const text = readFileSync(join(root, "services", service, "Dockerfile"), "utf8");
  const copies = [...text.matchAll(/^COPY (.+) (\S+)$/gm)].flatMap(([, words, folder]) =>
    words
      .split(" ")
      .filter((word) => !word.startsWith("--"))
      .map((source) => ({ source, folder })),
  );
  return { text, copies, entrypoint: JSON.parse(/^ENTRYPOINT (.+)$/m.exec(text)[1]) };
}
