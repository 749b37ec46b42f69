// The source of library.js: the page's own worker, with no interface.

/** @import * as Promised from "./library.js" */
import { answers, ask, loadPeer } from "../loading.js";

/** What the worker tells each open deck and peer, by its number. @type {Map<number, (what: string, value: never) => unknown>} */
const listeners = new Map();
let made = 0;
/** @type {Promise<Promised.Library> | undefined} */
let loaded;

/** @type {typeof Promised.load} */
export function load() {
  answers.library = (number, what, value) => listeners.get(number)?.(what, /** @type {never} */ (value));
  const parts = LIBRARY_PEER.parts.map((part) => ({ ...part, url: new URL(part.url, import.meta.url).href }));
  loaded ??= loadPeer(() => {}, { ...LIBRARY_PEER, parts }).then(() => ({ deck, host: peer, join: peer }));
  return loaded;
}

/**
 * Makes an object in the worker. Calls to it keep their order, and fail as its making did.
 * @type {(kind: string, given: unknown[], listener: (what: string, value: never) => unknown) => (method: string, ...given: unknown[]) => Promise<never>}
 */
function inWorker(kind, given, listener) {
  const number = ++made;
  listeners.set(number, listener);
  /** @type {(method: string, given: unknown[]) => Promise<never>} */
  async function call(method, given) {
    const { value, error } = await ask("library", number, method, given);
    if (error) throw Object.assign(new Error(error.message), error);
    return /** @type {never} */ (value);
  }
  let ready = call(kind, given);
  ready.catch(() => {});
  return (method, ...given) => {
    const answer = ready.then(() => call(method, given));
    if (method === "close") {
      listeners.delete(number);
      ready = Promise.reject(Object.assign(new Error(`this ${kind} is closed`), { code: "closed" }));
      for (const each of [ready, answer]) each.catch(() => {});
    }
    return answer;
  };
}

/** @type {Promised.Library["deck"]} */
function deck({ cards, players, me, label, send }) {
  const call = inWorker("deck", [cards ?? null, players, me, label], (_, message) => void send(message));
  /** Those who wait for the deck to change. @type {((value: unknown) => void)[]} */
  const waiting = [];
  /** @type {(method: string, ...given: unknown[]) => Promise<never>} */
  const change = (method, ...given) =>
    call(method, ...given).finally(() => {
      for (const wake of waiting.splice(0)) wake(null);
    });
  return {
    receive: (sender, message) => change("receive", sender, message),
    draw: (player, count = 1) => call("draw", String(player), count),
    turnUp: (count = 1) => call("draw", null, count),
    reveal: (cards) => call("reveal", cards),
    async names(cards) {
      for (;;) {
        const next = new Promise((wake) => waiting.push(wake));
        const names = JSON.parse(await call("names", cards));
        if (!names.includes(null)) return names;
        await next;
      }
    },
    status: () => call("status").then(JSON.parse),
    close: () => void change("close").catch(() => {}),
  };
}

/** @type {(options: Promised.PeerOptions) => Promised.Peer} */
function peer({ send, onView, onEvent, key, journal, ...wish }) {
  if (journal && !key) throw new TypeError("a journal needs the player's key, or it could never be opened again");
  let promptId = 0;
  const saved = [key ?? crypto.getRandomValues(new Uint8Array(32)), journal?.name ?? "table", journal?.records ?? []];
  const call = inWorker("table", [...saved, JSON.parse(JSON.stringify(wish))], async (what, value) => {
    if (what === "append") return void (await journal?.append(value));
    try {
      if (what === "send") send(value);
      else if (what === "event") onEvent?.(JSON.parse(value));
      else {
        const view = JSON.parse(value);
        promptId = view.prompt?.id ?? 0;
        onView?.(view);
      }
    } catch (error) {
      reportError(error);
    }
  });
  const [opened, ended] = [call("opened").then((invite) => invite ?? null), call("ended").then(JSON.parse)];
  for (const each of [opened, ended]) each.catch(() => {}); // A program need not wait for both.
  return {
    opened,
    ended,
    receive: (message) => void call("receive", message).catch(() => {}),
    play: (verb, ...values) => call("play", promptId, verb, values),
    say: (text) => call("act", "say", String(text)),
    leave: () => call("act", "leave"),
    close: () => void call("close"),
  };
}
