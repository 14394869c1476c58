// Makes a lesson's choices the room's vote, and writes the line beside them.
import { byId, element, set, write } from "../core/dom.mjs";
import { live, onAnswer } from "../core/live.mjs";
import { showMessage } from "../core/messages.mjs";
import { isUnsent, refresh, respond, room } from "../core/room.mjs";
import { ask } from "../core/server.mjs";
import { onPick, showPick, showTally } from "./choices.mjs";
import { isFollowing, onFollowing, wanderOff } from "./following.mjs";
import { saveHandout } from "./handout.mjs";

// The room's vote, if it is on the question that this page shows.
/** @param {Lesson} lesson */
function voteOn({ name, step }) {
  const vote = room.news?.questions.vote;
  return vote?.public.name === name && vote.public.step === step ? vote : null;
}

/** @param {RoomQuestion} vote */
function forPresenter({ answered, isOpen }, revealed) {
  const everyone = Math.max(answered, room.news.joined);
  if (!everyone) return "";
  if (isOpen) return `${answered} of ${everyone} ${answered === 1 ? "has" : "have"} answered`;
  return revealed ? `${answered} answered` : "Voting has closed";
}

/** @param {RoomQuestion} vote */
function forParticipant({ own, isOpen }, revealed) {
  if (!isOpen) return revealed ? "" : "Voting has closed";
  if (own === null) return "Your vote is anonymous";
  return isUnsent("vote") ? "Sending…" : "Counted. You can still change it";
}

function draw() {
  const lesson = live.answer?.lesson;
  if (!lesson) return;
  const [vote, isPresenter] = [voteOn(lesson), Boolean(room.news?.isPresenter)];
  if (vote && !isPresenter) showPick(lesson, vote.own);
  showTally(vote?.result?.counts ?? null);
  const words = vote ? (isPresenter ? forPresenter : forParticipant)(vote, lesson.revealed) : "";
  write(byId("vote-status"), words);
  const shown = {
    "vote-status": words,
    "vote-again": isPresenter && vote && !vote.isOpen && !lesson.revealed,
    "show-code": isPresenter,
    "own-pace": isFollowing(),
    "lesson-handout": lesson.onward.lesson || lesson.onward.file,
  };
  for (const [id, isShown] of Object.entries(shown)) set(byId(id), "hidden", !isShown);
}

/** @param {Lesson} lesson */
function cast(lesson, choice) {
  if (room.news?.isPresenter) return;
  if (voteOn(lesson)?.isOpen) respond("vote", choice);
  else draw();
}

const voteAgain = () =>
  ask("channel/vote-again", {}).then(refresh, (error) => showMessage(error.message));

function link(id, text, title, onclick) {
  return Object.assign(element("button", "link", text), { id, title, onclick, hidden: true });
}

export function start() {
  const showCode = () => byId("invitation").showModal();
  byId("lesson-votes").append(
    Object.assign(element("span"), { id: "vote-status", role: "status" }),
    link("vote-again", "Vote again", "Drop these votes and ask again", voteAgain),
    link("show-code", "Show the code", "The QR code to join by", showCode),
    link("own-pace", "Stop following", "Go through the lesson at your own pace", wanderOff),
    link("lesson-handout", "Handout", "The steps shown, to print", saveHandout),
  );
  onAnswer(draw);
  onFollowing(draw);
  onPick(cast);
}
