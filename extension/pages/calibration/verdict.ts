/** A calibration's measured error, in plain words. */
import type { CalibrationResult } from "../../wire/camera";

/** A line of body text on a typical page, in CSS pixels. */
const LINE_HEIGHT = 26;
/** The largest error, in lines, at which neighbouring paragraphs can be told apart. */
const PARAGRAPH_LINES = 4;

const ADVICE = "Put more light on your face, sit closer and keep your head still, then calibrate again.";

/** `scale` is the number of device pixels in a CSS pixel. */
export function describeResult(
  { accepted, error }: Pick<CalibrationResult, "accepted" | "error">,
  scale: number,
): { verdict: string; explanation: string } {
  if (!accepted) {
    return {
      verdict: "That did not work",
      explanation: `The tracker did little better than guessing, so this calibration was not kept. ${ADVICE}`,
    };
  }
  const lines = Math.round(error / scale / LINE_HEIGHT);
  const distance = lines <= 1 ? "a line of text or less" : `about ${lines} lines of text`;
  const measured = `On dots it had not learned from, the tracker was typically off by ${distance} (${Math.round(error)} pixels).`;
  return lines <= PARAGRAPH_LINES
    ? {
        verdict: "The camera is calibrated",
        explanation: `${measured} That is enough to tell which paragraph you are reading.`,
      }
    : {
        verdict: "The camera is roughly calibrated",
        explanation: `${measured} That tells parts of the screen apart, but not paragraphs. ${ADVICE}`,
      };
}
