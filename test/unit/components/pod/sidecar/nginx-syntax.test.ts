import fc from "fast-check";
import { asUrlText, literalPattern } from "../../../../../components/pod/sidecar/nginx-syntax";

const anyText = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom(..."\"'\\$%;{}#.*nrt4 \n") }),
);

test("any text becomes a pattern for just its bytes, with nothing that nginx reads inside quotes", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const pattern = literalPattern(text);
      expect(pattern).toMatch(/^(?:[\w/:@~-]|\\\.|\\x[\da-f]{2})*$/);
      const bytes = Buffer.from(text).toString("latin1");
      expect(new RegExp(`^${pattern}$`).test(bytes)).toBe(true);
    }),
  );
});

test("any text becomes a URL with no quote, variable, escape, space or fragment", () => {
  fc.assert(fc.property(anyText, (text) => void expect(asUrlText(text)).not.toMatch(/["'$\\#{}]|[^!-~]/)));
});

test("a URL decodes to what was given, and what was encoded already is left alone", () => {
  const unencoded = anyText.filter((text) => !/%[\dA-Fa-f]{2}/.test(text));
  fc.assert(fc.property(unencoded, (text) => void expect(decodeURIComponent(asUrlText(text))).toBe(text)));
  expect(asUrlText("/health?full=1&name=a%20b")).toBe("/health?full=1&name=a%20b");
});
