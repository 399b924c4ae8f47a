import * as pulumi from "@pulumi/pulumi";
import { ImageLock, LockError } from "../../kubernetes/images/lock";
import { mirrored, sourceOf } from "../../kubernetes/images/mirror";
import type { Cluster } from "../cluster";

/** An image as a pod names it: with its digest from the lock file, and in the cluster's mirror. */
export function pulledBy({ imageMirror }: Cluster, image: pulumi.Input<string>): pulumi.Output<string> {
  const lock = programsLock();
  return pulumi.output(image).apply((given) => {
    // The lock knows an image by its source, even if the program names its copy.
    const source = (imageMirror && sourceOf(given, imageMirror)) ?? given;
    return mirrored(lock.pinned(source), imageMirror);
  });
}

function programsLock(): ImageLock {
  try {
    // Pulumi runs both programs and their plugins in the program's folder.
    return ImageLock.nearest(process.cwd());
  } catch (error) {
    // This kind is shown with no stack trace.
    throw error instanceof LockError ? new pulumi.RunError(error.message) : error;
  }
}
