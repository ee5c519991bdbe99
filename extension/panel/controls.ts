/** The settings form. It only saves: the background sees the change and summarises again. */
import { byId } from "../common/dom";
import { saveSettings } from "../common/settings";
import type { SalienceMethod } from "../wire/salience";
import type { SummaryMethod, Unit } from "../wire/summary";
import type { Model } from "./model";

/** Where the slider rests until the host has said which kappa it chose. */
const MIDDLE_KAPPA = 0.5;

const ratio = byId<HTMLInputElement>("ratio");
const kappa = byId<HTMLInputElement>("kappa");
const kappaAuto = byId<HTMLInputElement>("kappa-auto");
const unit = byId<HTMLSelectElement>("unit");
const summaryMethod = byId<HTMLSelectElement>("summary-method");
const salienceMethod = byId<HTMLSelectElement>("salience-method");

/** Slider positions on their way to storage. Until they are back, an older one must not move the thumb. */
const unsaved = new Map<HTMLInputElement, number>();

function label(slider: HTMLInputElement): void {
  slider.ariaValueText = `${Math.round(slider.valueAsNumber * 100)}%`;
  byId(`${slider.id}-value`).textContent = slider.ariaValueText;
}

function showSlider(slider: HTMLInputElement, value: number): void {
  if (unsaved.get(slider) === value) unsaved.delete(slider);
  if (!unsaved.has(slider)) slider.valueAsNumber = value;
  label(slider);
}

function bindSlider(slider: HTMLInputElement, name: "ratio" | "kappa"): void {
  slider.oninput = () => {
    unsaved.set(slider, slider.valueAsNumber);
    label(slider);
    return saveSettings({ [name]: slider.valueAsNumber });
  };
}

export function bindControls(): void {
  bindSlider(ratio, "ratio");
  bindSlider(kappa, "kappa");
  kappaAuto.onchange = () => {
    unsaved.delete(kappa);
    return saveSettings({ kappa: kappaAuto.checked ? null : kappa.valueAsNumber });
  };
  unit.onchange = () => saveSettings({ unit: unit.value as Unit });
  summaryMethod.onchange = () => saveSettings({ summaryMethod: summaryMethod.value as SummaryMethod });
  salienceMethod.onchange = () => saveSettings({ salienceMethod: salienceMethod.value as SalienceMethod });
}

export function showControls({ settings, summary }: Model): void {
  byId("controls").hidden = !settings.enabled;
  showSlider(ratio, settings.ratio);
  showSlider(kappa, settings.kappa ?? (summary.status === "ready" ? summary.summary.kappa : MIDDLE_KAPPA));
  kappaAuto.checked = settings.kappa === null;
  unit.value = settings.unit;
  summaryMethod.value = settings.summaryMethod;
  salienceMethod.value = settings.salienceMethod;
}
