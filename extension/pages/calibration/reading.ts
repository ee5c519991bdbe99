/** Marks paragraphs to be read, one after another, and notes when and where each really was. */
import type { Placer } from "../../screen/full-screen";
import type { ShownParagraph } from "../../wire/camera";
import { until } from "./targets";

export interface ReadingSchedule {
  leadInMs: number;
  paragraphMs: number;
  /**
   * The paragraphs' indexes in reading order. They jump about, so that slow drift cannot pass for reading.
   */
  order: number[];
}

/** `place` tells where an element is on the screen. Every step is timed from `start`, in ms since 1970. */
export async function showParagraphs(
  prose: HTMLElement,
  prompt: HTMLElement,
  schedule: ReadingSchedule,
  place: Placer,
  start: number,
  signal: AbortSignal,
): Promise<ShownParagraph[]> {
  prompt.textContent = "Now sit as you usually do, and read the marked paragraph";
  let due = start + schedule.leadInMs;
  await until(due, signal);
  prompt.textContent = "";
  prose.hidden = false;

  const shown: ShownParagraph[] = [];
  for (const paragraph of schedule.order.flatMap((row) => prose.children[row] ?? [])) {
    paragraph.setAttribute("aria-current", "true");
    const appeared = Date.now();
    due += schedule.paragraphMs;
    await until(due, signal).finally(() => paragraph.removeAttribute("aria-current"));
    const text = new Range();
    text.selectNodeContents(paragraph);
    const { left, top, width, height } = place(text);
    shown.push({ start: appeared, end: Date.now(), left, top, right: left + width, bottom: top + height });
  }
  prose.hidden = true;
  return shown;
}
