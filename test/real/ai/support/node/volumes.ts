import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { project } from "../../../../e2e/mutual-tls/support/pod-volume";
import type { Json } from "../../../../support/admin";
import { CERTIFICATE_SECONDS } from "../lab";
import type { Node } from "./kubelet";

/** The folders of one pod's volumes. */
export class Volumes {
  private readonly folders = new Map<string, { path: string; isWritable: boolean }>();
  private readonly written = new Map<string, string>();
  private renewAt = 0;

  constructor(
    private readonly pod: Json,
    private readonly folder: string,
    private readonly node: Node,
  ) {}

  get(name: string) {
    return this.folders.get(name);
  }

  /** Mounts them, or brings those that can change up to date. Throws while something is missing. */
  async sync(): Promise<void> {
    const isRenewing = Date.now() > this.renewAt;
    for (const volume of this.pod.spec.volumes ?? []) {
      const path = join(this.folder, "volumes", volume.name);
      if (volume.configMap || volume.secret || volume.projected) {
        const isFixed =
          this.folders.has(volume.name) &&
          (volume.projected ? !isRenewing : this.written.get(volume.name) === IMMUTABLE);
        if (!isFixed) await this.write(volume, path);
        this.folders.set(volume.name, { path, isWritable: false });
      } else if (!this.folders.has(volume.name)) {
        this.folders.set(volume.name, { path: await this.folderOf(volume, path), isWritable: !volume.image });
      }
    }
    if (isRenewing) this.renewAt = Date.now() + (CERTIFICATE_SECONDS * 1000) / 2;
  }

  read(kind: string, name: string): Promise<Json> {
    return this.node.admin.get(`/api/v1/namespaces/${this.pod.metadata.namespace}/${kind}/${name}`);
  }

  private async folderOf({ persistentVolumeClaim: claim, image }: Json, path: string): Promise<string> {
    if (image) return join(this.node.programs.models, "hub", /([\w-]+):/.exec(image.reference)[1]);
    if (claim)
      return join(
        this.node.folder,
        "volumes",
        (await this.read("persistentvolumeclaims", claim.claimName)).spec.volumeName,
      );
    mkdirSync(path, { recursive: true });
    return path;
  }

  private async write({ name, configMap, secret, projected }: Json, path: string): Promise<void> {
    const object = projected
      ? undefined
      : await this.read(secret ? "secrets" : "configmaps", secret?.secretName ?? configMap.name);
    const files = projected
      ? Object.fromEntries(await Promise.all(projected.sources.map((source) => this.projection(source))))
      : Object.fromEntries(
          Object.entries<string>(object.data ?? {}).map(([key, value]) => [key, secret ? atob(value) : value]),
        );
    if (JSON.stringify(files) !== this.written.get(name)) project(path, files);
    this.written.set(name, object?.immutable ? IMMUTABLE : JSON.stringify(files));
  }

  private async projection({
    podCertificate,
    clusterTrustBundle,
    serviceAccountToken,
    configMap,
  }: Json): Promise<string[]> {
    const { admin, authority, services } = this.node;
    const { metadata, spec } = this.pod;
    if (podCertificate)
      return [podCertificate.credentialBundlePath, authority.issueTo(this.pod, [...services.values()])];
    if (clusterTrustBundle) return [clusterTrustBundle.path, authority.root];
    if (serviceAccountToken)
      return [serviceAccountToken.path, await admin.tokenOf(metadata.namespace, spec.serviceAccountName)];
    return configMap ? ["ca.crt", admin.ca] : ["namespace", metadata.namespace];
  }
}

const IMMUTABLE = "immutable";
