/** The welcome page: consent, and the first steps. */
import { byId, withCommands } from "../../ui/dom";
import { watchHost } from "../../ui/host-watch";
import type { HostHealth } from "../../messages/view";
import { loadSettings, onSettingsChange, saveSettings, type Settings } from "../../settings/settings";

type HostState = "checking" | "good" | "warning" | "danger";

const LOOKING = "Looking for the program that does Dwellmark's thinking on this computer…";
const NO_VECTORS =
  "The host program is running, without word vectors: it will know the words you read, but not related " +
  "ones. `dwellmark install` fetches them.";

function showHost(state: HostState, message: string): void {
  const status = byId("host-status");
  status.className = `notice ${state}`;
  status.dataset.state = state;
  status.replaceChildren(...withCommands(message));
  if (state !== "checking") byId("check-again").hidden = state !== "danger";
  byId<HTMLButtonElement>("use-camera").disabled = state === "danger";
}

function showHealth({ ready, fault, profileFault }: HostHealth): void {
  // The steps are hidden while Dwellmark is off. This is what they open with once it is turned on.
  if (fault?.code === "off") return showHost("checking", LOOKING);
  if (!ready) return showHost("danger", fault?.message ?? "");
  const advice = profileFault ?? (ready.vectors ? undefined : NO_VECTORS);
  showHost(advice ? "warning" : "good", advice ?? "The host program is running on this computer.");
}

async function showPinned(): Promise<void> {
  const { isOnToolbar } = await chrome.action.getUserSettings();
  byId("pinned").hidden = !isOnToolbar;
  byId("pin-how").hidden = byId("pin-picture").hidden = isOnToolbar;
}

function show({ enabled, paused, camera }: Settings): void {
  const wasEnabled = !byId("steps").hidden;
  const hadFocus = document.activeElement?.closest(".consent");
  for (const id of ["turn-on", "while-off"]) byId(id).hidden = enabled;
  for (const id of ["turn-off", "while-on", "steps"]) byId(id).hidden = !enabled;
  byId("use-camera").textContent = camera ? "Calibrate the camera" : "Set up the camera";
  byId("on-state").textContent = paused ? "Dwellmark is paused." : "Dwellmark is on.";
  byId("on-detail").textContent = paused
    ? "Nothing is recorded until you resume."
    : "The side panel says whether a page is recorded.";
  if (document.activeElement === byId("resume") && !paused) byId("while-on").focus();
  byId("resume").hidden = !(enabled && paused);
  byId("stop-camera").hidden = !camera;
  if (enabled === wasEnabled) return;
  // The button that was pressed has just been hidden.
  if (hadFocus) byId(enabled ? "while-on" : "turn-on").focus();
  if (hadFocus && enabled) byId("while-on").scrollIntoView({ behavior: "smooth" });
}

const checkAgain = watchHost(showHealth);
// A pause from before Dwellmark was turned off must not outlast "Turn on".
byId("turn-on").onclick = () => saveSettings({ enabled: true, paused: false });
byId("resume").onclick = () => saveSettings({ paused: false });
byId("turn-off").onclick = () => saveSettings({ enabled: false });
byId("check-again").onclick = () => {
  showHost("checking", LOOKING);
  void checkAgain();
};
byId("stop-camera").onclick = () => saveSettings({ camera: false });
byId("use-camera").onclick = () => chrome.tabs.create({ url: "calibration.html" });

// Pinning happens in a menu of the browser's, after which the page gets its focus back.
window.onfocus = showPinned;
onSettingsChange(show);
void loadSettings().then(show);
void showPinned();
