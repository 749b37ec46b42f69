// Controls for any prompt, built from its description alone.

import { card } from "./cards.js";
import { act, respond } from "./client.js";
import { capital, h, submitting } from "./dom.js";
import { app, setDraft } from "./store.js";
import { cardsOf, readCard } from "./view.js";

const MOST_FORMS = 3;

export const button = (label, onclick, { hotkey, ...props } = {}) =>
  h(
    "button",
    { type: "button", onclick, "aria-keyshortcuts": hotkey, ...props },
    label,
    hotkey && h("kbd", { "aria-hidden": true }, hotkey),
  );

const labelOf = (action) => capital(action.label ?? action.id);
export const actionButton = (action, props) =>
  button(labelOf(action), () => act(action.id), { key: action.id, ...props });

export function promptControls({ input }) {
  if (input.type === "chooseAction") return actionControls(input.actions);
  if (Object.hasOwn(OTHER_PROMPTS, input.type)) return OTHER_PROMPTS[input.type](input);
  return h("p.problem", { role: "alert" }, `This page cannot answer a prompt of the type “${input.type}”.`);
}

function actionControls(actions) {
  const { true: plain = [], false: withFields = [] } = Object.groupBy(actions, (action) => !action.fields?.length);
  const formOf = (action) => form(action.id, labelOf(action), action.fields, (values) => act(action.id, ...values));
  const buttons = plain.map((action, index) => actionButton(action, { class: index === 0 && "primary" }));
  if (withFields.length <= MOST_FORMS) return [buttons, withFields.map(formOf)];
  const chosen = withFields.find((action) => action.id === app.kept.draft.action) ?? withFields[0];
  const options = withFields.map((action) => h("option", { value: action.id }, labelOf(action)));
  const onchange = ({ target }) => setDraft({ action: target.value });
  return [buttons, h("select", { "aria-label": "Move", value: chosen.id, onchange }, options), formOf(chosen)];
}

export function form(id, label, fields, submit) {
  const keys = fields.map((_, index) => `${id} ${index}`);
  const kinds = fields.map((field) => FIELDS[field.type]);
  const typed = () => fields.map((field, index) => app.kept.draft[keys[index]] ?? kinds[index].initial(field));
  const inputs = typed().map((value, index) => kinds[index].draw(fields[index], value, keys[index]));
  const complete = typed().every((value, index) => fields[index].type !== "cards" || value.length >= fields[index].min);
  const onsubmit = submitting(() => submit(typed().map((value, index) => kinds[index].read(value))));
  return h("form.move", { key: id, onsubmit }, inputs, h("button.primary", { disabled: !complete }, label));
}

function labelled(field, tag, value, key, props, ...children) {
  const oninput = ({ target }) => setDraft({ [key]: target.value });
  return h("label", {}, h("span", {}, field.label), h(tag, { value, oninput, ...props }, children));
}

const FIELDS = {
  number: {
    initial: ({ min, max }) => (min <= 0 && max >= 0 ? 0 : min),
    draw: (field, value, key) =>
      labelled(field, "input", value, key, { type: "number", required: true, min: field.min, max: field.max }),
    read: Number,
  },
  choice: {
    initial: ({ options }) => options[0],
    draw: (field, value, key) =>
      labelled(
        field,
        "select",
        value,
        key,
        {},
        field.options.map((each) => h("option", { value: each }, each)),
      ),
    read: String,
  },
  text: {
    initial: () => "",
    draw: (field, value, key) => labelled(field, "input", value, key, { maxlength: field.limit }),
    read: String,
  },
  names: {
    initial: () => "",
    draw: (field, value, key) => labelled(field, "textarea", value, key, { placeholder: "One card a line", rows: 3 }),
    read: (text) =>
      text
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean),
  },
  cards: {
    initial: () => [],
    draw(field, picked, key) {
      const range = field.min === field.max ? field.min : `${field.min} to ${field.max}`;
      const caption = h("span", {}, `${capital(field.label)}: pick ${range}${field.ordered ? ", in order" : ""}`);
      if (field === handPick()?.fields[0]) return caption;
      const cards = field.cards ?? field.among.map((id) => app.view?.cards.get(id) ?? { id, name: null });
      const place = ({ id }) => field.ordered && picked.includes(id) && h("span.count", {}, picked.indexOf(id) + 1);
      const choices = cards.map((each) => card(each, picking(field, key, each.id), place(each)));
      return h("div.picker", { role: "group", "aria-label": field.label }, caption, h("div.spread", {}, choices));
    },
    read: (picked) => picked,
  },
};

function picking(field, key, id) {
  const picked = () => app.kept.draft[key] ?? [];
  const toggled = () =>
    picked().includes(id) ? picked().filter((each) => each !== id) : [...picked(), id].slice(-field.max);
  return { "aria-pressed": picked().includes(id), onclick: () => setDraft({ [key]: toggled() }) };
}

/** The prompt's only action, if all that it wants is cards from the hand. They are then picked where they lie. */
export function handPick() {
  const [action, other] = app.prompt?.input.actions ?? [];
  const [field, more] = action?.fields ?? [];
  if (other || more || field?.type !== "cards" || field.ordered || !app.view || app.held) return null;
  const hand = cardsOf(app.view, "hand", app.view.me).map((each) => each.id);
  return field.among.every((id) => hand.includes(id)) ? action : null;
}

export const playsAtOnce = (action) => action?.fields[0].min === 1 && action.fields[0].max === 1;

/** The properties of a card in this seat's hand. */
export function handCard({ id }) {
  const action = handPick();
  if (!action) return {};
  if (!action.fields[0].among.includes(id)) return { class: "barred" };
  return playsAtOnce(action)
    ? { onclick: () => act(action.id, [id]) }
    : picking(action.fields[0], `${action.id} 0`, id);
}

function single(input, field, type, member) {
  const described = { label: input.presentation?.title ?? "", min: input.min, max: input.max, ...field };
  return form("answer", "OK", [described], ([value]) => respond({ type, [member]: value }));
}

const acknowledge = (type) => button("OK", () => respond({ type }), { class: "primary" });

function selection({ options, minTotal, maxTotal }) {
  const chosen = app.kept.draft.indices ?? [];
  const total = chosen.reduce((sum, index) => sum + (options[index].weight ?? 1), 0);
  const choices = options.map(({ label, canRepeat }, index) => {
    const times = chosen.filter((each) => each === index).length;
    const next =
      times && (!canRepeat || total >= maxTotal) ? chosen.filter((each) => each !== index) : [...chosen, index];
    return button(times > 1 ? `${label} ×${times}` : label, () => setDraft({ indices: next }), {
      "aria-pressed": times > 0,
    });
  });
  const answer = () => respond({ type: "selectionDecision", chosenIndices: chosen });
  return [
    h("div.spread", {}, choices),
    button("OK", answer, { class: "primary", disabled: total < minTotal || total > maxTotal }),
  ];
}

const OTHER_PROMPTS = {
  chooseNumber: (input) => single(input, { type: "number" }, "numberDecision", "chosenNumber"),
  chooseCards: (input) =>
    single(input, { type: "cards", cards: input.cards.map(readCard) }, "chooseCardsDecision", "chosenCardIds"),
  chooseFromSelection: selection,
  chooseBoolean: ({ confirmLabel = "Yes", denyLabel = "No" }) => [
    button(confirmLabel, () => respond({ type: "decision", value: true }), { class: "primary" }),
    button(denyLabel, () => respond({ type: "decision", value: false })),
  ],
  reorder(input) {
    const cards = input.items.map((item) => ({ ...readCard(item.card), id: item.id }));
    const field = { type: "cards", cards, min: cards.length, max: cards.length, ordered: true };
    return single(input, field, "reorderDecision", "orderedIds");
  },
  revealCards: ({ cards }) => [
    h(
      "div.spread",
      {},
      cards.map((each) => card(readCard(each))),
    ),
    acknowledge("revealCardsAcknowledged"),
  ],
  diceRolled: ({ rolls }) => [
    h("b", {}, rolls.flatMap((roll) => roll.finalResults).join(", ")),
    acknowledge("diceRolledAcknowledged"),
  ],
  gameOver: () => h("p", {}, "The game is over."),
  "mentalcards.enterText": (input) => single(input, { type: "text", limit: input.limit }, "textDecision", "text"),
  "mentalcards.enterNames": (input) => single(input, { type: "names" }, "namesDecision", "names"),
};
