// The moves of the free-form table, and their buttons. Values are worked out only as a move is sent, so quick clicks add up.

import { closeDialog, confirmFirst, openDialog } from "../chrome.js";
import { act, actSoon } from "../client.js";
import { capital, h, submitting } from "../dom.js";
import { button, form } from "../forms.js";
import { app, keep, setDraft, update } from "../store.js";
import { playerOf } from "../view.js";

const USUAL_LIFE = 20;
const DESTINATIONS = {
  play: "Play",
  "face-down": "Face down",
  hand: "Hand",
  discard: "Discard",
  removed: "Remove",
  library: "Top",
  bottom: "Bottom",
  sideboard: "Side",
};

const places = () => app.view.scene.players ?? [];
export const myPlace = () => places().find((each) => each.seat === playerOf(app.view, app.view.me)?.seat);
export const lifeOf = (owner) => owner.values.life ?? USUAL_LIFE;

export function locate(cid) {
  for (const owner of places()) {
    for (const [zone, slots] of Object.entries(owner.zones)) {
      const slot = slots.find((each) => each.cid === cid);
      if (slot) return { ...slot, zone, owner };
    }
  }
  return null;
}

export function place(cid, pid, zone, { x, y } = { x: 0, y: 0 }, loc = 0) {
  const slot = locate(cid);
  if (zone !== "play" && slot?.zone === zone && slot.owner.pid === pid) return;
  actSoon("place", () => [cid, pid, zone, x, y, loc]);
}

const cardId = (cid) => [...app.view.cards.values()].find((each) => each.number === locate(cid)?.id)?.id;
const mark = (cid, key, change) => actSoon("mark", () => [cid, key, change(locate(cid)?.values?.[key] ?? 0)]);
export const move = (cid, where) => actSoon("move", () => [[cardId(cid)], where]);
export const tap = (cid) => mark(cid, "Tapped", (tapped) => +!tapped);
export const addLife = (by) => actSoon("life", () => [lifeOf(myPlace()) + by]);
const simple = (label, id, values = [], props = {}) => button(label, () => actSoon(id, () => values), props);

export function cardButtons({ cid, zone, down, values, owner }, name) {
  const mine = owner === myPlace();
  const here = mine && (down ? "face-down" : zone);
  const reachable =
    mine || (zone === "play" && !down)
      ? Object.keys(DESTINATIONS)
      : ["discard", "removed"].includes(zone)
        ? ["play"]
        : [];
  const toMine = (where) => (mine || zone === "play" ? move(cid, where) : place(cid, myPlace().pid, where));
  const label = (where) => (where === "play" && zone === "play" ? (mine ? "Face up" : "Take") : DESTINATIONS[where]);
  return [
    h("b", {}, name || "Card"),
    zone === "play" && [
      button(values.Tapped ? "Untap" : "Tap", () => tap(cid), { hotkey: "t" }),
      button("+1 counter", () => mark(cid, "Counters", (count) => count + 1), {
        hotkey: "+",
      }),
      button("−1", () => mark(cid, "Counters", (count) => count - 1), {
        hotkey: "-",
      }),
    ],
    mine && down && simple("Peek", "inspect", [cid]),
    reachable
      .filter((where) => where !== here)
      .map((where) => button(label(where), () => toMine(where), { key: where })),
    name === "" && simple("Prove that it has no name", "nameless", [cid]),
  ];
}

const deckButton = (props) => button("Deck…", () => openDialog("Your deck", deckForm), props);
const moreButton = () =>
  button("More…", () => {
    setDraft({ "token 1": "play" }); // A token's zone would otherwise start as the library.
    openDialog("Every move", everyMove);
  });
const readyButton = (label, props) =>
  myPlace().ready ? simple("Not ready", "unready") : simple(label, "ready", [], props);

export const tableButtons = {
  before: () => [
    deckButton({ class: !myPlace().deck && "primary" }),
    readyButton("Ready", { class: myPlace().deck && "primary" }),
    moreButton(),
  ],
  during: () => [
    simple("Draw", "draw", [1], { class: "primary", hotkey: "d" }),
    simple("Draw 7", "draw", [7]),
    simple("Untap all", "untap", [], { hotkey: "u" }),
    simple("Shuffle", "shuffle"),
    simple("Coin", "coin"),
    simple("d20", "roll", [20]),
    deckButton(),
    readyButton("New game"),
    button("Concede", () => confirmFirst("Concede", "You give up this game.", () => actSoon("concede"))),
    moreButton(),
  ],
  library: () => [
    simple("Look at the top card", "look", [1]),
    simple("Look at all", "look", [0]),
    simple("Shuffle", "shuffle"),
  ],
};

let chosenMove = "token";

function everyMove() {
  const actions = app.prompt?.input.mentalcards?.consent ? [] : (app.prompt?.input.actions ?? []);
  if (!actions.length) return h("p", {}, "The table is busy.");
  const action = actions.find((each) => each.id === chosenMove) ?? actions[0];
  function onchange({ target }) {
    chosenMove = target.value;
    update();
  }
  function submit(values) {
    act(action.id, ...values);
    closeDialog();
  }
  const options = actions.map((each) => h("option", { value: each.id }, capital(each.label)));
  return [
    h("select", { "aria-label": "Move", value: action.id, onchange }, options),
    form(action.id, "Do it", action.fields, submit),
  ];
}

/** Our own peer reads the list. The others learn only how long it is. */
async function giveDeck(body) {
  try {
    const reply = await fetch("deck", { method: "POST", body });
    if (!reply.ok) return update({ error: await reply.text() });
    const { main, side, notes } = await reply.json();
    actSoon("deck", () => [[...main, ...side], side.length]);
    if (notes.length)
      openDialog("Notes on your deck", () =>
        h(
          "ul",
          {},
          notes.map((note) => h("li", {}, note)),
        ),
      );
    else closeDialog();
  } catch (error) {
    update({ error: `The deck could not be read: ${error.message}` });
  }
}

function deckForm() {
  async function onchange({ target }) {
    if (target.files[0]) await giveDeck(target.files[0]);
    target.value = ""; // So that the same file, once mended, can be chosen again.
  }
  const oninput = ({ target }) => keep({ deckText: target.value });
  return h(
    "form.deck",
    { onsubmit: submitting(() => giveDeck(app.kept.deckText)) },
    h("p", {}, "It is used from the next game on. The others learn only how many cards it has."),
    h("label", {}, h("span", {}, "A deck file"), h("input", { type: "file", onchange })),
    h(
      "label",
      {},
      h("span", {}, "Or paste a list"),
      h("textarea", { rows: 8, placeholder: "4 Lantern Moth", value: app.kept.deckText, oninput }),
    ),
    h("button.primary", {}, "Use this list"),
  );
}
