#!/bin/sh
# Starts $CHROMIUM without the pages that it prepares in case somebody uses its address bar or menus.
# Chromium heeds only the last --disable-features, so these are added to Playwright's own.
unused=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI
unused=$unused,SpareRendererForSitePerProcess
for argument; do
  shift
  case $argument in --disable-features=*) argument=$argument,$unused ;; esac
  set -- "$@" "$argument"
done
exec "$CHROMIUM" "$@"
