import { dirname } from "node:path";
import { HOST_ADDRESS } from "../../network";
import { buildOnce } from "../script";

/** The folder with what keys.sh makes. They are cached, because what they sign is. */
export async function labKeys(): Promise<string> {
  const build = { title: "The lab's keys", script: "lab/keys.sh", args: [HOST_ADDRESS], file: "fingerprint" };
  return dirname(await buildOnce(build));
}
