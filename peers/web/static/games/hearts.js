// Hearts: a sorted hand, and each trick in the middle.

import { bySuit, card, fan, withCards } from "../cards.js";
import { act, offered } from "../client.js";
import { h } from "../dom.js";
import { oval, plate } from "../felt.js";
import { button, handCard } from "../forms.js";
import { update } from "../store.js";
import { cardsOf, fromMySeat, playerAt } from "../view.js";

const TRICK_MS = 1500;
let swept = null;

/** A full trick is gone in the very step that completes it, so the page lets it lie for a moment. */
function lingers({ last_trick: trick }) {
  const key = JSON.stringify(trick);
  if (key !== swept?.key) {
    swept = { key, until: swept && trick.length ? performance.now() + TRICK_MS : 0 };
    setTimeout(update, TRICK_MS + 20);
  }
  return performance.now() < swept.until;
}

export function felt(table) {
  const { view, ended } = table;
  const { scene } = view;
  const finished = lingers(scene) || ended;
  const order = fromMySeat(view).map((player) => player.seat);
  const played = (finished ? scene.last_trick : scene.trick).map(({ seat, card: name }) =>
    card(
      { id: name, name },
      { class: [`from-${order.indexOf(seat)}`, finished && seat === scene.last_winner && "takes"] },
    ),
  );
  const passing = scene.phase === "pass" && h("span.street", {}, `passing ${scene.passing}`);
  const last = scene.last_trick.length > 0 && [
    withCards(scene.last_trick.map((play) => play.card).join(" ")),
    h("bdi", {}, ` to ${playerAt(view, scene.last_winner)?.name}`),
  ];
  const progress = `Trick ${scene.trick_number} of 13 · hearts ${scene.hearts_broken ? "broken" : "not broken"}`;
  const note = h("div.note", {}, h("div", {}, progress), h("div", {}, last));
  return oval(
    table,
    "hearts",
    (player) => seat(table, player),
    h("div.trick", { role: "group", "aria-label": "Trick" }, played, passing),
    note,
  );
}

function seat(table, player) {
  const hand = bySuit(cardsOf(table.view, "hand", player.id));
  const { taken = 0, penalty = 0 } = player.facts;
  const points = [h("span", {}, `${taken} taken`), h("span", {}, `${penalty} total`)];
  return { children: [fan(hand, player.id === table.view.me ? handCard : undefined), plate(table, player, points)] };
}

/** Only one answer about the two of clubs is true, so only that one gets a button. */
export function controls({ view }) {
  if (!offered("yes")) return null;
  const holds = cardsOf(view, "hand", view.me).some((each) => each.name === "2c");
  return button(holds ? "Yes, I hold it" : "No, I do not", () => act(holds ? "yes" : "no"), { class: "primary" });
}
