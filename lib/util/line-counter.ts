export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** Counts the line breaks before an offset. It goes on from the last offset, so a pass through a script is linear. */
export function lineBreakCounter(text: string): (offset: number) => number {
  let [last, count] = [0, 0];
  return (offset) => {
    if (offset < last) [last, count] = [0, 0];
    count += countLineBreaks(text.slice(last, offset));
    last = offset;
    return count;
  };
}
