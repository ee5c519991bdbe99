/** The window in which a note is written. Firefox's sidebar cannot be given the keyboard from a page's button. */
const SIZE = { width: 440, height: 380 };

/** Resolves when the window is closed. */
export async function writeNote(tab: number, uuid: string): Promise<void> {
  const url = `note.html?${new URLSearchParams({ tab: String(tab), uuid })}`;
  const opened = await chrome.windows.create({ type: "popup", url, ...SIZE });
  return new Promise((resolve) => {
    const onRemoved = (id: number) => {
      if (id !== opened?.id) return;
      chrome.windows.onRemoved.removeListener(onRemoved);
      resolve();
    };
    chrome.windows.onRemoved.addListener(onRemoved);
  });
}
