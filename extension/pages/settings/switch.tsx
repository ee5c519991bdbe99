import type { ComponentChildren } from "preact";

import type { Settings } from "../../settings/settings";
import { changeSettings, settings } from "../../ui/state/settings";

interface Props {
  name: { [Name in keyof Settings]: Settings[Name] extends boolean ? Name : never }[keyof Settings];
  id?: string;
  /** The id of the text that explains it. */
  hint?: string;
  children: ComponentChildren;
}

/** A checkbox for one setting. */
export function Switch({ name, id = name, hint, children }: Props) {
  return (
    <label>
      <input
        id={id}
        type="checkbox"
        aria-describedby={hint}
        checked={settings.value[name]}
        onChange={({ currentTarget }) => void changeSettings({ [name]: currentTarget.checked })}
      />{" "}
      {children}
    </label>
  );
}
