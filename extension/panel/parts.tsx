/** Small controls that the panel's views share. */
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

import type { Props } from "./model";

interface FieldProps<Value> {
  id: string;
  value: Value;
  set: (value: Value) => void;
  children: ComponentChildren;
}

export function Check({ id, value, set, children, disabled }: FieldProps<boolean> & { disabled?: boolean }) {
  return (
    <label class="check">
      <input
        id={id}
        type="checkbox"
        checked={value}
        disabled={disabled}
        onChange={(event) => set(event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}

/** `options` gives each value's label. */
export function Choice<Value extends string>(props: FieldProps<Value> & { options: Record<Value, string> }) {
  const { id, value, set, children, options } = props;
  return (
    <div class="field">
      <label for={id}>{children}</label>
      <select id={id} value={value} onChange={(event) => set(event.currentTarget.value as Value)}>
        {Object.entries<string>(options).map(([option, label]) => (
          <option key={option} value={option}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}

interface SliderProps extends Props {
  setting: "ratio" | "kappa";
  label: string;
  value: number;
  range: { min: number; max: number; step: number };
}

/** A slider that previews its setting while it is dragged, and saves it on release. */
export function Slider({ model, setting, label, value: exact, range }: SliderProps) {
  // Snap to a step within the range, so that the number matches the thumb.
  const value = Math.min(range.max, Math.max(range.min, Math.round(exact / range.step) * range.step));
  const text = `${Math.round(value * 100)}%`;
  const isMoved = useRef(false);
  const move = (to: number) => {
    isMoved.current = true;
    model.preview({ [setting]: to });
    model.act({ type: "preview", options: { [setting]: to } });
  };
  const release = () => {
    if (isMoved.current) model.save({});
    isMoved.current = false;
  };
  return (
    <div class="field">
      <label for={setting}>{label}</label>
      <input
        id={setting}
        type="range"
        {...range}
        value={value}
        aria-valuetext={text}
        onInput={(event) => move(event.currentTarget.valueAsNumber)}
        onChange={release}
        onPointerUp={release} // a drag that ends where it began fires no change
      />
      <span id={`${setting}-value`} class="value" aria-hidden="true">
        {text}
      </span>
    </div>
  );
}
