/*
 * Joins and splits DER values, and knows nothing of their meaning. The ASN.1 library reads CAs and encodes what all
 * leaves share, but for each leaf it would take longer than the API server takes to store it.
 */

export const Tag = {
  integer: 0x02,
  bitString: 0x03,
  octetString: 0x04,
  utf8String: 0x0c,
  utcTime: 0x17,
  generalizedTime: 0x18,
  sequence: 0x30,
  set: 0x31,
} as const;

const LONG_FORM = 0x80;

export function encode(tag: number, ...contents: Uint8Array[]): Buffer {
  const length = contents.reduce((sum, part) => sum + part.length, 0);
  const digits: number[] = [];
  for (let rest = length; rest > 0; rest >>>= 8) digits.unshift(rest & 0xff);
  const header = length < LONG_FORM ? [tag, length] : [tag, LONG_FORM | digits.length, ...digits];
  return Buffer.concat([Buffer.from(header), ...contents]);
}

export function sequence(...members: Uint8Array[]): Buffer {
  return encode(Tag.sequence, ...members);
}

/** The value, with its tag and length, at a path of positions within nested values. */
export function memberOf(der: Buffer, ...path: number[]): Buffer {
  return path.reduce((parent, position) => {
    let rest = parent.subarray(extentOf(parent).start);
    for (let skipped = 0; skipped < position; skipped++) rest = rest.subarray(extentOf(rest).end);
    return rest.subarray(0, extentOf(rest).end);
  }, der);
}

/** Where the contents of the first value start and end. */
function extentOf(der: Buffer): { start: number; end: number } {
  const first = der.readUInt8(1);
  const digits = first < LONG_FORM ? 0 : first - LONG_FORM;
  const start = 2 + digits;
  const end = start + (first < LONG_FORM ? first : der.readUIntBE(2, digits));
  if (end > der.length) throw new RangeError("A DER value is cut short.");
  return { start, end };
}
