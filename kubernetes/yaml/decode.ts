/** A file's text as editors and shells save it: UTF-8 or UTF-16, with or without a BOM, with any line ending. */
export function decodeText(bytes: Buffer): string {
  const encoding = utf16Encoding(bytes);
  const text = encoding ? new TextDecoder(encoding).decode(bytes) : bytes.toString();
  const withLineFeeds = text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
  // Files joined with `cat` have a BOM at the start of each.
  return withLineFeeds.includes("\uFEFF") ? withLineFeeds.replace(/^\uFEFF+/gm, "") : withLineFeeds;
}

function utf16Encoding([first, second]: Buffer): string | undefined {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return undefined;
}
