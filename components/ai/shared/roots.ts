import type * as pulumi from "@pulumi/pulumi";
import type { MountedVolume } from "../../pod/volume";

const ROOTS_FOLDER = "/etc/roots";
export const ROOTS_FILE = `${ROOTS_FOLDER}/roots.pem`;

/** Returns the volume that puts a Job's root certificates at ROOTS_FILE, or none if there are no certificates. */
export function rootsVolumes(pem: pulumi.Input<string> | undefined): MountedVolume[] {
  return pem === undefined ? [] : [{ volume: "roots", path: ROOTS_FOLDER, source: { files: { "roots.pem": pem } } }];
}
