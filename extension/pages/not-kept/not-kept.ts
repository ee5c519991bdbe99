/** A small window that says why Keep did nothing. The address's fragment names the reason. */
import { byId } from "../../ui/dom";

byId(location.hash.slice(1)).hidden = false;
byId("close").addEventListener("click", () => close());
byId("close").focus();
addEventListener("keydown", ({ key }) => key === "Escape" && close());
