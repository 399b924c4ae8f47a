import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { create } from "tar";
import { mustRun } from "../../../../tools/run";
import { release, type Release } from "../../../../tools/toolchain/release";
import { Unavailable } from "../../../../tools/toolchain/source";
import { useSandbox } from "../sandbox";

const sandbox = useSandbox();
const tool = "#!/bin/sh\necho ahoy\n";
const sha256 = (content: string | Buffer) => createHash("sha256").update(content).digest("hex");

let server: Server;
let origin: string;
let routes: Record<string, string | Buffer | ((response: ServerResponse) => unknown)>;
let requested: string[];

beforeEach(async () => {
  routes = { "/tool": tool, "/sums": sha256(tool) };
  requested = [];
  server = createServer(({ url = "" }, response) => {
    requested.push(url);
    const route = routes[url];
    if (typeof route === "function") route(response);
    else response.writeHead(route === undefined ? 404 : 200).end(route);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
});
afterEach(() => server.close().closeAllConnections());

/** Returns the program's path. */
async function download(spec: Partial<Release> = {}): Promise<string> {
  const source = release({ name: "tool", url: `${origin}/tool`, checksums: `${origin}/sums`, ...spec });
  mkdirSync(sandbox.path("entry"));
  await source.fill(sandbox.path("entry"), () => undefined);
  return sandbox.path(`entry/${source.file}`);
}

async function expectUnavailable(attempt: Promise<unknown>, reason: string): Promise<void> {
  await expect(attempt).rejects.toThrow(reason);
  await expect(attempt).rejects.toBeInstanceOf(Unavailable);
}

it.each([
  ["a lone checksum", `${sha256(tool)}\n`],
  ["a list", `${sha256("other")}  other-tool\n${sha256(tool)}  tool\n`],
  ["a list in binary mode, with CRLF", `${sha256("other")} *other\r\n${sha256(tool)} *./tool\r\n`],
])("installs a program that matches %s", async (_, sums) => {
  routes["/sums"] = sums;
  expect(await mustRun(await download(), [])).toBe("ahoy\n");
});

it("follows a redirect and unpacks an archive", async () => {
  sandbox.write("source/v1/tool", tool);
  await create({ gzip: true, cwd: sandbox.path("source"), file: sandbox.path("tool.tar.gz") }, ["v1"]);
  const archive = readFileSync(sandbox.path("tool.tar.gz"));
  routes = {
    "/tool.tar.gz": (response) => response.writeHead(302, { location: "/storage" }).end(),
    "/storage": archive,
    "/sums": `${sha256(archive)}  tool.tar.gz`,
  };
  expect(await mustRun(await download({ url: `${origin}/tool.tar.gz`, file: "v1/tool" }), [])).toBe("ahoy\n");
});

it("stops at a file that does not match, and does not pass it off as being offline", async () => {
  routes["/tool"] = "something else";
  const attempt = download();
  await expect(attempt).rejects.toThrow(`has SHA-256 ${sha256("something else")}, but ${origin}/sums says`);
  await expect(attempt).rejects.not.toBeInstanceOf(Unavailable);
});

it.each([
  ["lists only other files", `${sha256(tool)}  other-tool`],
  ["is a proxy's sign-in page", "<html>Please sign in</html>"],
])("downloads nothing when the checksum file %s", async (_, sums) => {
  routes["/sums"] = sums;
  await expectUnavailable(download(), "lists no checksum for tool");
  expect(requested).toEqual(["/sums"]);
});

it("gives way when the release is not there", async () => {
  delete routes["/tool"];
  await expectUnavailable(download(), "/tool answered 404");
});

it("gives way when the connection is refused", async () => {
  await once(server.close(), "close");
  await expectUnavailable(download(), "cannot be reached (ECONNREFUSED)");
});

it("gives way when the server never answers", async () => {
  routes["/sums"] = () => undefined;
  await expectUnavailable(download({ idleTimeoutMs: 200 }), "silent for 0.2 s");
});

it("gives way when the download breaks off", async () => {
  routes["/tool"] = (response) => response.write("#!", () => response.destroy());
  await expectUnavailable(download(), "cannot be reached");
});

it("waits for a download that is slow but alive", async () => {
  routes["/tool"] = async (response) => {
    for (const character of tool) await sleep(100).then(() => response.write(character));
    response.end();
  };
  expect(readFileSync(await download({ idleTimeoutMs: 1_500 }), "utf8")).toBe(tool);
});

it("asks nothing of the server where there is no release for the platform", async () => {
  await expectUnavailable(download({ systems: ["aix"] }), "no official release for");
  expect(requested).toEqual([]);
});

it("asks nothing of the server under PLIMSOLL_DOWNLOAD=never", async () => {
  process.env.PLIMSOLL_DOWNLOAD = "never";
  await expectUnavailable(download(), "PLIMSOLL_DOWNLOAD");
  expect(requested).toEqual([]);
});
