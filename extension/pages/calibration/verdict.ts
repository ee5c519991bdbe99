/** How a calibration did, in plain words. */
import { describeLines, linesOfText } from "../../ui/gaze-error";
import type { CalibrationResult, ParagraphScore } from "../../wire/camera";

/**
 * A calibration is good if it gets this share of paragraphs right or, with no such score, errs by this many
 * lines at most.
 */
const RIGHT_SHARE = 0.8;
const PARAGRAPH_LINES = 4;

const REMEDY =
  "Turn off Center Stage (Mac), Automatic Framing and Eye Contact (Windows). " +
  "Put more light on your face, sit closer and follow the dot to the end, then calibrate again.";

function describeScore({ right, of }: ParagraphScore): string {
  return `Right paragraph ${right} ${right === 1 ? "time" : "times"} in ${of}`;
}

/** `height` is the screen's, in CSS pixels. */
export function describeResult(
  { accepted, error_y, paragraphs }: Pick<CalibrationResult, "accepted" | "error_y" | "paragraphs">,
  height: number,
  isTouchUp: boolean,
): { verdict: string; explanation: string; remedy?: string } {
  const score = paragraphs?.of ? paragraphs : undefined;
  if (!accepted) {
    const cause = isTouchUp
      ? "A touch-up was not enough"
      : "Across the screen or down it, the tracker did little better than guessing";
    return {
      verdict: "That did not work",
      explanation: `${score ? `${describeScore(score)}. ` : ""}${cause}, so nothing was changed.`,
      remedy: REMEDY,
    };
  }
  const lines = error_y === undefined ? undefined : linesOfText(error_y, height);
  const isGood = score ? score.right >= RIGHT_SHARE * score.of : (lines ?? Infinity) <= PARAGRAPH_LINES;
  const state = isGood ? "The camera is calibrated" : "The camera is roughly calibrated";
  const sentences = [
    score && `${state}. Each paragraph was judged without learning from it.`,
    lines !== undefined && `The tracker was typically off by ${describeLines(lines)}.`,
    isGood
      ? "Expect it to tell which paragraph you are reading, but not which word."
      : "Expect it to tell parts of the screen apart, but not paragraphs.",
  ];
  return {
    verdict: score ? describeScore(score) : state,
    explanation: sentences.filter(Boolean).join(" "),
    remedy: isGood ? undefined : REMEDY,
  };
}
