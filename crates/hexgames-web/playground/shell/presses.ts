// Makes a double click or a double tap act once, whatever the first half has put under the pointer.

/** A press this soon after one that acted, and this near, is the second half of a double one. */
export const DOUBLE = { ms: 400, pixels: 24 };

let acted: { time: number; x: number; y: number; repeater: Element | null } | undefined;
let isSecond = false;

/** Whether the press under way is the second half of a double one. */
export function isSecondPress(): boolean {
  return isSecond;
}

function onPress({ timeStamp: time, clientX: x, clientY: y, target }: PointerEvent): void {
  const repeater = (target as Element).closest("[data-repeats]");
  isSecond =
    acted !== undefined &&
    time - acted.time < DOUBLE.ms &&
    Math.hypot(x - acted.x, y - acted.y) < DOUBLE.pixels &&
    (repeater === null || repeater !== acted.repeater);
  if (!isSecond) acted = { time, x, y, repeater };
}

function onClick(event: MouseEvent): void {
  // A click by the keyboard has no count.
  const isDouble = event.detail > 0 && isSecond;
  if (!isDouble || (event.target as Element).closest("select, input:not([type=checkbox])")) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Enter, held down, would press a button again and again. */
function onKey(event: KeyboardEvent): void {
  const isOnButton = (event.target as Element).matches("button:not([data-repeats])");
  if (event.repeat && event.key === "Enter" && isOnButton) event.preventDefault();
}

/** A button marked `data-repeats` acts on every press. */
export function guardPresses(): void {
  addEventListener("pointerdown", onPress, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("click", onClick, { capture: true });
}
