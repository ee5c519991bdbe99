/** The marks in the margin. They scroll with the page unaided, and are measured only when something has moved. */
import { element } from "../../ui/dom";
import type { Span } from "../../wire/page";
import { Cover } from "../model/cover";
import { Timer } from "../scheduling/timer";
import { type Anchor, anchorOf, linesOf, MARK_HEIGHT, type Slot, slotFor } from "./margin-layout";
import { onTrusted, type Overlay } from "./overlay";

/** While the window scrolls, marks are checked this often for a sticky header that covers their text. */
const SCROLL_CHECK_MS = 100;
/** While the page keeps mutating, marks are checked this often for a dialog that covers their text. */
const STIR_CHECK_MS = 500;
const LAYOUT_CHECK_MS = 50;
const MOST_WATCHED_CHILDREN = 500;

export interface Placed {
  /** Where the spot is now. */
  span: Span;
  anchor: Anchor;
}

/** One mark stands for all the spots whose marks would collide. */
export interface Mark<Marked> {
  button: HTMLButtonElement;
  group: [Marked, ...Marked[]];
  slot?: Slot;
}

/** The appearance of one kind of mark, and how its spots are matched across updates. */
export interface MarkLook<Marked> {
  label: string;
  /** Whether both stand for one spot, before and after the page or its comments changed. */
  isSame(one: Marked, other: Marked): boolean;
  dress(button: HTMLButtonElement, group: Mark<Marked>["group"]): void;
}

export interface MarkListener<Marked> {
  press(mark: Mark<Marked>, byKeyboard: boolean): void;
  /** Called with no mark when the pointer leaves one. */
  hover(mark?: Mark<Marked>): void;
  /** The keyboard has reached a mark that is out of sight. */
  reach(mark: Mark<Marked>): void;
}

export class Margin<Marked extends Placed> {
  private readonly layer = element("div", "margin");
  private readonly scrolled: Timer;
  private readonly reflowed: Timer;
  private marked: Marked[] = [];
  private marks: Mark<Marked>[] = [];
  private life: AbortController | undefined;
  private frame: number | undefined;

  constructor(
    private readonly overlay: Overlay,
    private readonly look: MarkLook<Marked>,
    private readonly listener: MarkListener<Marked>,
    signal: AbortSignal,
  ) {
    this.layer.lang = "en";
    this.layer.role = "navigation";
    this.layer.ariaLabel = look.label;
    this.scrolled = new Timer(() => this.place(), signal);
    this.reflowed = new Timer(() => this.remeasure(), signal);
    signal.addEventListener("abort", () => this.hide());
  }

  show(marked: Marked[]): void {
    if (marked.length === 0) return this.hide();
    this.life?.abort();
    this.marked = marked.toSorted((one, other) => one.span[0] - other.span[0]);
    this.overlay.show(this.layer);
    this.place();
    this.watch((this.life = new AbortController()).signal);
  }

  hide(): void {
    this.life?.abort();
    this.marked = [];
    this.marks = [];
    this.layer.replaceChildren();
    this.overlay.hide(this.layer);
  }

  stirred(): void {
    if (this.marked.length > 0) this.scrolled.ensure(STIR_CHECK_MS);
  }

  markOf(start: number): Mark<Marked> | undefined {
    return this.marks.find(({ group }) => group.some(({ span }) => span[0] === start));
  }

  private watch(signal: AbortSignal): void {
    const around = new Set<EventTarget | null>(this.marked.flatMap(({ anchor }) => anchor.ancestors));
    const reflow = () => this.reflowed.ensure(LAYOUT_CHECK_MS);
    const observer = new ResizeObserver(reflow);
    // A box that scrolls keeps its size when its contents grow, so those are watched too.
    const clippers = new Set(this.marked.flatMap(({ anchor }) => anchor.clippers));
    const contents = [...clippers].flatMap(({ children }) => [...children].slice(0, MOST_WATCHED_CHILDREN));
    for (const box of [...around, ...contents]) observer.observe(box as Element, { box: "border-box" });
    signal.addEventListener("abort", () => observer.disconnect());

    const listening = { signal, capture: true, passive: true };
    const onScroll = ({ target }: Event) => {
      if (target === document) this.scrolled.ensure(SCROLL_CHECK_MS);
      else if (around.has(target) || roots.has(target as Node))
        this.frame ??= requestAnimationFrame(() => this.place());
    };
    // Scroll events do not leave their shadow root, so listen on each root.
    const roots = new Set([...around].map((box) => (box as Element).getRootNode()));
    for (const root of roots) onTrusted(root, "scroll", onScroll, listening);
    onTrusted(window, "resize", reflow, listening);
    onTrusted(window, "transitionend", ({ target }) => around.has(target) && reflow(), listening);
    // These events open and close the page's dialogs and menus, which resize nothing that we observe.
    for (const type of ["click", "keyup", "toggle"] as const) {
      onTrusted(window, type, () => this.scrolled.restart(3 * SCROLL_CHECK_MS), listening);
    }
  }

  private remeasure(): void {
    for (const each of this.marked) each.anchor = anchorOf(each.anchor.ranges) ?? each.anchor;
    this.place();
  }

  /** Positions the marks. All layout reads come before any write, to avoid layout thrashing. */
  private place(): void {
    this.frame = undefined;
    const cover = new Cover();
    const groups: { group: Mark<Marked>["group"]; line: DOMRect; slot?: Slot }[] = [];
    for (const each of this.marked) {
      const [line] = linesOf(each.anchor);
      if (!line) continue;
      const last = groups.at(-1);
      const collides = last && Math.abs(line.top - last.line.top) < MARK_HEIGHT;
      if (collides) last.group.push(each);
      else groups.push({ group: [each], line, slot: slotFor(each.anchor, line, cover) });
    }
    const origin = this.layer.getBoundingClientRect();
    const zoom = this.layer.currentCSSZoom;

    const spare = new Set(this.marks);
    this.marks = [];
    for (const { group, slot } of groups) {
      const mark = this.markFor(group, spare);
      this.marks.push(Object.assign(mark, { group, slot }));
      const { style, dataset } = mark.button;
      dataset.shape = slot?.shape ?? "away";
      style.colorScheme = group[0].anchor.isOnDark ? "dark" : "light";
      if (!slot) continue;
      dataset.side = slot.side;
      // From here on the box is in the page's coordinates, which scrolling leaves alone.
      slot.box.x -= origin.left;
      slot.box.y -= origin.top;
      style.left = `${slot.box.x / zoom}px`;
      style.top = `${slot.box.y / zoom}px`;
      style.width = `${slot.box.width / zoom}px`;
    }
    for (const { button } of spare) button.remove();
    // Moving a button in the DOM drops its focus, so insert only the new ones.
    let next: HTMLElement | null = null;
    for (const { button } of this.marks.toReversed()) {
      if (button.parentNode !== this.layer) this.layer.insertBefore(button, next);
      next = button;
    }
  }

  /** Takes the group's old mark out of `spare`, so that its button keeps the focus, or else creates one. */
  private markFor(group: Mark<Marked>["group"], spare: Set<Mark<Marked>>): Mark<Marked> {
    const isHeir = (mark: Mark<Marked>) =>
      mark.group.some((old) => group.some((each) => this.look.isSame(old, each)));
    const mark = [...spare].find(isHeir);
    if (!mark) return this.create(group);
    spare.delete(mark);
    const isAsBefore =
      group.length === mark.group.length && group.every((each, at) => each === mark.group[at]);
    if (!isAsBefore) this.look.dress(mark.button, group);
    return mark;
  }

  private create(group: Mark<Marked>["group"]): Mark<Marked> {
    const button = element("button", "mark");
    const mark: Mark<Marked> = { button, group };
    this.look.dress(button, group);
    onTrusted(button, "click", ({ detail }) => this.listener.press(mark, detail === 0));
    onTrusted(button, "pointerenter", () => this.listener.hover(mark));
    onTrusted(button, "pointerleave", () => this.listener.hover());
    onTrusted(button, "focus", () => mark.slot ?? this.listener.reach(mark));
    onTrusted(button, "keydown", (event) => {
      const to = { ArrowDown: button.nextSibling, ArrowUp: button.previousSibling }[event.key];
      if (!(to instanceof HTMLElement)) return;
      event.preventDefault();
      to.focus();
    });
    return mark;
  }
}
