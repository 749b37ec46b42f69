// What surrounds every game: the top bar, the story with its chat, and dialogs.

import { suit, withCards } from "./cards.js";
import { direct, hold } from "./client.js";
import { h, submitting } from "./dom.js";
import { button } from "./forms.js";
import { app, keep, update } from "./store.js";

const REVIEW_SECONDS = 20;
const SHOWN_LINES = 300;

export const closeDialog = () => update({ dialog: null });

export function openDialog(title, content) {
  const heading = () => h("header", {}, h("h2", { id: "dialog-title" }, title), button("Close", closeDialog));
  update({ dialog: () => h("div", { key: title }, heading(), content(), problem()), error: "" });
}

export function confirmFirst(title, text, action) {
  const agree = () => {
    closeDialog();
    action();
  };
  openDialog(title, () => [h("p", {}, text), button(title, agree, { class: "primary" })]);
}

export const problem = () => app.error && h("p.problem", { role: "alert" }, app.error);

export function topBar(table) {
  const { view } = table;
  const live = app.connected && !app.result;
  const deal = view.deal > 0 && `deal ${view.deal}${view.deals ? ` of ${view.deals}` : ""}`;
  return h(
    "header.top",
    {},
    h("h1", {}, suit("s"), "mentalcards"),
    h("span.game", {}, [view.game, deal].filter(Boolean).join(" · ")),
    verifiedSign(table),
    view.openBooks && h("span.sign.caution", {}, "Open books: every card is shown when the deal ends"),
    h(
      "nav",
      { "aria-label": "Table" },
      live && view.invite && button("Invite", () => openDialog("Invite a friend", () => invitation(view.invite))),
      live && app.lastDeal && button("Last deal", () => hold(REVIEW_SECONDS)),
      live && transcriptLink("Transcript"),
      live && view.me && button("Leave…", () => openDialog("Leave or pause", departures)),
    ),
  );
}

function verifiedSign({ view, ended }) {
  if (app.result?.status === "cheating") return h("span.sign.alarm", {}, "Cheating detected");
  if (ended) return h("span.sign.verified", {}, "✓ Result signed by all");
  if (view.activity.startsWith("shuffling")) return h("span.sign.busy", {}, "Checking the shuffle");
  const count = view.shufflesVerified;
  const title = "Every player shuffled, and your own peer checked each proof";
  return (
    count > 0 && h("span.sign.verified", { title }, count > 1 ? `✓ ${count} shuffles verified` : "✓ Shuffle verified")
  );
}

export function transcriptLink(label) {
  const href = app.result ? app.transcriptUrl : "transcript";
  return href && h("a.button", { href, download: app.result?.fileName ?? true }, label);
}

let copied = false;

export function invitation(invite) {
  async function copy({ currentTarget }) {
    currentTarget.previousSibling.select();
    try {
      await navigator.clipboard.writeText(invite);
    } catch {
      return update({ error: "The browser refused to copy. The invite is selected: copy it by hand." });
    }
    copied = true;
    update();
    setTimeout(() => (copied = false), 2000);
  }
  return h(
    "div.invitation",
    {},
    h(
      "div.row",
      {},
      h("input", { readonly: true, value: invite, "aria-label": "Invite" }),
      button(copied ? "Copied" : "Copy invite", copy, { class: "primary" }),
    ),
    h("p", {}, "A friend joins with ", h("code", {}, "mentalcards peer INVITE --web")),
  );
}

function departures() {
  const choices = [
    ["Leave", "concede", "You leave when this deal ends. Play it out first."],
    ["Pause", "mentalcards.pause", "If all agree, everyone stops now and resumes later."],
    ["End the game", "mentalcards.endGame", "If all agree, the game ends for everyone."],
  ];
  const row = ([label, type, text]) =>
    h(
      "div.row.choice",
      {},
      button(label, () => direct({ type }) && closeDialog()),
      h("span", {}, text),
    );
  return choices.map(row);
}

export function sidePanel(view) {
  const say = submitting(
    () => app.kept.chat.trim() && direct({ type: "mentalcards.chat", text: app.kept.chat }) && keep({ chat: "" }),
  );
  const line = ({ id, style, who, text }) =>
    h("li", { key: id, class: style }, who ? [h("bdi", {}, who), " ", text] : withCards(text));
  // Talk outlasts the story of play.
  const lines = app.lines.filter((each, index) => each.who || index >= app.lines.length - SHOWN_LINES);
  const player = ({ id, name, standing, fingerprint }) =>
    h(
      "li",
      { key: id },
      h("bdi", {}, name, id === view.me && h("small", {}, " (you)")),
      h("b", {}, standing),
      h("code", {}, fingerprint),
    );
  const oninput = ({ target }) => keep({ chat: target.value });
  const mute = !view.me || !!app.result;
  return h(
    "aside",
    {},
    h("details", {}, h("summary", {}, "Standings and fingerprints"), h("ul.standings", {}, view.players.map(player))),
    h("div.story", { role: "log", tabindex: 0, "aria-label": "Story and chat" }, h("ol", {}, lines.map(line))),
    h(
      "form.row",
      { onsubmit: say },
      h("input", {
        id: "chat",
        "aria-label": "Chat",
        placeholder: "Say something",
        autocomplete: "off",
        value: app.kept.chat,
        oninput,
        disabled: mute,
      }),
      h("button", { disabled: mute }, "Send"),
    ),
  );
}
