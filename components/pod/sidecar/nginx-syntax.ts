/** The server listens on a Unix socket. files/front.conf listens on the TCP port and forwards to it. */
export function server(port: number | string, body: string[], options = ""): string[] {
  return block("server", [`listen unix:${port}.sock${options} proxy_protocol backlog=4096;`, ...body]);
}

export function location(match: string, body: string[]): string[] {
  return block(`location ${match}`, body);
}

export function block(head: string, body: string[]): string[] {
  return [`${head} {`, ...body.map((line) => `  ${line}`), "}"];
}

/** Percent-encodes whatever could end a quoted string, name a variable, or break the request's first line. */
export function asUrlText(text: string): string {
  const encode = (byte: number) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;
  return text.replace(/[^\w.~/?=&:;,+@!*%-]|%(?![\dA-Fa-f]{2})/gu, (character) =>
    Array.from(Buffer.from(character), encode).join(""),
  );
}

/** A regular expression for exactly this text, which stays text inside a quoted string of nginx's. */
export function literalPattern(text: string): string {
  const escape = (byte: number) => `\\x${byte.toString(16).padStart(2, "0")}`;
  return text.replace(/[^\w/:@~-]/gu, (character) =>
    character === "." ? "\\." : Array.from(Buffer.from(character), escape).join(""),
  );
}
