import type { Source } from "../files/sources";
import type { Item } from "../input-error";
import { renderedItems } from "../rendered";

export async function readKustomization({ path, project }: Source): Promise<Iterable<Item>> {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- A check of plain files starts sooner without it.
  const { buildKustomization } = require("./build") as typeof import("./build");
  return renderedItems(await buildKustomization({ folder: path, project }));
}
