// Barsoomite Go. Click a square, and then what the piece points at, if there is a choice.

import { act, offered } from "../client.js";
import { h } from "../dom.js";
import { actionButton, button } from "../forms.js";
import { app, setDraft } from "../store.js";
import { board, boardTable } from "./board.js";

const AXIS = [0, 1, 2, 3, 4, 5, 6, 7];
const STEPS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
const DIRECTIONS = ["up", "right", "down", "left"];
const SIZES = [1, 2, 3];

const pyramid = ({ colour, size, dir }) =>
  h(
    `svg.pyramid.colour-${colour}`,
    { viewBox: "0 0 100 100", vars: { size, dir }, "aria-hidden": true },
    h("path", { d: "M50 4 86 94H14z" }),
    SIZES.slice(0, size).map((pip) => h("circle", { cx: 50 + (pip - (size + 1) / 2) * 17, cy: 79, r: 6 })),
  );

function chosenSize({ stash, turn }) {
  return app.kept.draft.size ?? SIZES.findLast((size) => stash[turn][size - 1] > 0);
}

export function felt(table) {
  const { scene } = table.view;
  const things = new Map([
    ...["root", "null"].flatMap((token) =>
      scene[`${token}s`].map(([x, y], number) => [`${x},${y}`, { token, number }]),
    ),
    ...scene.pieces.map((piece) => [`${piece.x},${piece.y}`, piece]),
  ]);
  const from = (app.prompt && app.kept.draft.path) || [];
  const pick = (x, y) => () => setDraft({ path: `${from}` === `${x},${y}` ? [] : [x, y] });
  const neighbour = ([x, y], dir) => `${x + STEPS[dir][0]},${y + STEPS[dir][1]}`;
  const aims = (at) =>
    [0, 1, 2, 3].filter((dir) => things.has(neighbour(at, dir)) && things.get(neighbour(at, dir)).token !== "null");
  const place = (at, dir) => () => act("move", ...at, chosenSize(scene), dir);

  function click(x, y, thing) {
    if (offered("root")) {
      const lifted = things.get(`${from}`);
      return thing ? pick(x, y) : lifted && (() => act(lifted.token, lifted.number, x, y));
    }
    if (!offered("move")) return null;
    if (thing) {
      const dir = from.length ? aims(from).find((each) => neighbour(from, each) === `${x},${y}`) : undefined;
      return dir === undefined ? null : place(from, dir);
    }
    const ways = aims([x, y]);
    return ways.length > 1 ? pick(x, y) : ways.length ? place([x, y], ways[0]) : null;
  }

  function squareAt(x, y) {
    const name = `${x},${y}`;
    const thing = things.get(name);
    const onclick = click(x, y, thing);
    const aimedAt = thing && onclick && scene.phase === "play";
    return {
      name,
      onclick,
      label: thing && (thing.token ?? `${thing.colour} size ${thing.size}, pointing ${DIRECTIONS[thing.dir]}`),
      content: thing && (thing.token ? h(`span.token.${thing.token}`) : pyramid(thing)),
      class: [
        (name === `${from}` || aimedAt) && "chosen",
        !thing && onclick && "target",
        thing && thing === scene.pieces.at(-1) && "last",
      ],
    };
  }

  function detail({ facts: { colour, score } }) {
    if (scene.phase === "config") return `${colour} · ${scene.ready.includes(colour) ? "ready" : "not ready"}`;
    const left = SIZES.map((size) => [pyramid({ colour, size, dir: 0 }), scene.stash[colour]?.[size - 1]]);
    return [`${score} points`, h("span.stash", { title: "Pieces left of sizes 1, 2 and 3" }, left)];
  }

  return boardTable(table, "barsoom", detail, board(8, squareAt, { columns: AXIS, rows: AXIS }));
}

export function controls({ view: { scene } }) {
  if (offered("root")) {
    return [
      h("span", {}, "To move a token, click it and then a square."),
      actionButton(offered("ready") ?? offered("unready"), { class: "primary" }),
    ];
  }
  if (!offered("move")) return null;
  const sizes = SIZES.map((size) =>
    button([pyramid({ colour: scene.turn, size, dir: 0 }), `Size ${size}`], () => setDraft({ size }), {
      "aria-pressed": size === chosenSize(scene),
      disabled: !scene.stash[scene.turn][size - 1],
      hotkey: `${size}`,
    }),
  );
  return [sizes, h("span", {}, app.kept.draft.path?.length ? "Now pick what it points at." : "Pick a square.")];
}
