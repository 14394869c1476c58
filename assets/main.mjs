// Starts each panel's script once Dash has drawn the layout.

// First, since other modules read storage as they load.
import "./core/storage.mjs";

import * as background from "./core/background.mjs";
import { byId } from "./core/dom.mjs";
import * as edits from "./core/edits.mjs";
import * as live from "./core/live.mjs";
import * as messages from "./core/messages.mjs";
import * as room from "./core/room.mjs";
import * as tabs from "./core/tabs.mjs";
import { applyTheme } from "./core/theme.mjs";
import * as aims from "./panels/aims.mjs";
import * as applyTab from "./panels/apply_tab.mjs";
import * as cards from "./panels/cards.mjs";
import * as compare from "./panels/compare.mjs";
import * as customer from "./panels/customer.mjs";
import * as dataTab from "./panels/data_tab.mjs";
import * as delivering from "./panels/delivering.mjs";
import * as downloads from "./panels/downloads.mjs";
import * as exporting from "./panels/export.mjs";
import * as finder from "./panels/finder.mjs";
import * as firmness from "./panels/firmness.mjs";
import * as following from "./panels/following.mjs";
import * as handout from "./panels/handout.mjs";
import * as header from "./panels/header.mjs";
import * as headline from "./panels/headline.mjs";
import * as leading from "./panels/leading.mjs";
import * as lesson from "./panels/lesson.mjs";
import * as menu from "./panels/menu.mjs";
import * as movers from "./panels/movers.mjs";
import * as names from "./panels/names.mjs";
import * as notes from "./panels/notes.mjs";
import * as opinions from "./panels/opinions.mjs";
import * as ownLesson from "./panels/own_lesson.mjs";
import * as picture from "./panels/picture.mjs";
import * as segments from "./panels/segments.mjs";
import * as settings from "./panels/settings.mjs";
import * as stage from "./panels/stage.mjs";
import * as strips from "./panels/strips.mjs";
import * as transactions from "./panels/transactions.mjs";
import * as upload from "./panels/upload.mjs";
import * as voting from "./panels/voting.mjs";
import * as weights from "./panels/weights.mjs";
// These two register components that Dash draws.
import "./panels/chart.mjs";
import "./plot/thumbnail.mjs";

const PANELS = [
  messages,
  downloads,
  edits,
  header,
  menu,
  upload,
  settings,
  aims,
  weights,
  headline,
  stage,
  segments,
  notes,
  movers,
  customer,
  picture,
  exporting,
  delivering,
  dataTab,
  lesson,
  ownLesson,
  leading,
  following,
  voting,
  handout,
  strips,
  cards,
  compare,
  finder,
  names,
  firmness,
  applyTab,
  transactions,
  opinions,
  background,
  room,
  tabs,
];

applyTheme();
(function startWhenDrawn() {
  if (!byId("page")) return void setTimeout(startWhenDrawn, 10);
  for (const panel of PANELS) panel.start();
  live.start();
})();
