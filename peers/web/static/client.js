// The client's side of the prompt protocol, over the page's WebSocket.

import { app, keep, update } from "./store.js";
import { readView } from "./view.js";

const HOLD_SECONDS = 7;
const KEPT_LINES = 2000;

let socket;
let seat = null;
let caughtUp = false;
let transcript = [];
let waitingMoves = [];
let answered = null;
let holdTimer;

export function connect() {
  socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  [caughtUp, transcript, answered] = [false, [], null];
  socket.onopen = () => update({ connected: true });
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => {
    waitingMoves = [];
    update({ connected: false, prompt: null });
    if (!app.result) setTimeout(connect, 1000);
  };
}

function receive(message) {
  // The first seat to be addressed is ours: the peer serves no other.
  seat ??= message.forPlayer ?? null;
  if (message.forPlayer != null && message.forPlayer !== seat) return;
  if (Object.hasOwn(HANDLERS, message.kind)) HANDLERS[message.kind](message);
}

const HANDLERS = {
  state({ state }) {
    const view = readView(state.gameView, seat);
    if (view.deal !== app.view?.deal) waitingMoves = [];
    update({ view, viewTime: performance.now() });
  },
  prompt({ prompt }) {
    // A prompt that is sent again with new actions may cross our answer to it.
    if (prompt.promptId === answered) return;
    if (prompt.promptId !== app.kept.promptId) keep({ promptId: prompt.promptId, draft: {} });
    update({ prompt });
    sendWaitingMove();
  },
  error({ error }) {
    if (error.promptId !== null) [waitingMoves, answered] = [[], null];
    if (error.code === "stalePrompt") update({ error: "That came too late: the table had moved on", prompt: null });
    else update({ error: error.message });
  },
  fatal: ({ message }) => update({ error: message, prompt: null }),
  "mentalcards.promptClosed"({ promptId }) {
    if (app.prompt?.promptId === promptId) update({ prompt: null });
  },
  "mentalcards.dealEnded"(ended) {
    update({ lastDeal: { ...ended, view: readView(ended.state.gameView, seat) } });
    // A short timeout must not run out behind the last deal.
    if (caughtUp && !app.held) hold(Math.min(HOLD_SECONDS, (app.view?.secondsLeft ?? Infinity) / 4));
  },
  "mentalcards.caughtUp"({ lines }) {
    caughtUp = true;
    update({ lines });
  },
  "mentalcards.line": ({ line }) => update({ lines: [...app.lines.slice(-KEPT_LINES), line] }),
  "mentalcards.transcript": ({ text }) => transcript.push(text),
  "mentalcards.result"(result) {
    const transcriptUrl = transcript.length ? URL.createObjectURL(new Blob(transcript)) : null;
    update({ result, transcriptUrl, prompt: null, held: null, dialog: null });
  },
};

export function hold(seconds) {
  clearTimeout(holdTimer);
  holdTimer = setTimeout(release, seconds * 1000);
  update({ held: app.lastDeal });
}

export function release() {
  if (app.held && app.held !== app.lastDeal && !app.prompt) hold(HOLD_SECONDS);
  else update({ held: null });
}

export function respond(output) {
  if (!app.prompt) return;
  const { promptId, input } = app.prompt;
  if (send({ kind: "response", fromPlayer: seat, promptId, action: { type: input.type, output } })) {
    answered = promptId;
    update({ prompt: null, error: "" });
  }
}

/** The open prompt's action of this ID, if it advertises one. No move is made on the felt of a finished deal. */
export const offered = (id) => (app.held ? undefined : app.prompt?.input.actions?.find((action) => action.id === id));

export function act(id, ...values) {
  if (offered(id)) respond({ type: "act", actionId: id, ...(values.length ? { mentalcards: { values } } : {}) });
  else if (app.prompt) update({ error: "That move is not on offer now" });
}

/** Where anyone may act at any time, a move waits for the next prompt. `values` is called when it is sent. */
export function actSoon(id, values = () => []) {
  if (app.held || app.result) return;
  waitingMoves.push(() => act(id, ...values()));
  sendWaitingMove();
}

function sendWaitingMove() {
  while (waitingMoves.length && app.prompt?.input.mentalcards?.awaited === false) waitingMoves.shift()();
}

export function direct(directive) {
  update({ error: "" });
  return send({ kind: "directive", fromPlayer: seat, directive });
}

function send(message) {
  const open = socket.readyState === WebSocket.OPEN;
  if (open) socket.send(JSON.stringify(message));
  else update({ error: "This page is not connected to your peer" });
  return open;
}
