import type { Field } from "../../../lib/util/field";
import type { Contents } from "../../engine/contents";
import { decodeContent } from "./content-encoding";
import { addFile, addScript, documentsIn } from "./host-files";
import { isHostScriptBundle } from "./host-script-bundle";

/** A machine's user data in any form that cloud-init takes: a script, cloud-config or MIME parts, encoded or not. */
export function addUserData(contents: Contents, userData: Field): void {
  const isBase64 = typeof userData.raw === "string" && /^[A-Za-z0-9+/\r\n]{16,}={0,2}\s*$/.test(userData.raw);
  const decoded = isBase64 ? decodeContent(contents, userData, "base64") : userData;
  if (typeof decoded.raw !== "string") return addScript(contents, decoded);

  const text = decoded.raw.replaceAll("\r\n", "\n").trimStart();
  const boundary = /^Content-Type: multipart\/[^;]+;\s*boundary="?([^"\n]+)/im.exec(text)?.[1];
  if (boundary !== undefined) addParts(contents, decoded, text.split(`\n--${boundary}`).slice(1));
  else if (/^(?:## template: .*\n)?#cloud-config/.test(text)) addCloudConfig(contents, decoded);
  else addFile(contents, "", decoded);
}

function addParts(contents: Contents, message: Field, parts: readonly string[]): void {
  for (const part of parts) {
    const headersEnd = part.indexOf("\n\n");
    if (headersEnd < 0) continue;
    const body = message.embed(`${part.slice(headersEnd + 2)}\n`);
    const isCloudConfig = /text\/cloud-config/i.test(part.slice(0, headersEnd)) && /:/.test(part.slice(headersEnd));
    if (isCloudConfig) addCloudConfig(contents, body);
    else addUserData(contents, body);
  }
}

function addCloudConfig(contents: Contents, text: Field): void {
  for (const config of documentsIn(contents, text)) {
    for (const file of config.get("write_files").items()) {
      if (isHostScriptBundle(file.get("content").raw)) continue;
      const destination = `${file.get("append").boolean() ? ">> " : ""}${file.get("path").text() ?? ""}`;
      addFile(contents, destination, decodeContent(contents, file.get("content"), file.get("encoding").text()));
    }
    for (const command of [...config.get("bootcmd").items(), ...config.get("runcmd").items()]) {
      const words = command.texts();
      const script = words[1] === "-c" ? words[2] : words.join(" ");
      addScript(contents, Array.isArray(command.raw) ? command.embed(script) : command);
    }
  }
}
