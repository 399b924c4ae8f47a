import { literalPattern } from "./nginx-syntax";

export const LONGEST_ROUTE = 255;

/** No character here means anything to nginx's parser, or needs encoding in a URL. */
const SEGMENT = "[A-Za-z0-9._~:@-]+";
const LITERAL_SEGMENT = new RegExp(`^(?!\\.\\.?$)${SEGMENT}$`);
const NAMED_SEGMENT = /^\{[A-Za-z_][\w-]*\}$/;

export function isRoutePath(path: string): boolean {
  const segments = path.replace(/\/$/, "").split("/").slice(1);
  return (
    path.startsWith("/") &&
    path.length <= LONGEST_ROUTE &&
    segments.every((segment) => LITERAL_SEGMENT.test(segment) || NAMED_SEGMENT.test(segment))
  );
}

/** A regular expression for the paths of a route, as they are sent, without URL decoding. */
export function routePattern(path: string): string {
  return path
    .split("/")
    .map((segment) => (NAMED_SEGMENT.test(segment) ? SEGMENT : literalPattern(segment)))
    .join("/");
}
