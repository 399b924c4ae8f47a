import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { finished } from "node:stream/promises";
import type { S3mini } from "s3mini";
import { BACKUP_NAME, type BucketSettings } from "../../../lib/contracts/ai/qdrant";
import { messageOf } from "../../../lib/util/errors";
import { log } from "../../shared/log";
import { checksumOf, verified, type Checksum } from "./checksum";
import { MANIFEST_FILE, parseManifest, type Manifest } from "./manifest";
import { connect, putObject, putStream } from "./s3";

export interface StoredBackup {
  readonly name: string;
  /** The size of each file, by its path in the backup's folder. */
  readonly files: ReadonlyMap<string, number>;
}

export function hasManifest({ files }: StoredBackup): boolean {
  return files.has(MANIFEST_FILE);
}

/** The backups under a prefix of an S3 bucket, each in its own folder. Every write is verified by reading it back. */
export class Bucket {
  private readonly s3: S3mini;
  private readonly prefix: string;

  constructor(settings: BucketSettings) {
    this.s3 = connect(settings);
    this.prefix = `${settings.prefix}/`;
  }

  /** Returns the backups, oldest first. */
  async list(): Promise<StoredBackup[]> {
    const objects = await this.s3.listObjects("/", this.prefix);
    if (!objects) throw new Error("The bucket does not exist. Create it first.");
    const backups = new Map<string, Map<string, number>>();
    for (const { Key, Size } of objects) {
      const [name = "", ...path] = Key.slice(this.prefix.length).split("/");
      if (!BACKUP_NAME.test(name)) continue;
      backups.set(name, (backups.get(name) ?? new Map<string, number>()).set(path.join("/"), Size));
    }
    return [...backups].map(([name, files]) => ({ name, files })).sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  async writeSnapshot(backup: string, file: string, content: AsyncIterable<Buffer>, expected: Checksum): Promise<void> {
    const key = this.keyOf(backup, file);
    await withContext(`${key} could not be written`, putStream(this.s3, key, content));
    await this.readBack(backup, file, expected);
  }

  async writeManifest(backup: string, manifest: Manifest): Promise<void> {
    const [key, content] = [this.keyOf(backup, MANIFEST_FILE), Buffer.from(JSON.stringify(manifest, undefined, 2))];
    try {
      await withContext(`${key} could not be written`, putObject(this.s3, key, content));
      await this.readBack(backup, MANIFEST_FILE, checksumOf(content));
    } catch (error) {
      // Otherwise a backup that failed could look complete.
      await this.s3
        .deleteObject(key)
        .catch((cause: unknown) => log("manifest-left", { key, message: messageOf(cause) }));
      throw error;
    }
  }

  /** The stream fails at its end if the file's size or checksum is wrong. */
  async readFile(backup: string, file: string, expected: Checksum): Promise<Readable> {
    const content = verified(await this.open(backup, file), expected, `The bucket's ${this.keyOf(backup, file)}`);
    return Readable.from(content, { objectMode: false });
  }

  async readManifest(backup: string): Promise<Manifest> {
    return parseManifest(backup, await text(await this.open(backup, MANIFEST_FILE)));
  }

  /**
   * The manifest is deleted first, so that an interrupted deletion does not leave what looks like a complete backup.
   */
  async delete({ name, files }: StoredBackup): Promise<void> {
    for (const file of [...files.keys()].sort((a, b) => Number(b === MANIFEST_FILE) - Number(a === MANIFEST_FILE))) {
      const key = this.keyOf(name, file);
      if (!(await this.s3.deleteObject(key))) throw new Error(`${key} could not be deleted.`);
    }
  }

  private async readBack(backup: string, file: string, expected: Checksum): Promise<void> {
    await finished((await this.readFile(backup, file, expected)).resume());
  }

  private async open(backup: string, file: string): Promise<Readable> {
    const key = this.keyOf(backup, file);
    const response = await withContext(`${key} could not be read`, this.s3.getObjectResponse(key));
    if (!response?.body) throw new Error(`The bucket has no ${key}.`);
    return Readable.from(response.body, { objectMode: false });
  }

  private keyOf(backup: string, file: string): string {
    return `${this.prefix}${backup}/${file}`;
  }
}

/** Adds the object's key to an error, because the S3 client's errors lack it. */
function withContext<T>(context: string, call: Promise<T>): Promise<T> {
  return call.catch((cause: unknown) => Promise.reject(new Error(`${context}: ${messageOf(cause)}`, { cause })));
}
