import * as pulumi from "@pulumi/pulumi";
import { ImageLock, LockError } from "../../lib/contracts/images/lock";
import { mirrored, sourceOf } from "../../lib/contracts/images/mirror";
import type { Cluster } from "../core/cluster";

/** Adds the image's digest from the lock file, and points the image at the cluster's mirror. */
export function resolveImage({ imageMirror }: Cluster, image: pulumi.Input<string>): pulumi.Output<string> {
  const lock = loadImageLock();
  return pulumi.output(image).apply((given) => {
    // The lock file lists an image under its source, even if the program names the mirror's copy.
    const source = (imageMirror && sourceOf(given, imageMirror)) ?? given;
    return mirrored(lock.pinned(source), imageMirror);
  });
}

function loadImageLock(): ImageLock {
  try {
    // Pulumi runs both programs and their plugins in the program's folder.
    return ImageLock.nearest(process.cwd());
  } catch (error) {
    // Pulumi prints a RunError without a stack trace.
    throw error instanceof LockError ? new pulumi.RunError(error.message) : error;
  }
}
