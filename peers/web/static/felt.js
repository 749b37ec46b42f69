// The furniture that games share: a player's name plate, and seats round an oval.

import { h } from "./dom.js";
import { fromMySeat } from "./view.js";

const UNCROWDED = 6;

export const factList = (facts) =>
  h(
    "div.facts",
    {},
    Object.entries(facts).map(([key, value]) => h("span", {}, `${key} `, h("b", {}, value))),
  );

/** `table` is `{ view, ended }`, where `ended` is the finished deal that `view` shows, if any. */
export function plate({ view, ended }, player, ...detail) {
  const awaited = view.activity === "playing" && view.waitingFor.includes(player.id);
  return h(
    "div.plate",
    { class: [awaited && "awaited", ended?.winners.includes(player.id) && "winner"], title: player.fingerprint },
    h(
      "span.avatar",
      { "aria-hidden": true, vars: { hue: 200 + view.players.indexOf(player) * 67 } },
      [...player.name][0],
    ),
    h("span.who", {}, h("bdi", {}, player.name), h("span.detail", {}, detail)),
  );
}

/** This seat is at the bottom, and play goes clockwise. `seatOf` gives `{ class, children }` for a player. */
export function oval({ view }, kind, seatOf, ...middle) {
  const players = fromMySeat(view);
  // At a full table the neighbours keep their distance, since this seat's cards are the largest.
  const gap = (2 * Math.PI) / Math.min(players.length, UNCROWDED);
  const seats = players.map((player, index) => {
    const angle = index && gap + ((index - 1) * 2 * (Math.PI - gap)) / Math.max(1, players.length - 2);
    // Squarer than a circle, to follow the rail.
    const [x, y] = [-Math.sin(angle), Math.cos(angle)].map((n) => +(Math.sign(n) * Math.abs(n) ** 0.8).toFixed(3));
    const { children, class: extra } = seatOf(player);
    const classes = [player.id === view.me && "mine", y < -0.5 && "far", extra];
    return h(
      "div.seat",
      { key: player.id, role: "group", "aria-label": player.name, class: classes, vars: { x, y } },
      children,
    );
  });
  const crowded = players.length > UNCROWDED && "crowded";
  return h("div.oval", { key: kind, class: [kind, crowded] }, h("div.felt"), h("div.middle", {}, middle), seats);
}
