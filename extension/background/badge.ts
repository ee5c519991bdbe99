/** The number on the toolbar button, and the words of its tooltip that say what the number is. */
import type { News } from "../messages/view";
import { counted } from "../ui/reactions";

/** Key points that were passed over have the badge to themselves: their number falls as they are read. */
export function badgeOf({ passedOver, kept, threads }: News): { count: number; words: string } {
  const others = [kept && counted(kept, "kept passage"), threads && `${counted(threads, "thread")} elsewhere`]
    .filter(Boolean)
    .join(", ");
  if (!passedOver) return { count: kept + threads, words: others && `On this page: ${others}.` };
  const also = others && `\nAlso on this page: ${others}.`;
  return { count: passedOver, words: `You passed over ${counted(passedOver, "key point")}.${also}` };
}
