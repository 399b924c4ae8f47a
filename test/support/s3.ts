import { join } from "node:path";
import { S3mini } from "s3mini";
import { freePorts } from "./control-plane/daemons";
import { Server } from "./processes";
import { scratchFolder } from "./scratch";
import { until } from "./until";

export const S3_KEYS = { AWS_ACCESS_KEY_ID: "lab", AWS_SECRET_ACCESS_KEY: "a-secret-of-the-lab" };

const PORT_FLAGS = ["master", "volume", "filer"].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);

const LOCKED_FOR_A_DAY = `<ObjectLockConfiguration xmlns="http://s3.amazonaws.com/doc/2006-03-01/">
  <ObjectLockEnabled>Enabled</ObjectLockEnabled>
  <Rule><DefaultRetention><Mode>COMPLIANCE</Mode><Days>1</Days></DefaultRetention></Rule>
</ObjectLockConfiguration>`;

/** A real S3 server on loopback. `weed` is the program's path. */
export async function startSeaweedFs(weed: string, s3Port?: number) {
  const { AWS_ACCESS_KEY_ID: accessKey, AWS_SECRET_ACCESS_KEY: secretKey } = S3_KEYS;
  const actions = ["Admin", "Read", "Write", "List"];
  const identities = [{ name: "lab", credentials: [{ accessKey, secretKey }], actions }];
  const folder = scratchFolder({ "s3.json": JSON.stringify({ identities }) });
  const [freePort, grpcPort, ...ports] = await freePorts(PORT_FLAGS.length + 2);
  const port = s3Port ?? freePort;
  const server = new Server([
    ...[weed, "server", `-dir=${folder}`, "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"],
    ...["-master.volumeSizeLimitMB=256", "-volume.max=50", "-volume.minFreeSpace=0", "-master.raftHashicorp"],
    ...PORT_FLAGS.map((flag, index) => `-${flag}=${ports[index]}`),
    ...["filer", "s3"].map((part) => `-${part}.localSocket=${join(folder, `${part}.sock`)}`),
    ...["-s3", `-s3.port=${port}`, `-s3.port.grpc=${grpcPort}`, "-s3.port.iceberg=0", `-s3.config=${folder}/s3.json`],
  ]);

  async function createBucket(name: string, { hasObjectLock = false } = {}): Promise<S3mini> {
    const endpoint = `http://127.0.0.1:${port}/${name}`;
    const s3 = new S3mini({ endpoint, region: "us-east-1", accessKeyId: accessKey, secretAccessKey: secretKey });
    // The client has no public method for Object Lock.
    const put = (options: object) => s3["_signedRequest"]("PUT", "", options);
    await until(() => put({ headers: hasObjectLock ? { "x-amz-bucket-object-lock-enabled": "true" } : {} }));
    if (hasObjectLock) await put({ query: { "object-lock": "" }, body: LOCKED_FOR_A_DAY });
    return s3;
  }
  return { port, createBucket, stop: () => server.stop() };
}
