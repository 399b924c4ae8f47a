import { createHash } from "node:crypto";
import type { Messages } from "./english";
import { html, Html, type Content } from "./html";
import { STYLE } from "./style";

/** If text were ever parsed as markup, this policy would stop it from running or fetching anything. */
const CONTENT_SECURITY_POLICY = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'sha256-${createHash("sha256").update(STYLE).digest("base64")}'`;

/** The logo, which is a ship's load line. */
const LOGO = html`<svg viewBox="0 0 36 24" aria-hidden="true">
  <circle cx="18" cy="12" r="9.5" />
  <path d="M1 12h34" />
</svg>`;

interface Heading {
  readonly kind: string;
  readonly title: string;
  readonly subtitle?: string;
}

export function page({ code }: Messages, { kind, title, subtitle }: Heading, sections: Content): string {
  return html`<!doctype html>
    <html lang="${code}">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${kind} · ${title}</title>
        ${new Html(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <header>
          <p class="kind">${LOGO} ${kind}</p>
          <h1>${title}</h1>
          ${subtitle && html`<p class="note">${subtitle}</p>`}
        </header>
        <main>${sections}</main>
      </body>
    </html>`.markup;
}
