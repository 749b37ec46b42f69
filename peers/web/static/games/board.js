// A square board, played by clicking, or with the arrow keys and Enter.

import { clamp, h } from "../dom.js";
import { plate } from "../felt.js";
import { update } from "../store.js";

const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };
/** The one square that Tab stops at. */
let cursor = 0;

/** `squareAt(x, y)` gives `{ name, label, class, content, onclick }`. A square with `onclick` is lit. */
export function board(size, squareAt, { columns, rows }) {
  const squares = Array.from({ length: size * size }, (_, index) => {
    const [x, y] = [index % size, Math.floor(index / size)];
    const { name, label, class: extra, content, onclick } = squareAt(x, y);
    function onkeydown(event) {
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      event.target.parentNode.children[
        clamp(y + step[1], 0, size - 1) * size + clamp(x + step[0], 0, size - 1)
      ].focus();
    }
    const onfocus = () => {
      cursor = index;
      update();
    };
    const props = {
      onclick,
      onkeydown,
      onfocus,
      tabindex: index === cursor ? 0 : -1,
      "data-square": name,
      "aria-disabled": !onclick,
    };
    const edges = [x === 0 && h("small.rank", {}, rows[y]), y === size - 1 && h("small.file", {}, columns[x])];
    const classes = [(x + y) % 2 && "dark", onclick && "lit", extra].flat();
    return h(
      "button.square",
      { ...props, "aria-label": label ? `${name}, ${label}` : name, class: classes },
      edges,
      content,
    );
  });
  return h("div.board", { role: "group", "aria-label": "Board", vars: { size } }, squares);
}

export function boardTable(table, kind, detailOf, drawn) {
  const seat = (player) =>
    h("div.seat", { key: player.id, class: `colour-${player.facts.colour}` }, plate(table, player, detailOf(player)));
  return h("div.felt.boarded", { key: kind, class: kind }, h("div.seats", {}, table.view.players.map(seat)), drawn);
}
