const ENCODING_BY_BOM: Readonly<Partial<Record<string, string>>> = { fffe: "utf-16le", feff: "utf-16be" };

/** Decodes a file as kubectl does: as UTF-8, unless its byte order mark says UTF-16. Every line then ends in "\n". */
export function decodeText(bytes: Buffer): string {
  const text = new TextDecoder(ENCODING_BY_BOM[bytes.toString("hex", 0, 2)]).decode(bytes);
  // YAML allows a byte order mark before each document, which is where `cat` leaves one.
  return text.replace(/\r\n?/g, "\n").replace(/^\uFEFF+/gm, "");
}
