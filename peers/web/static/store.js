// All that the page knows. The peer sends it again after a reload, except `kept`, which the tab remembers.

export const app = {
  connected: false,
  view: null,
  viewTime: 0,
  prompt: null,
  lines: [],
  error: "",
  lastDeal: null,
  /** A finished deal that stays on the felt to be read, while the next is already under way. */
  held: null,
  result: null,
  transcriptUrl: null,
  /** A function that draws the open dialog. */
  dialog: null,
  /** What the player has typed or picked but not sent. `draft` belongs to the prompt `promptId`. */
  kept: { chat: "", promptId: null, draft: {}, selected: null, deckText: "" },
};

let draw = () => {};
let scheduled = false;

export function start(drawPage) {
  draw = drawPage;
  storage((session) => Object.assign(app.kept, JSON.parse(session.getItem(location.pathname))));
  update();
}

export function update(changes = {}) {
  Object.assign(app, changes);
  if (scheduled) return;
  scheduled = true;
  // A hidden tab gets no frames, yet its title must say when it is the player's turn.
  (document.hidden ? setTimeout : requestAnimationFrame)(() => {
    scheduled = false;
    draw();
  });
}

export function keep(changes) {
  Object.assign(app.kept, changes);
  storage((session) => session.setItem(location.pathname, JSON.stringify(app.kept)));
  update();
}

export const setDraft = (changes) => keep({ draft: { ...app.kept.draft, ...changes } });

function storage(use) {
  try {
    use(sessionStorage);
  } catch (error) {
    console.warn("What is typed will not survive a reload:", error);
  }
}
