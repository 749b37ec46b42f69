// Draws the page from `app`. A game that has no module of its own is drawn by `generic`.

import { closeDialog, invitation, problem, sidePanel, topBar, transcriptLink } from "./chrome.js";
import { connect, release } from "./client.js";
import { capital, h, patch } from "./dom.js";
import { oval, plate } from "./felt.js";
import { button, handPick, playsAtOnce, promptControls } from "./forms.js";
import * as amazons from "./games/amazons.js";
import * as barsoom from "./games/barsoom.js";
import * as freeTable from "./games/free.js";
import * as generic from "./games/generic.js";
import * as hearts from "./games/hearts.js";
import * as poker from "./games/poker.js";
import { app, setDraft, start, update } from "./store.js";
import { playerOf, readView } from "./view.js";

/** By the `kind` of their scene. Each has `felt(table)`, and may have `controls(table)`. */
const GAMES = new Map(Object.entries({ amazons, barsoom, hearts, poker, table: freeTable }));
const ENDINGS = { complete: "Game over", cheating: "Cheating detected", paused: "Paused", left: "You have left" };
const HURRY_SECONDS = 30;
const dialog = document.getElementById("dialog");
let focusedFor = null;

function draw() {
  const live = app.view ?? readView();
  const ended = app.held ?? (app.result && app.lastDeal?.number === live.deal ? app.lastDeal : null);
  const table = { view: ended?.view ?? live, ended };
  const controls = h(
    "section.controls",
    { tabindex: -1, "aria-label": "Your moves", class: isAwaited() && "your-turn" },
    bar(table),
    problem(),
  );
  const stage = h("div.stage", {}, live.deal === 0 && live.game && !ended ? lobby(table) : byGame("felt", table));
  patch(document.getElementById("app"), [topBar(table), h("main", {}, stage, controls), sidePanel(live)]);
  patch(dialog, app.dialog ? [app.dialog()] : []);
  if (dialog.open !== !!app.dialog) dialog[app.dialog ? "showModal" : "close"]();
  document.title = `${isAwaited() ? "● Your turn · " : ""}mentalcards`;
  // The button that was pressed has gone, and focus with it. From here the next moves are one Tab away.
  const asking = app.held ?? app.result ?? app.prompt;
  if (asking && asking !== focusedFor && document.activeElement === document.body) {
    (document.querySelector(".seat.mine button") ?? document.querySelector(".controls")).focus({ preventScroll: true });
  }
  focusedFor = asking;
}

function byGame(part, table) {
  try {
    const drawn = GAMES.get(table.view.scene.kind)?.[part]?.(table);
    if (drawn) return drawn;
  } catch (error) {
    console.error("This scene is not what its kind promises, so it is drawn plainly:", error);
  }
  return generic[part](table);
}

function lobby(table) {
  const { view } = table;
  const seatOf = (player) => ({ children: plate(table, player, "seated") });
  return oval(
    table,
    "lobby",
    seatOf,
    h("h2", {}, capital(view.activity)),
    view.invite && !app.result && invitation(view.invite),
  );
}

const isAwaited = () =>
  app.prompt && app.prompt.input.type !== "gameOver" && app.prompt.input.mentalcards?.awaited !== false;

function bar(table) {
  const status = (...words) => h("p.status", {}, h("span", { role: "status" }, words), clock());
  const row = (...children) => h("div.actions", {}, children);
  if (app.result) return result(table);
  if (!app.connected) return status("Connecting to your peer. Is it still running?");
  if (app.held) return [status(dealResult(table)), row(button("Continue", release, { class: "primary", hotkey: "n" }))];
  const input = app.prompt?.input;
  const title = input?.presentation?.title || (isAwaited() ? "Your turn" : "");
  if (input && (input.type !== "chooseAction" || input.mentalcards?.consent))
    return [status(title), row(promptControls(app.prompt))];
  return [status(title || waiting(table.view)), row(!playsAtOnce(handPick()) && byGame("controls", table))];
}

function waiting(view) {
  const names = view.waitingFor.filter((id) => id !== view.me).map((id) => playerOf(view, id)?.name ?? "a new player");
  const activity = view.activity !== "playing" && view.activity;
  const awaited = names.length > 0 && view.deal > 0 && `waiting for ${names.join(", ")}`;
  return capital(
    [!view.me && app.view && "you are watching", activity, awaited].filter(Boolean).join(" · ") || "playing",
  );
}

function clock() {
  if (!app.connected || app.view?.secondsLeft == null) return null;
  const left = Math.max(0, Math.round(app.view.secondsLeft - (performance.now() - app.viewTime) / 1000));
  const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return (
    left < 3600 &&
    h("span.clock", { class: left < HURRY_SECONDS && "hurry", title: "Until a default move is made" }, text)
  );
}

function dealResult({ view, ended }) {
  const winners = ended.winners.map((id) => playerOf(view, id)?.name).join(" and ");
  return `Deal ${ended.number}: ${ended.summary || (winners ? `won by ${winners}` : "no winner")}`;
}

function result(table) {
  const { status, text, savedAs } = app.result;
  const ranked = (app.view?.players ?? []).toSorted((a, b) => b.standing - a.standing);
  return h(
    "div.result",
    { role: "status", class: status },
    h("h2", {}, ENDINGS[status] ?? capital(status)),
    table.ended && h("p", {}, dealResult(table)),
    h("p", {}, ranked.map(({ name, standing }) => `${name}: ${standing}`).join(" · ")),
    h("small", {}, text),
    status === "paused" && h("p", {}, "Come back with ", h("code", {}, `mentalcards peer --resume ${savedAs} --web`)),
    h("div.actions", {}, transcriptLink("Download the transcript")),
  );
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || dialog.open) return;
  if (event.target.matches("input:not([type=range]), textarea, select")) {
    if (event.key === "Escape") document.querySelector(".controls").focus();
    return;
  }
  const pressed = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`);
  if (pressed) pressed.click();
  else if (event.key === "/") document.getElementById("chat").focus();
  else if (event.key === "Escape") setDraft({ path: [] });
  else return;
  event.preventDefault();
}

dialog.onclose = () => dialog.open || closeDialog();
document.addEventListener("keydown", onKey);
setInterval(() => app.result || update(), 1000);
start(draw);
connect();
