/** The user's settings, as a signal. A page that imports this starts once they are loaded. */
import { computed, signal } from "@preact/signals";

import { loadSettings, onSettingsChange, saveSettings, type Settings } from "../../settings/settings";

const stored = signal(await loadSettings());
const unsaved = signal<Partial<Settings>>({});
onSettingsChange((latest) => (stored.value = latest));

export const settings = computed<Settings>(() => ({ ...stored.value, ...unsaved.value }));

/** Applies changes in this page at once. The next `changeSettings` stores them. */
export function previewSettings(changes: Partial<Settings>): void {
  unsaved.value = { ...unsaved.peek(), ...changes };
}

/** Saves changes, and applies them optimistically so that a control does not jump back meanwhile. */
export async function changeSettings(changes: Partial<Settings>): Promise<void> {
  previewSettings(changes);
  const saving = unsaved.peek();
  try {
    await saveSettings(saving);
    stored.value = await loadSettings();
  } finally {
    if (unsaved.peek() === saving) unsaved.value = {};
  }
}
