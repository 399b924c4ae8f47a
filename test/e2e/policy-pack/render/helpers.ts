import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { toolchain } from "../../../../tools/toolchain";
import { scratchFolder } from "../../../support";
import { check as checkIn } from "../helpers";

export const programs = () => toolchain(["helm", "kustomize"]);

export const repository = (files) => scratchFolder({ ".git/HEAD": "", ...files });

/** Checks a folder, or a new repository with these files, and fails if the check writes anything there. */
export async function check(input, args = [], env = {}) {
  const folder = typeof input === "string" ? input : repository(input);
  const listing = () => readdirSync(folder, { recursive: true }).sort();
  const before = listing();
  const result = await checkIn(folder, args, { PATH: await programs(), HOME: scratchFolder(), ...env });
  expect(listing()).toEqual(before);
  return result;
}

export function chart(folder, files = {}, fields = {}) {
  const metadata = { apiVersion: "v2", name: folder.split("/").pop(), version: "1.0.0", ...fields };
  const all = { "Chart.yaml": JSON.stringify(metadata), ...files };
  return Object.fromEntries(Object.entries<string>(all).map(([name, text]) => [`${folder}/${name}`, text]));
}

/** A pod that the rule `privileged` blocks if `privileged` renders as true. */
export const pod = (name, privileged = "true", more = "") => `apiVersion: v1
kind: Pod
metadata: { name: "${name}" }
spec:
  containers: [{ name: app, image: example.com/app, securityContext: { privileged: ${privileged}, ${more} } }]
`;

export const configMap = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: "${name}" }\n`;

/** The findings about a container that is privileged. */
export const privilegedIn = ({ stdout }) =>
  JSON.parse(stdout).findings.filter(({ path, level }) => level === "mandatory" && path?.endsWith(".privileged"));

/** Serves a folder on loopback, and notes each request. */
export async function serveFolder(folder) {
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    const name = url.split("?")[0].slice(1);
    if (readdirSync(folder).includes(name)) response.end(readFileSync(join(folder, name)));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, requests, stop: () => server.close() };
}
