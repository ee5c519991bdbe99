/** The settings page: whether and where Dwellmark records, and what it keeps. */
import { byId } from "../../ui/dom";
import { loadSettings, onSettingsChange, saveSettings, type Settings } from "../../settings/settings";
import { onReturn, watchHost } from "../../ui/host-watch";
import { follow } from "../../messages/send";
import type { HostHealth } from "../../messages/view";
import { bindHistory, loadHistory } from "./history";
import { loadLibrary, showLibrary } from "./library";
import { bindSites, showSites } from "./sites";

const showKept = byId<HTMLInputElement>("show-kept");
const unit = byId<HTMLSelectElement>("unit");
const method = byId<HTMLSelectElement>("summary-method");

let health: HostHealth = {};

function stateOf({ enabled, paused }: Settings): string {
  if (!enabled) return "Dwellmark is off. It records and summarises nothing.";
  if (paused) return "Dwellmark is paused. Nothing is recorded, and the camera is off.";
  if (health.fault && health.fault.code !== "off") {
    return "Dwellmark is on, but records nothing until it reaches its host program.";
  }
  if (health.profileFault) return "Dwellmark is on, but cannot save what you read.";
  return "Dwellmark is learning from the articles you read.";
}

function showRecording(settings: Settings): void {
  const { enabled, paused } = settings;
  if (byId("state").textContent !== stateOf(settings)) byId("state").textContent = stateOf(settings);
  byId("pause").textContent = paused ? "Resume" : "Pause";
  byId("pause").onclick = () => saveSettings({ paused: !paused });
  const hadFocus = document.activeElement === byId("turn-off");
  byId("pause").hidden = byId("turn-off").hidden = !enabled;
  byId("turn-on").hidden = enabled;
  if (hadFocus && !enabled) byId("turn-on").focus();
}

function show(settings: Settings): void {
  showRecording(settings);
  showSites(settings);
  showKept.checked = settings.showKept;
  unit.value = settings.unit;
  method.value = settings.summaryMethod;
}

function loadFromHost(): void {
  loadHistory(health);
  loadLibrary(health);
}

byId("turn-off").onclick = () => saveSettings({ enabled: false });
showKept.onchange = () => saveSettings({ showKept: showKept.checked });
unit.onchange = () => saveSettings({ unit: unit.value as Settings["unit"] });
method.onchange = () => saveSettings({ summaryMethod: method.value as Settings["summaryMethod"] });
showLibrary();
bindSites();
bindHistory();
watchHost((latest) => {
  health = latest;
  void loadSettings().then(showRecording);
  loadFromHost();
});
follow("host-messages", ({ type }) => type === "profile_changed" && loadFromHost());
onReturn(() => health.ready && loadFromHost());
onSettingsChange(show);
void loadSettings().then(show);
