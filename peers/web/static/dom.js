// Describe the page with `h`, and `patch` the document to match. Elements survive a redraw, and with them focus, a
// half-typed line and a drag. Text is only ever set as text.

const SVG = "http://www.w3.org/2000/svg";

/** `h("button.primary", { onclick }, "Call")`. `key` tells siblings apart, and `vars` sets CSS variables. */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, props?.class].flat().filter(Boolean).join(" ");
  const kept = children.flat(Infinity).filter((child) => child || child === 0);
  return {
    tag,
    props: { ...props, class: className || null },
    children: kept.map((child) => (typeof child === "object" ? child : { tag: "#text", text: String(child) })),
  };
}

export function patch(parent, nodes) {
  const spare = Map.groupBy(parent.childNodes, (element) => element.identity);
  const elements = nodes.map((node) => {
    const identity = `${node.tag} ${node.props?.key ?? ""}`;
    return spare.get(identity)?.shift() ?? Object.assign(create(node.tag, parent), { identity });
  });
  for (const unused of [...spare.values()].flat()) unused.remove();
  let next = parent.firstChild;
  elements.forEach((element, index) => {
    if (element === next) next = next.nextSibling;
    else parent.insertBefore(element, next);
    fill(element, nodes[index]);
  });
}

function create(tag, parent) {
  if (tag === "#text") return document.createTextNode("");
  return tag === "svg" || parent.namespaceURI === SVG
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
}

function fill(element, { text, props, children }) {
  if (!props) {
    if (element.data !== text) element.data = text;
    return;
  }
  const before = element.props ?? {};
  element.props = props;
  for (const name of Object.keys({ ...before, ...props })) {
    if (props[name] !== before[name]) setProperty(element, name, props[name], before[name]);
  }
  patch(element, children);
  // Last, since a value is clamped to the range or the options that its element has at the time.
  if ("value" in props && element.value !== String(props.value)) element.value = props.value;
}

function setProperty(element, name, value, before) {
  if (name === "key" || name === "value") return;
  if (name.startsWith("on")) element[name] = value ?? null;
  else if (name === "vars") {
    for (const key of Object.keys({ ...before, ...value })) element.style.setProperty(`--${key}`, value?.[key] ?? "");
  } else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
  else if (value == null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

export const submitting = (action) => (event) => {
  event.preventDefault();
  action(event);
};

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
