/** The host stores the choice to remember key points, but the welcome page asks for it before there is a host. */
import { loadSettings, saveSettings, type Settings } from "../settings/settings";
import type { Host } from "./host/host";

/** Sends the pending choice to the host, if that is running. It never starts the host. */
export async function handOverKeyPointsChoice(host: Host, { pendingKeyPoints }: Settings): Promise<void> {
  if (pendingKeyPoints === null || !host.health.ready) return;
  // If the host refuses, the choice is dropped, and the welcome page shows what the host really does.
  await host.ask({ type: "store_key_points", enabled: pendingKeyPoints }).catch(() => undefined);
  const isLatest = (await loadSettings()).pendingKeyPoints === pendingKeyPoints;
  if (host.health.ready && isLatest) await saveSettings({ pendingKeyPoints: null });
}
