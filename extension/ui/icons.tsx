/** Line icons, and buttons that show one. Their styles are in icons.css. */
import type { ComponentProps } from "preact";

const ICONS = {
  bookmark: "M7 4h10v16l-5-4-5 4z",
  camera: "M3 7h12v10H3zM15 11l6-3v8l-6-3",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  down: "M7 10l5 5 5-5",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  left: "M14 7l-5 5 5 5",
  library: "M4 4h4v16H4zM8 7h4v13H8zM14 7.5l3.5-1 3.5 12.5-3.5 1z",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M6 12h12",
  outline: "M4 6h16M8 12h12M8 18h12",
  plus: "M6 12h12M12 6v12",
  right: "M10 7l5 5-5 5",
  thumb: "M8 11v9H4v-9zl4-7c1.7 0 2.5 1.2 2.2 2.7L13.7 10H18a2 2 0 0 1 2 2.4l-1.2 6a2 2 0 0 1-2 1.6H8",
  up: "M7 14l5-5 5 5",
};

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg class={`${name}-icon`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

type IconButtonProps = { icon: keyof typeof ICONS; label: string; kind?: string } & ComponentProps<"button">;

export function IconButton({ icon, label, kind = "", ...rest }: IconButtonProps) {
  return (
    <button class={`icon ${kind}`} aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
