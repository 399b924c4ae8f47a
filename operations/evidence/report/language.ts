import { ENGLISH, type Messages } from "./english";
import { FRENCH } from "./french";
import { html, type Content, type Html } from "./html";
import { aside } from "./elements";

export const LANGUAGES = { en: ENGLISH, fr: FRENCH };

/** Every time is in UTC, so that a page reads the same wherever it is made. */
export function formatDay(time: string, { locale }: Messages): string {
  return new Date(time).toLocaleDateString(locale, { dateStyle: "long", timeZone: "UTC" });
}

export function formatTime(time: string, { locale }: Messages): string {
  return new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "medium", timeZone: "UTC" });
}

export const timeElement = (time: string, messages: Messages): Html =>
  html`<time datetime="${time}">${formatTime(time, messages)}</time>`;

/** Shows the first items of a list, and the number of the others. */
export function firstItems(items: readonly Content[], shown: number, messages: Messages): Content {
  return [items.slice(0, shown).map(aside), items.length > shown && aside(messages.andMore(items.length - shown))];
}
