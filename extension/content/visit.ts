/** Tells an article that has been edited or has grown from another that has taken its place. */

export interface Shown {
  address: string;
  text: string;
}

/** Texts are compared by this many samples, each of this many characters: four or five words. */
const SAMPLES = 40;
const SAMPLE_LENGTH = 24;

export class Visit {
  id = newId();
  private seen: { first: Shown; last: Shown } | undefined;

  /** Notes the page's current state. Returns true, and changes `id`, if it is now another article. */
  follow({ address, text }: Shown): boolean {
    const now = { address, text };
    const { first, last } = this.seen ?? { first: now, last: now };
    // An app may change its address and its text in either order, so both are compared with the first.
    const hasMoved = address !== first.address && text !== first.text;
    const isOther = hasMoved
      ? !continues(text, first.text) && !continues(text, last.text)
      : !sharesMost(text, last.text) || !sharesMost(text, first.text);
    this.seen = { first: isOther || hasMoved ? now : first, last: now };
    if (isOther) this.id = newId();
    return isOther;
  }
}

/**
 * Whether `text` extends `earlier`, as when infinite scroll appends the next article and takes its address.
 */
function continues(text: string, earlier: string): boolean {
  return earlier !== "" && text.length > earlier.length && text.includes(earlier);
}

/** Whether over half of the shorter text is in the longer, estimated from samples. */
export function sharesMost(one: string, other: string): boolean {
  if (one === other) return true;
  const [shorter, longer] = one.length < other.length ? [one, other] : [other, one];
  if (shorter === "") return false;
  const step = Math.max(0, shorter.length - SAMPLE_LENGTH) / (SAMPLES - 1);
  let shared = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const start = Math.round(sample * step);
    if (longer.includes(shorter.slice(start, start + SAMPLE_LENGTH))) shared++;
  }
  return shared > SAMPLES / 2;
}

/** A random id. `crypto.randomUUID` is missing on plain http pages. */
function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
