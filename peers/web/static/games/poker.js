// Every poker variant.

import { card, chips, fan, withCards } from "../cards.js";
import { act, offered } from "../client.js";
import { capital, clamp, h, submitting } from "../dom.js";
import { oval, plate } from "../felt.js";
import { actionButton, button, handCard } from "../forms.js";
import { app, setDraft } from "../store.js";
import { cardsOf, playerOf } from "../view.js";

const WITH_BOARD = ["NT", "FT", "PO", "FO/8"];
const HOTKEYS = { fold: "f", check: "c", call: "c", bet: "r", raise: "r" };
const OUT = ["folded", "mucked", "sitting out"];
const SHARES = [
  ["½ pot", 1 / 2],
  ["¾ pot", 3 / 4],
  ["Pot", 1],
];
const amount = (number) => number.toLocaleString("en");

export function felt(table) {
  const { view, ended } = table;
  const board = cardsOf(view, "board");
  const gaps = WITH_BOARD.includes(view.scene.variant)
    ? Array.from({ length: 5 - board.length }, () => h("span.card.gap"))
    : [];
  const wins = app.lines.filter(
    (line) => line.deal === view.deal && line.style === "game" && line.text.includes(" wins "),
  );
  const pot = h("div.pot", {}, chips(view.scene.pot), h("span", {}, "Pot ", h("b", {}, amount(view.scene.pot))));
  return oval(
    table,
    "poker",
    (player) => seat(table, player),
    ended
      ? h(
          "div.award",
          {},
          wins.map((line) => h("p", {}, withCards(line.text))),
        )
      : pot,
    h(
      "div.community",
      { role: "group", "aria-label": "Board" },
      board.map((each) => card(each)),
      gaps,
    ),
    h("span.street", {}, view.scene.street),
  );
}

function seat(table, player) {
  const { view, ended } = table;
  const { stack = 0, bet = 0, status } = player.facts;
  const [mine, out, won] = [player.id === view.me, OUT.includes(status), ended?.scores[player.id]];
  const hand = cardsOf(view, "hand", player.id).filter((each) => !out || each.name !== null);
  // In stud it matters which of one's own cards the others see.
  const ownCard = (each) => ({ ...handCard(each), ...(each.open && !ended ? { class: "exposed" } : {}) });
  const tag = won
    ? h("span.tag", { class: won > 0 && "gain" }, `${won > 0 ? "+" : ""}${amount(won)}`)
    : status && h("span.tag", {}, status);
  return {
    class: out && "out",
    children: [
      fan(hand, mine ? ownCard : undefined),
      h(
        "div.badged",
        {},
        plate(table, player, amount(stack)),
        player.seat === view.scene.button && h("span.dealer", { title: "The button" }, "D"),
        tag,
      ),
      bet > 0 && h("div.wager", { title: "Bet" }, chips(bet), h("b", {}, amount(bet))),
    ],
  };
}

export function controls({ view }) {
  const actions = app.prompt?.input.actions ?? [];
  if (offered("discard")) return null;
  return actions.map((action) =>
    action.fields.length
      ? sizing(view, action)
      : actionButton(action, { class: `large ${action.id}`, hotkey: HOTKEYS[action.id] }),
  );
}

function sizing(view, action) {
  const { min, max } = action.fields[0];
  const { bet, stack } = playerOf(view, view.me).facts;
  const typed = () => app.kept.draft.amount ?? min;
  const choose = (value) => setDraft({ amount: value });
  const oninput = ({ target }) => choose(target.value);
  const ofPot = (share) =>
    clamp(Math.round(bet + view.scene.to_call + share * (view.scene.pot + view.scene.to_call)), min, max);
  const presets = [
    ["Min", min],
    ...SHARES.map(([label, share]) => [label, ofPot(share)]),
    [max === bet + stack ? "All-in" : "Max", max],
  ];
  return h(
    "form.sizing",
    { onsubmit: submitting(() => act(action.id, Number(typed()))) },
    h(
      "button.large.raise",
      { "aria-keyshortcuts": "r" },
      `${capital(action.label)} ${typed()}`,
      h("kbd", { "aria-hidden": true }, "r"),
    ),
    h(
      "div.sizes",
      {},
      h(
        "div.presets",
        {},
        presets.map(([label, value]) => button(label, () => choose(value))),
      ),
      h(
        "div.row",
        {},
        h("input", { type: "range", min, max, value: typed(), oninput, "aria-label": "Slide to an amount" }),
        h("input", { type: "number", min, max, value: typed(), oninput, required: true, "aria-label": "Amount" }),
      ),
    ),
  );
}
