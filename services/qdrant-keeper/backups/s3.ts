import { createHash } from "node:crypto";
import { XMLParser } from "fast-xml-parser";
import pMap from "p-map";
import { S3mini, S3ServiceError, type AWSHeaders } from "s3mini";
import type { BucketSettings } from "../../../lib/contracts/ai/qdrant";
import { log } from "../../shared/log";
import { backoff, SECOND } from "../../../lib/util/time";
import { messageOf } from "../../../lib/util/errors";
import { retry } from "../../../lib/util/retry";

export const MAX_UPLOAD_GIB = 160;

/** S3 allows 10,000 parts, which at this size hold the largest upload. */
const PART_BYTES = 17 * 2 ** 20;
const UPLOAD_CONCURRENCY = 4;
const PART_ATTEMPTS = 4;

export function connect({ url, region }: BucketSettings): S3mini {
  const { AWS_ACCESS_KEY_ID: accessKeyId = "", AWS_SECRET_ACCESS_KEY: secretAccessKey = "" } = process.env;
  return new S3mini({ endpoint: url, region, accessKeyId, secretAccessKey, fetch: fetchOrThrow });
}

/** S3 sends the status of a slow call before it knows the result, so a 200 can hold an error. */
const fetchOrThrow: typeof fetch = async (url, init) => {
  const response = await fetch(url, init);
  // An object's content could look like an error, so it is checked by its checksum instead.
  const isObject = init?.method === "GET" && !new URL(response.url).search;
  if (!response.ok || isObject) return response;
  const body = await response.clone().text();
  const { Error: error } = new XMLParser({ processEntities: false }).parse(body) as { Error?: { Code?: string } };
  if (error === undefined) return response;
  throw new S3ServiceError(`S3 returned ${response.status} – ${error.Code}`, response.status, error.Code, body);
};

export function isAccessDenied(error: unknown): boolean {
  return error instanceof S3ServiceError && error.status === 403;
}

/** Object Lock requires a checksum. MD5 is used because more servers support it than `x-amz-checksum-*`. */
function checksumHeader(content: Buffer): AWSHeaders {
  return { "content-md5": createHash("md5").update(content).digest("base64") } as AWSHeaders;
}

export async function putObject(s3: S3mini, key: string, content: Buffer): Promise<void> {
  await s3.putObject(key, content, undefined, undefined, checksumHeader(content));
}

/** The S3 client's own multipart upload cannot give each part a checksum. */
export async function putStream(s3: S3mini, key: string, content: AsyncIterable<Buffer>): Promise<void> {
  const uploadId = await s3.getMultipartUploadId(key);
  const uploadPart = (part: Buffer, index: number) =>
    retry(() => s3.uploadPart(key, uploadId, part, index + 1, {}, undefined, checksumHeader(part)), {
      attempts: PART_ATTEMPTS,
      delayAfter: (_error, failures) => backoff(failures, 10 * SECOND),
    });
  try {
    const parts = await pMap(partsOf(content), uploadPart, { concurrency: UPLOAD_CONCURRENCY });
    await s3.completeMultipartUpload(key, uploadId, parts);
  } catch (error) {
    await s3
      .abortMultipartUpload(key, uploadId)
      .catch((cause: unknown) => log("upload-not-aborted", { key, message: messageOf(cause) }));
    throw error;
  }
}

/** Some servers require all parts but the last to have the same size. */
async function* partsOf(content: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let [part, filled] = [Buffer.allocUnsafe(PART_BYTES), 0];
  for await (const chunk of content) {
    for (let taken = 0; taken < chunk.length;) {
      const copied = chunk.copy(part, filled, taken);
      [filled, taken] = [filled + copied, taken + copied];
      if (filled < PART_BYTES) continue;
      yield part;
      [part, filled] = [Buffer.allocUnsafe(PART_BYTES), 0];
    }
  }
  if (filled > 0) yield part.subarray(0, filled);
}
