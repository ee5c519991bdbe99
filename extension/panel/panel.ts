/** The side panel. One model flows into parts that each own a region of panel.html. */
import { byId, showMessage } from "../common/dom";
import { adviceFor } from "../common/host-advice";
import { bindControls, showControls } from "./controls";
import { type Model, watchModel } from "./model";
import { showRecording } from "./recording";
import { showSituation } from "./situation";
import { showSummary } from "./summary-list";

function show(model: Model): void {
  showMessage(byId("host-advice"), model.host.ready && adviceFor(model.host.ready));
  showSituation(model);
  showSummary(model);
  showControls(model);
  showRecording(model);
}

const lifetime = new AbortController();
window.addEventListener("pagehide", () => lifetime.abort(), { once: true });
bindControls();
watchModel(show, lifetime.signal);
