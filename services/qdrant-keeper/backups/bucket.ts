import { Readable } from "node:stream";
import { S3mini } from "s3mini";
import { BACKUP_NAME, type BucketSettings } from "../../../kubernetes/ai/qdrant";
import { MANIFEST_FILE } from "./manifest";

/** S3 takes 10,000 parts, so this allows a shard of 160 GiB. */
const PART_BYTES = 16 * 2 ** 20;

export interface StoredBackup {
  readonly name: string;
  readonly isComplete: boolean;
  readonly keys: string[];
}

/** The backups under a prefix of an S3 bucket, each in a folder of its name. */
export class Bucket {
  private readonly s3: S3mini;
  private readonly prefix: string;

  constructor({ url, region, prefix }: BucketSettings) {
    const { AWS_ACCESS_KEY_ID: accessKeyId = "", AWS_SECRET_ACCESS_KEY: secretAccessKey = "" } = process.env;
    this.s3 = new S3mini({ endpoint: url, region, accessKeyId, secretAccessKey, minPartSize: PART_BYTES });
    this.prefix = `${prefix}/`;
  }

  /** Oldest first. */
  async list(): Promise<StoredBackup[]> {
    const objects = await this.s3.listObjects("/", this.prefix);
    if (!objects) throw new Error("The bucket does not exist. Create it first.");
    const nameOf = (key: string) => key.slice(this.prefix.length).split("/")[0] ?? "";
    const keys = objects.map(({ Key }) => Key);
    const names = [...new Set(keys.map(nameOf))].filter((name) => BACKUP_NAME.test(name)).sort();
    return names.map((name) => ({
      name,
      isComplete: keys.includes(this.keyOf(name, MANIFEST_FILE)),
      keys: keys.filter((key) => nameOf(key) === name),
    }));
  }

  async write(backup: string, file: string, content: string | AsyncIterable<Buffer>): Promise<void> {
    const data =
      typeof content === "string"
        ? content
        : (Readable.toWeb(Readable.from(content, { objectMode: false })) as ReadableStream);
    await this.s3.putAnyObject(this.keyOf(backup, file), data);
  }

  async read(backup: string, file: string): Promise<Readable> {
    const response = await this.s3.getObjectResponse(this.keyOf(backup, file));
    if (!response?.body) throw new Error(`The bucket has no ${this.keyOf(backup, file)}.`);
    return Readable.from(response.body, { objectMode: false });
  }

  /** The manifest goes first, so that what an interruption leaves is not taken for a backup. */
  async delete({ name, keys }: StoredBackup): Promise<void> {
    const manifest = this.keyOf(name, MANIFEST_FILE);
    for (const key of keys.toSorted((a, b) => Number(b === manifest) - Number(a === manifest))) {
      if (!(await this.s3.deleteObject(key))) throw new Error(`${key} could not be deleted.`);
    }
  }

  private keyOf(backup: string, file: string): string {
    return `${this.prefix}${backup}/${file}`;
  }
}
