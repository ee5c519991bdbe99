/** A line under the summary that opens into a list. One is open at a time, so the summary keeps its room. */
import type { ComponentChildren } from "preact";

import { pageOf } from "../../messages/tab";
import type { DrawerName } from "../../messages/view";
import { Icon } from "../../ui/icons";
import type { Stretch } from "../../wire/memory";
import type { Props } from "../model";
import { readable } from "../summary/wording";

type DrawerProps = Props & { name: DrawerName; title: string; count: number; children: ComponentChildren };

export function Drawer({ model: { wishes, act }, name, title, count, children }: DrawerProps) {
  const isOpen = wishes.drawer === name;
  const toggle = () => act({ type: "wish", wishes: { drawer: isOpen ? null : name } });
  return (
    <>
      <button id={name} class="recall-line" aria-expanded={isOpen} onClick={toggle}>
        <span>{title}</span> <span class="count">{count.toLocaleString("en")}</span>
        <Icon name={isOpen ? "down" : "up"} />
      </button>
      {isOpen && (
        <ol id={`${name}-list`} class="drawer" aria-label={title}>
          {children}
        </ol>
      )}
    </>
  );
}

type PlaceProps = Props & { revision: string; stretch: Stretch; label: string };

/** An excerpt of this page, as a button that scrolls to it. */
export function Place({ model, revision, stretch: { start, end, text }, label }: PlaceProps) {
  const page = pageOf(model.page, start);
  const reveal = () => model.act({ type: "reveal", revision, span: [start, end], mark: true });
  return (
    <button class="place" dir="auto" onClick={reveal}>
      <span class="clamped">
        <b dir="ltr">{page ? `${label}, p. ${page}` : label}</b> {readable(text)}
      </span>
    </button>
  );
}
