// Starts each panel's script once Dash has drawn the layout.
import * as applyTab from "./modules/apply_tab.mjs";
import * as background from "./modules/background.mjs";
import * as cards from "./modules/cards.mjs";
import "./modules/chart.mjs";
import * as customer from "./modules/customer.mjs";
import * as dataTab from "./modules/data_tab.mjs";
import { byId } from "./modules/dom.mjs";
import * as downloads from "./modules/downloads.mjs";
import * as edits from "./modules/edits.mjs";
import * as exporting from "./modules/export.mjs";
import * as firmness from "./modules/firmness.mjs";
import * as header from "./modules/header.mjs";
import * as headline from "./modules/headline.mjs";
import * as lesson from "./modules/lesson.mjs";
import * as live from "./modules/live.mjs";
import * as messages from "./modules/messages.mjs";
import * as movers from "./modules/movers.mjs";
import * as names from "./modules/names.mjs";
import * as notes from "./modules/notes.mjs";
import * as picture from "./modules/picture.mjs";
import * as segments from "./modules/segments.mjs";
import * as settings from "./modules/settings.mjs";
import * as signatures from "./modules/signatures.mjs";
import * as stage from "./modules/stage.mjs";
import * as strips from "./modules/strips.mjs";
import * as tabs from "./modules/tabs.mjs";
import { applyTheme } from "./modules/theme.mjs";
import "./modules/thumbnail.mjs";
import * as upload from "./modules/upload.mjs";
import * as weights from "./modules/weights.mjs";

const PANELS = [
  messages, downloads, edits, header, upload, settings, weights, headline,
  stage, segments, notes, movers, customer, picture, exporting, dataTab, lesson,
  strips, cards, names, firmness, applyTab, signatures, background, tabs,
];

applyTheme();
(function startWhenDrawn() {
  if (!byId("page")) return void setTimeout(startWhenDrawn, 10);
  for (const panel of PANELS) panel.start();
  live.start();
})();
