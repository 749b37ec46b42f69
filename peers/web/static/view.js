// A `gameView` in the one shape that the page draws from. Our own extension is used if it is there, and never needed.

export function readView(game = {}, me = null) {
  const own = game.mentalcards ?? {};
  const view = {
    game: "",
    me,
    deal: game.turn ?? 0,
    facts: {},
    board: [],
    scene: {},
    activity: "",
    waitingFor: game.activePlayerId ? [game.activePlayerId] : [],
    players: (game.players ?? []).map(({ id, name, life }) => ({ id, name, standing: life ?? 0, facts: {} })),
    piles: (game.zones ?? []).map(readZone),
    ...own,
  };
  view.players = view.players.map((player) => ({ ...player, name: visible(player.name ?? player.id) }));
  view.cards = new Map(view.piles.flatMap((pile) => pile.cards).map((card) => [card.id, card]));
  return view;
}

function readZone({ zone, ownerId, cards = [], count = 0 }) {
  const unlisted = Array.from({ length: count - cards.length }, () => ({ name: null }));
  return { name: zone, ownerId, cards: [...cards.map(readCard), ...unlisted] };
}

export const readCard = ({ id, identity }) => ({ id, name: identity?.name ?? null });

/** Without the characters that would reorder the text around a name. */
export const visible = (text) => String(text).replace(/[\u202a-\u202e\u2066-\u2069]/g, "\ufffd");

export const playerOf = (view, id) => view.players.find((player) => player.id === id);
export const playerAt = (view, seat) => view.players.find((player) => player.seat === seat);

export function cardsOf(view, name, ownerId = null) {
  return view.piles.find((pile) => pile.name === name && pile.ownerId === ownerId)?.cards ?? [];
}

/** The players in their order round the table, starting with this seat. */
export function fromMySeat(view) {
  const mine = Math.max(
    0,
    view.players.findIndex((player) => player.id === view.me),
  );
  return [...view.players.slice(mine), ...view.players.slice(0, mine)];
}
