import { ENGLISH, type Words } from "./english";
import { FRENCH } from "./french";
import { html, type Content, type Html } from "./html";
import { aside } from "./parts";

export const LANGUAGES = { en: ENGLISH, fr: FRENCH };

/** Every time is in UTC, so that a page reads the same wherever it is made. */
export function dayOf(time: string, { locale }: Words): string {
  return new Date(time).toLocaleDateString(locale, { dateStyle: "long", timeZone: "UTC" });
}

export function momentText(time: string, { locale }: Words): string {
  return new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "medium", timeZone: "UTC" });
}

export const momentOf = (time: string, words: Words): Html =>
  html`<time datetime="${time}">${momentText(time, words)}</time>`;

/** The start of a list that may be too long for a page. */
export function firstOf(items: readonly Content[], shown: number, words: Words): Content {
  return [items.slice(0, shown).map(aside), items.length > shown && aside(words.andMore(items.length - shown))];
}
