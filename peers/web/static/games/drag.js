// Dragging a card with a mouse, a pen or a finger, to any element that has `ondropped`.

const THRESHOLD = 5;

/** A handler for `pointerdown`. The target's `ondropped` gets `cargo`, and where the card's corner fell within it. */
export const dragging = (cargo) => (down) => {
  if (down.button !== 0) return;
  const source = down.currentTarget;
  const box = source.getBoundingClientRect();
  // Measured from the centre, which stays put when a card is tapped.
  const grip = {
    x: down.clientX - (box.left + box.width / 2 - source.offsetWidth / 2),
    y: down.clientY - (box.top + box.height / 2 - source.offsetHeight / 2),
  };
  const listening = new AbortController();
  let ghost = null;

  function move({ clientX, clientY }) {
    if (!ghost && Math.hypot(clientX - down.clientX, clientY - down.clientY) < THRESHOLD) return;
    if (!ghost) {
      ghost = document.body.appendChild(source.cloneNode(true));
      ghost.classList.add("ghost");
      ghost.style.setProperty("--card", `${source.offsetWidth}px`);
    }
    Object.assign(ghost.style, { left: `${clientX - grip.x}px`, top: `${clientY - grip.y}px` });
  }

  function end({ type, clientX, clientY }) {
    listening.abort();
    if (!ghost) return;
    ghost.remove();
    const target = type === "pointerup" && document.elementsFromPoint(clientX, clientY).find((each) => each.ondropped);
    if (!target) return;
    const { left, top } = target.getBoundingClientRect();
    target.ondropped(cargo, clientX - grip.x - left, clientY - grip.y - top, target);
  }

  for (const [type, handler] of Object.entries({ pointermove: move, pointerup: end, pointercancel: end })) {
    document.addEventListener(type, handler, { signal: listening.signal });
  }
};
