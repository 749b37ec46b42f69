// The client's side of the prompt protocol, over whatever connection the page was handed.

/** @import { Action, Connection, Message, PastDeal, Seating, Value } from "./types.js" */
import { app, keep, refuse, tell, update } from "./store.js";
import { applied, readView } from "./view.js";

const HOLD_SECONDS = 7;
const KEPT_LINES = 2000;
export const FROZEN = "The table is waiting for a player, so no move was made";

/** @type {Connection} */
export let connection;
/** @type {string | null} */
let seat = null;
/** A latecomer's first. The result of an earlier deal must not keep it from its cards. */
let firstDeal = 0;
let caughtUp = false;
/** @type {string[]} */
let transcript = [];
/** @type {(() => void)[]} */
let waitingMoves = [];
/** @type {number | null} */
let answered = null;
let holdTimer = 0;
/** For the last directive, until someone is heard. @type {(() => unknown) | undefined} */
let onRefusal;

/** @param {Connection} given */
export function connect(given) {
  connection = given;
  connection.open({
    opened() {
      [caughtUp, transcript, answered] = [false, [], null];
      update({ connected: true });
    },
    received,
    closed() {
      waitingMoves = [];
      update({ connected: false, prompt: null, lostTime: app.connected ? performance.now() : app.lostTime });
    },
  });
}

/** @param {Message} message */
function received(message) {
  // The first seat to be addressed is ours: the peer serves no other.
  seat ??= message.forPlayer ?? null;
  if (message.forPlayer && message.forPlayer !== seat) return;
  switch (message.kind) {
    case "state": {
      const view = readView(message.state.gameView, seat);
      if (view.deal !== app.view?.deal || holdsUp(view.seating)) waitingMoves = [];
      if (view.me && app.view && !app.view.me) {
        firstDeal = view.deal;
        if (!app.replay) update({ held: null });
      }
      return update({ view, viewTime: performance.now(), dealBegun: Math.max(app.dealBegun, view.deal) });
    }
    case "prompt": {
      const { prompt } = message;
      // A prompt that is sent again with new actions may cross our answer to it.
      if (prompt.promptId === answered) return;
      if (prompt.promptId !== app.kept.promptId) keep({ promptId: prompt.promptId, draft: {} });
      update({ prompt, promptTime: performance.now() });
      return sendWaitingMove();
    }
    case "error":
      if (message.error.promptId !== null) [waitingMoves, answered] = [[], null];
      else onRefusal?.();
      if (message.error.code !== "stalePrompt") return refuse(message.error.message);
      update({ prompt: null });
      return refuse("That came too late: the table had moved on");
    case "fatal":
      return update({ error: message.message, prompt: null });
    case "mentalcards.promptClosed":
      return update({ prompt: app.prompt?.promptId === message.promptId ? null : app.prompt });
    case "mentalcards.dealEnded":
      update({ lastDeal: { ...message, view: readView(message.state.gameView, seat) } });
      if (message.number < firstDeal) return;
      if (caughtUp && !app.held && !app.view?.seating?.catchingUp) hold(HOLD_SECONDS);
      return;
    case "mentalcards.caughtUp":
      caughtUp = true;
      return update({ lines: message.lines, history: message.deals ?? [], resume: message.resume, link: message.link });
    case "mentalcards.history":
      return update({ history: [...app.history, message.deal] });
    case "mentalcards.line":
      if (message.line.who) onRefusal = undefined;
      if (message.line.alert) tell(message.line.text);
      return update({ lines: [...app.lines.slice(-KEPT_LINES), message.line] });
    case "mentalcards.transcript":
      return void transcript.push(message.text);
    case "mentalcards.result": {
      const whole = transcript.length ? new Blob(transcript) : null;
      return update({ result: message, transcript: whole, prompt: null, held: null, replay: null, dialog: null });
    }
  }
}

/** Keeps the last deal on the felt. @param {number} seconds */
export function hold(seconds) {
  clearTimeout(holdTimer);
  holdTimer = setTimeout(release, seconds * 1000);
  update({ held: app.lastDeal, replay: null });
}

export function release() {
  if (app.held && !app.replay && app.held !== app.lastDeal && !app.prompt) hold(HOLD_SECONDS);
  else update({ held: null, replay: null, promptTime: performance.now() });
}

/** Puts one step of an earlier deal on the felt. @type {(deal: PastDeal, step: number) => void} */
export function replay(deal, step) {
  clearTimeout(holdTimer);
  const changes = deal.steps.slice(0, step + 1).flatMap((each) => each.changes);
  update({ held: { ...deal, view: readView({ mentalcards: applied(changes) }, seat) }, replay: { deal, step } });
}

/** Until the awaited players' default moves are made, or null if no clock runs. */
export function secondsLeft() {
  if (isFrozen() || app.result || typeof app.view?.secondsLeft !== "number") return null;
  return Math.max(0, app.view.secondsLeft - (performance.now() - app.viewTime) / 1000);
}

/** Answers the open prompt. @param {{ type: string, [member: string]: unknown }} output */
export function respond(output) {
  if (!app.prompt) return;
  const { promptId, input } = app.prompt;
  if (send({ kind: "response", fromPlayer: seat, promptId, action: { type: input.type, output } })) {
    answered = promptId;
    update({ prompt: null });
  }
}

/**
 * The open prompt's action of this ID, if it advertises one. No move is made on the felt of a finished deal, or a frozen one.
 * @type {(id: string) => Action | undefined}
 */
export const offered = (id) =>
  app.held || isFrozen() ? undefined : app.prompt?.input.actions?.find((action) => action.id === id);

/** Makes a move. If the rules refuse it, their reason is shown. @type {(id: string, ...values: Value[]) => void} */
export function act(id, ...values) {
  if (offered(id)) respond({ type: "act", actionId: id, ...(values.length ? { mentalcards: { values } } : {}) });
  else if (isFrozen()) refuse(FROZEN);
  else if (app.prompt) refuse("That move is not on offer now");
}

/**
 * Where anyone may act at any time, a move waits for the next prompt. `values` is called when it is sent.
 * @type {(id: string, values?: () => Value[]) => void}
 */
export function actSoon(id, values = () => []) {
  if (app.held || app.result) return;
  if (isFrozen()) return refuse(FROZEN);
  waitingMoves.push(() => act(id, ...values()));
  sendWaitingMove();
}

function sendWaitingMove() {
  while (waitingMoves.length && app.prompt?.input.mentalcards?.awaited === false) waitingMoves.shift()?.();
}

/** @type {(directive: { type: string, [member: string]: unknown }, ifRefused?: () => unknown) => boolean} */
export function direct(directive, ifRefused) {
  onRefusal = ifRefused;
  return send({ kind: "directive", fromPlayer: seat, directive });
}

/** Whether the table waits for this seat. */
export const isAwaited = () =>
  !!app.prompt && app.prompt.input.type !== "gameOver" && app.prompt.input.mentalcards?.awaited !== false;

/** @type {(seating?: Seating) => boolean} */
export const holdsUp = (seating) => !!(seating?.away?.length || seating?.stalled || seating?.cutOff);

/** Whether nothing can happen at the table for now. A move that the table awaits from this seat may still be made. */
export const isFrozen = () => !app.result && (!app.connected || (holdsUp(app.view?.seating) && !isAwaited()));

/** @param {object} message */
function send(message) {
  const sent = connection.send(message);
  if (sent) update({ error: "" });
  else refuse("This page is not connected to your peer");
  return sent;
}
