import fc from "fast-check";
import { refreshTimeOf, validityOf } from "../../../../services/signer/x509/lifetime";
import { HOUR, MINUTE, SECOND } from "../../../../lib/util/time";

const NOW = Date.parse("2027-03-01T09:00:00.750Z");
const at = (offset: number) => new Date(NOW - 750 + offset);
const issuer = (from: number, to: number) => ({ notBefore: at(from), notAfter: at(to) });

it("starts a minute ago, and counts that minute in the lifetime", () => {
  expect(validityOf(NOW, 3600, issuer(-HOUR, 9 * HOUR))).toEqual(issuer(-MINUTE, 59 * MINUTE));
});

it("stays within the issuer's validity at both ends", () => {
  expect(validityOf(NOW, 86_400, issuer(-SECOND, 2 * HOUR))).toEqual(issuer(-SECOND, 2 * HOUR));
});

it.each([
  ["IssuerExpiring", -HOUR, 59 * MINUTE - SECOND],
  ["IssuerExpiring", -2 * HOUR, -HOUR],
  ["IssuerUnavailable", MINUTE, 9 * HOUR],
])("postpones with %s for an issuer from %i to %i ms", (reason, from, to) => {
  expect(() => validityOf(NOW, 3600, issuer(from, to))).toThrow(expect.objectContaining({ reason }));
});

it("always meets the API server's demands", () => {
  const seconds = (min: number, max: number) => fc.integer({ min, max });
  fc.assert(
    fc.property(seconds(3600, 7_862_400), seconds(-600, 0), seconds(3600, 9_000_000), (longest, from, to) => {
      const validity = validityOf(NOW, longest, issuer(from * SECOND, to * SECOND));
      const [start, refresh, end] = [validity.notBefore, refreshTimeOf(validity), validity.notAfter].map(Number);
      expect([start % SECOND, refresh % SECOND, end % SECOND]).toEqual([0, 0, 0]);
      expect(Math.abs(NOW - start)).toBeLessThan(5 * MINUTE);
      expect(end - start).toBeGreaterThanOrEqual(HOUR);
      expect(end).toBeLessThanOrEqual(Math.min(start + longest * SECOND, at(to * SECOND).getTime()));
      expect(Math.min(refresh - start, end - refresh)).toBeGreaterThanOrEqual(10 * MINUTE);
    }),
  );
});
