/** What the toolbar button shows: its icon, its badge and the words of its tooltip. */
import { headlineOf, troubleOf } from "../messages/trouble";
import type { HostHealth, News } from "../messages/view";
import type { Settings } from "../settings/settings";
import { counted } from "../ui/reactions";
import type { CameraState } from "../wire/camera";

export interface Look {
  /** The start of the icon's file names. Each has a shape of its own, for those who cannot tell colours apart. */
  icon: "" | "tracking-" | "paused-" | "broken-";
  title: string;
  /** Nothing can be saved. The badge then says so on every tab, in place of the tab's news. */
  isAlarmed: boolean;
}

export function lookOf({ enabled, paused }: Settings, health: HostHealth, camera?: CameraState): Look {
  if (!enabled) return { icon: "paused-", title: "Dwellmark is not turned on.", isAlarmed: false };
  const trouble = troubleOf(health);
  const look = (icon: Look["icon"], state: string, offer = " Press to highlight what matters."): Look => ({
    icon,
    title: trouble
      ? `${state} ${headlineOf(trouble)}, so nothing is saved. Press to see why.`
      : state + offer,
    isAlarmed: trouble !== undefined,
  });
  // Checked before the pause, during which the user may calibrate: an open camera must always show.
  if (camera === "tracking") return look("tracking-", "Dwellmark: the camera is on.");
  if (paused) return look("paused-", "Dwellmark is paused.", " Nothing is recorded.");
  if (trouble) return look("broken-", "Dwellmark is not working.");
  if (camera === "broken")
    return look("broken-", "Dwellmark: the camera is not working.", " Press to see why.");
  return look("", "Dwellmark: the camera is off.");
}

/**
 * The badge's number and tooltip. Passed-over key points are counted alone, so the number falls as they are
 * read.
 */
export function badgeOf({ passedOver, kept, threads }: News): { count: number; words: string } {
  const others = [kept && counted(kept, "kept passage"), threads && `${counted(threads, "thread")} elsewhere`]
    .filter(Boolean)
    .join(", ");
  if (!passedOver) return { count: kept + threads, words: others && `On this page: ${others}.` };
  const also = others && `\nAlso on this page: ${others}.`;
  return { count: passedOver, words: `You passed over ${counted(passedOver, "key point")}.${also}` };
}
