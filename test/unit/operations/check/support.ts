import { join } from "node:path";
import { check } from "../../../../operations/check";
import { viewOf } from "../../../support/gitops";
import { folderWith } from "../../support/folder";

/** Checks a new repository with these files, or an existing one. Nothing here needs Helm or kustomize. */
export async function checkRepository(input, paths = ["."], options = {}) {
  const folder = typeof input === "string" ? input : folderWith(input);
  return viewOf(
    await check(
      paths.map((path) => (path === "-" ? path : join(folder, path))),
      options,
    ),
  );
}
