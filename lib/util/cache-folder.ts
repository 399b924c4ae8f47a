import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";

export function cacheFolder(): string {
  const { PLIMSOLL_CACHE, XDG_CACHE_HOME = "" } = process.env;
  if (PLIMSOLL_CACHE) return resolve(PLIMSOLL_CACHE);
  return join(isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : join(homedir(), ".cache"), "plimsoll");
}
