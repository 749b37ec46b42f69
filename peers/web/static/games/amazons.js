// The Game of the Amazons. A move is three clicks: the amazon, where she goes, and where her arrow lands.

import { confirmFirst } from "../chrome.js";
import { act, offered } from "../client.js";
import { h } from "../dom.js";
import { button } from "../forms.js";
import { app, setDraft } from "../store.js";
import { board, boardTable } from "./board.js";

const FILES = [..."abcdefghij"];
const RANKS = [10, 9, 8, 7, 6, 5, 4, 3, 2, 1];
const HINTS = ["Pick an amazon.", "Pick where she goes.", "Pick where her arrow lands."];
const CROWN = "M22 70 12 28l22 20 16-32 16 32 22-20-10 42zM22 76h56v10H22z";

const squaresOf = (written) => written.match(/[a-j]\d+/g);
const picked = () => (offered("move") && app.kept.draft.path) || [];

export function felt(table) {
  const { scene } = table.view;
  const path = picked();
  const legal = (offered("move")?.fields[0].options ?? []).map((written) => ({ written, squares: squaresOf(written) }));
  const fitting = legal.filter(({ squares }) => path.every((square, index) => square === squares[index]));
  const next = new Map(fitting.map((move) => [move.squares[path.length], move.written]));
  const movable = new Set(legal.map(({ squares }) => squares[0]));
  const last = scene.moves.length ? squaresOf(scene.moves.at(-1)) : [];
  const amazons = new Map(
    Object.entries(scene.amazons).flatMap(([colour, squares]) =>
      squares.map((at) => [at === path[0] ? (path[1] ?? at) : at, colour]),
    ),
  );

  function click(name) {
    if (next.has(name))
      return path.length === 2 ? () => act("move", next.get(name)) : () => setDraft({ path: [...path, name] });
    if (name === path.at(-1)) return () => setDraft({ path: path.slice(0, -1) });
    return movable.has(name) ? () => setDraft({ path: [name] }) : null;
  }

  function squareAt(x, y) {
    const name = FILES[x] + RANKS[y];
    const [colour, arrow] = [amazons.get(name), scene.arrows.includes(name)];
    const content = colour
      ? h(`svg.amazon.${colour}`, { viewBox: "0 0 100 100" }, h("path", { d: CROWN }))
      : arrow && h("span.arrow");
    const marks = [
      last.includes(name) && "last",
      name === path.at(-1) && "chosen",
      path.length > 0 && next.has(name) && "target",
    ];
    return { name, content, label: colour ? `${colour} amazon` : arrow && "arrow", onclick: click(name), class: marks };
  }

  return boardTable(
    table,
    "amazons",
    (player) => player.facts.colour,
    board(10, squareAt, { columns: FILES, rows: RANKS }),
  );
}

export function controls() {
  if (!offered("move")) return null;
  return [
    h("span", {}, HINTS[picked().length]),
    button("Start again", () => setDraft({ path: [] }), { disabled: !picked().length }),
    button("Resign", () => confirmFirst("Resign", "Your opponent wins this game.", () => act("resign"))),
  ];
}
