import { atLine, type Field } from "../../../lib/util/field";
import { lineBreakCounter } from "../../../lib/util/line-counter";
import type { Contents } from "../../engine/contents";
import { addBottlerocketToml, isBottlerocketToml } from "./bottlerocket";
import { decodeContent } from "./content-encoding";
import { addFile, addFiles, addScript, documentsIn } from "./host-files";
import { isHostScriptBundle } from "./host-script-bundle";
import { isWithinLimit } from "./reading-limit";

/** A machine's user data, encoded or not: a script, cloud-config, MIME parts, or a distribution's own format. */
export function addUserData(contents: Contents, userData: Field, path = ""): void {
  if (!isWithinLimit(contents, userData, 0)) return;
  const isBase64 = typeof userData.raw === "string" && /^[A-Za-z0-9+/\r\n]{16,}={0,2}\s*$/.test(userData.raw);
  const decoded = isBase64 ? decodeContent(contents, userData, "base64") : userData;
  if (typeof decoded.raw !== "string") return addScript(contents, decoded);

  const text = decoded.raw.replaceAll("\r\n", "\n");
  const boundary = /^Content-Type: multipart\/[^;]+;\s*boundary="?([^"\n]+)/im.exec(text)?.[1];
  if (boundary !== undefined && !text.startsWith("#!")) addParts(contents, decoded, text, `\n--${boundary}`);
  else if (/^\s*(?:## template: .*\n)?#cloud-config/.test(text)) addCloudConfigText(contents, decoded);
  else if (/^\s*#include(?:-once)?\s/.test(text))
    contents.unreadable.push({ field: decoded, reason: "It includes user data from a server, which was not read." });
  else if (isBottlerocketToml(text)) addBottlerocketToml(contents, decoded, text);
  else addFile(contents, path, decoded);
}

function addParts(contents: Contents, message: Field, text: string, delimiter: string): void {
  const lineBreaksBefore = lineBreakCounter(text);
  const [preamble = "", ...parts] = text.split(delimiter);
  if (parts.length === 0) addScript(contents, message);
  let offset = preamble.length;
  for (const part of parts) {
    const start = offset + delimiter.length;
    offset = start + part.length;
    // Templates often leave out the empty line after the headers.
    const [headers = ""] =
      /^.*\n(?:(?:Content-[\w-]+|Mime-Version|(?:X-)?Merge-Type):.*\n(?:[ \t]+\S.*\n)*)*\n?/i.exec(part) ?? [];
    if (headers === "" || part.startsWith("--")) continue;
    const position = atLine(lineBreaksBefore(start + headers.length), true);
    const body = message.embed(`${part.slice(headers.length)}\n`, { position });
    if (/text\/cloud-config/i.test(headers) && part.includes(":", headers.length)) addCloudConfigText(contents, body);
    else addUserData(contents, body);
  }
}

export function addCloudConfigText(contents: Contents, text: Field): void {
  for (const config of documentsIn(contents, text)) addCloudConfig(contents, config);
}

export function addCloudConfig(contents: Contents, config: Field): void {
  const files = config.get("write_files").items();
  addFiles(
    contents,
    files.filter((file) => !isHostScriptBundle(file.get("content").raw)),
  );
  for (const command of [...config.get("bootcmd").items(), ...config.get("runcmd").items()]) {
    const words = command.texts();
    const script = words[1] === "-c" ? words[2] : words.join(" ");
    addScript(contents, Array.isArray(command.raw) ? command.embed(script) : command);
  }
}
