// The free-form table. Whatever dragging does, the buttons of a selected card do too.

import { card } from "../cards.js";
import { closeDialog, openDialog } from "../chrome.js";
import { clamp, h } from "../dom.js";
import { plate } from "../felt.js";
import { button } from "../forms.js";
import { app, keep } from "../store.js";
import { fromMySeat } from "../view.js";
import { dragging } from "./drag.js";
import { addLife, cardButtons, lifeOf, locate, move, myPlace, place, tableButtons, tap } from "./free-moves.js";

const PILES = ["library", "discard", "removed", "sideboard"];
// Positions are any 32-bit numbers, but every card must stay within reach.
const FURTHEST = { x: 1600, y: 880 };
const NUDGES = { ArrowUp: [0, -20], ArrowRight: [20, 0], ArrowDown: [0, 20], ArrowLeft: [-20, 0] };

const namesOf = (view) => new Map([...view.cards.values()].map((each) => [each.number, each.name]));

export function felt(table) {
  const [first, ...others] = fromMySeat(table.view);
  const names = namesOf(table.view);
  return h(
    "div.felt.free",
    { key: "free" },
    [...others, first].map((player) => side(table, player, names)),
  );
}

function side(table, player, names) {
  const { scene, me } = table.view;
  const owner = scene.players.find((each) => each.seat === player.seat);
  if (!owner) return null;
  const mine = player.id === me;
  const into = (zone) => ({ "data-zone": zone, ondropped: (cid) => place(cid, owner.pid, zone) });
  const pile = (zone) => {
    const slots = owner.zones[zone];
    const top = slots[0] && { name: ["discard", "removed"].includes(zone) ? (names.get(slots[0].id) ?? null) : null };
    const props = {
      ...into(zone),
      onclick: () => browse(player, zone),
      onpointerdown: top && dragging(slots[0].cid),
      "aria-label": `${zone}, ${slots.length} cards`,
      class: !top && "gap",
    };
    return h(
      "figure.pile",
      { key: zone },
      card(top ?? { name: null }, props, h("span.count", {}, slots.length)),
      h("figcaption", {}, zone),
    );
  };
  const hand = owner.zones.hand
    .toReversed()
    .map((slot) =>
      h("span.slot", { key: slot.cid }, movable(slot, names, { ondblclick: () => move(slot.cid, "play") })),
    );
  return h(
    "section.side",
    { key: player.id, "aria-label": player.name, class: mine && "mine" },
    h(
      "div.belongings",
      {},
      plate(table, player, standing(scene, owner)),
      scene.playing && [values(owner, mine), h("div.piles", {}, [...PILES, ...(mine ? [] : ["hand"])].map(pile))],
    ),
    playArea(owner, names),
    mine && scene.playing && h("div.fan.held", { ...into("hand"), role: "group", "aria-label": "Your hand" }, hand),
  );
}

function standing(scene, { deck, ready, conceded, watcher, away, pid }) {
  const brought = deck ? `deck ${deck.main}+${deck.side}` : "no deck";
  const words = scene.playing
    ? [`player ${pid}`, ready && "wants a new game", watcher && "watching"]
    : [brought, ready && "ready"];
  return [...words, conceded && "conceded", away && "away"].filter(Boolean).join(" · ");
}

function values(owner, mine) {
  const step = (by, sign) =>
    mine && button(sign, () => addLife(by), { "aria-label": by > 0 ? "Gain a life" : "Lose a life" });
  const others = Object.entries(owner.values).filter(([key]) => key !== "life");
  return h(
    "div.values",
    {},
    h("span.life", { title: "Life" }, step(-1, "−"), h("b", {}, `♥ ${lifeOf(owner)}`), step(1, "+")),
    others.map(([key, value]) => h("span", {}, `${key} ${value}`)),
  );
}

function movable(slot, names, props, ...marks) {
  const own = {
    "data-cid": slot.cid,
    "aria-pressed": app.kept.selected === slot.cid,
    onpointerdown: dragging(slot.cid),
  };
  const onclick = () => keep({ selected: slot.cid });
  return card({ id: slot.cid, name: names.get(slot.id) ?? null }, { ...own, onclick, ...props }, marks);
}

function playArea(owner, names) {
  const spot = ({ x, y }) => ({ x: clamp(x, 0, FURTHEST.x), y: clamp(y, 0, FURTHEST.y) });
  const moveTo = (cid, at) => place(cid, owner.pid, "play", spot(at), +!!locate(cid)?.down);
  function ondropped(cid, left, top, area) {
    const unit = parseFloat(getComputedStyle(area).getPropertyValue("--unit"));
    const margin = parseFloat(getComputedStyle(area).getPropertyValue("--margin"));
    moveTo(cid, {
      x: Math.round((left + area.scrollLeft - margin) / unit),
      y: Math.round((top + area.scrollTop - margin) / unit),
    });
  }
  const slots = owner.zones.play;
  const cards = slots
    .toSorted((a, b) => a.cid - b.cid)
    .map((slot) => {
      function onkeydown(event) {
        const nudge = NUDGES[event.key];
        if (!nudge) return;
        event.preventDefault();
        if (!event.repeat) moveTo(slot.cid, { x: spot(slot).x + nudge[0], y: spot(slot).y + nudge[1] });
      }
      const { Tapped, Counters, ...rest } = slot.values;
      const marks = Object.entries(rest)
        .filter(([, value]) => value)
        .map(([key, value]) => `${key} ${value}`);
      const told = [Tapped && "tapped", slot.down && "face down", Counters && `${Counters} counters`, ...marks].filter(
        Boolean,
      );
      const props = {
        onkeydown,
        ondblclick: () => tap(slot.cid),
        class: [Tapped && "tapped", slot.down && "down"],
        "aria-description": told.join(", "),
        vars: { ...spot(slot), z: slots.length - slots.indexOf(slot) },
      };
      return movable(
        slot,
        names,
        props,
        !!Counters && h("span.counters", {}, Counters),
        marks.length > 0 && h("span.marks", {}, marks.join(", ")),
      );
    });
  return h("div.area", { ondropped, "data-zone": "play", role: "group", "aria-label": "Play area" }, cards);
}

function browse(player, zone) {
  openDialog(`${player.name}'s ${zone}`, () => {
    const owner = app.view.scene.players?.find((each) => each.seat === player.seat);
    const names = namesOf(app.view);
    const choose = (slot) => () => {
      keep({ selected: slot.cid });
      closeDialog();
    };
    const cards = (owner?.zones[zone] ?? []).map((slot) =>
      card({ id: slot.cid, name: names.get(slot.id) ?? null }, { onclick: choose(slot) }),
    );
    return [
      h("p", {}, cards.length ? "Top card first. Pick one to move it." : "It is empty."),
      h("div.spread", {}, cards),
      owner && owner === myPlace() && zone === "library" && h("div.actions", {}, tableButtons.library()),
    ];
  });
}

export function controls({ view }) {
  if (!myPlace()) return [];
  if (!view.scene.playing) return tableButtons.before();
  const slot = locate(app.kept.selected);
  const name = slot && namesOf(view).get(slot.id);
  return [
    h(
      "div.actions.selected",
      {},
      slot ? cardButtons(slot, name) : h("span", {}, "Drag a card, or select one. Double-click to play or tap it."),
    ),
    h("div.actions", {}, tableButtons.during()),
  ];
}
