/** The tracker's vertical error in the unit that a user knows. */

/** A line of body text on a typical page, in CSS pixels. */
const LINE_HEIGHT = 26;

/** `share` is the vertical error as a share of the screen's `height`, which is in CSS pixels. */
export function linesOfText(share: number, height: number): number {
  return Math.round((share * height) / LINE_HEIGHT);
}

export function describeLines(lines: number): string {
  return `${lines <= 1 ? "a line of text or less" : `about ${lines} lines of text`}, up or down`;
}
