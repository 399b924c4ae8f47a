import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { HOST_ADDRESS } from "../../../../tools/nodes/network";
import { mustRun } from "../../../../tools/run";
import { Daemons } from "../../../support/control-plane/daemons";
import type { Supervision } from "../../nodes/support/namespaces";

export const REGISTRY = `${HOST_ADDRESS}:5000`;

const folderIn = (lab: string) => join(lab, "web");

/** Serves apt repositories, and a registry that can only be pulled from. Both are plain files. */
export function startWebServer(lab: string, bin: string, keys: string, { own, fail }: Supervision): void {
  const folder = folderIn(lab);
  const temporaryPaths = ["client_body", "proxy", "fastcgi", "scgi", "uwsgi"].map((use) => `${use}_temp_path .;`);
  const conf = `
    daemon off;
    user root root;
    master_process off;
    pid nginx.pid;
    events {}
    http {
      access_log access.log;
      ${temporaryPaths.join(" ")}
      root www;
      default_type application/octet-stream;
      server { listen ${HOST_ADDRESS}:80; }
      server {
        listen ${REGISTRY} ssl;
        ssl_certificate "${keys}/server.crt";
        ssl_certificate_key "${keys}/server.key";
        location = /v2/ { return 200 "{}"; }
        location ~ /manifests/ { default_type application/vnd.oci.image.manifest.v1+json; }
      }
    }`;
  mkdirSync(join(folder, "www"), { recursive: true });
  writeFileSync(join(folder, "nginx.conf"), conf);
  const daemons = new Daemons(bin, folder, fail);
  own(daemons);
  daemons.start("nginx", ["-e", "stderr", "-p", folder, "-c", "nginx.conf"]);
}

/** Adds the files in these folders to what a lab serves. */
export async function publish(lab: string, folders: readonly string[]): Promise<void> {
  const flags = ["--recursive", "--symbolic-link", "--remove-destination", "--no-target-directory"];
  for (const folder of folders) await mustRun("cp", [...flags, folder, join(folderIn(lab), "www")]);
}
