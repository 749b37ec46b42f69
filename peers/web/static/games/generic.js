// Any game at all: its piles, facts and lines of text.

import { fan, stack } from "../cards.js";
import { h } from "../dom.js";
import { factList, plate } from "../felt.js";
import { handCard, promptControls } from "../forms.js";
import { app } from "../store.js";
import { fromMySeat, playerOf } from "../view.js";

const MOST_BACKS = 5;

export function felt(table) {
  const { view } = table;
  const [first, ...others] = fromMySeat(view);
  const seat = (player) => {
    const piles = view.piles.filter((each) => each.ownerId === player.id).map((each) => pile(view, each));
    const props = { key: player.id, role: "group", "aria-label": player.name, class: player.id === view.me && "mine" };
    return h(
      "div.seat",
      props,
      h("div.piles", {}, piles),
      plate(table, player, `score ${player.standing}`),
      factList(player.facts),
    );
  };
  const shared = view.piles.filter((each) => !playerOf(view, each.ownerId)).map((each) => pile(view, each));
  const board = view.board.length > 0 && h("pre", {}, view.board.join("\n"));
  return h(
    "div.felt.rows",
    { key: "generic" },
    h("div.seats", {}, others.map(seat)),
    h("div.common", {}, factList(view.facts), h("div.piles", {}, shared), board),
    h("div.seats", {}, first && seat(first)),
  );
}

function pile(view, { name, ownerId, cards }) {
  const myHand = name === "hand" && ownerId === view.me;
  const closed = !myHand && cards.length > MOST_BACKS && cards.every((each) => each.name === null);
  const drawn = closed ? stack(cards.length) : fan(cards, myHand ? handCard : undefined);
  return cards.length > 0 && h("figure.pile", { key: name }, drawn, name !== "hand" && h("figcaption", {}, name));
}

export const controls = () => app.prompt && promptControls(app.prompt);
