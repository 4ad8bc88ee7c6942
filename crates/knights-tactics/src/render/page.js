"use strict";
// Plays the tracks that timeline.rs writes. Sprites are markup that the library has escaped;
// everything else is only ever set as text.
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const [width, height] = data.size;
const [LAYER, RANK, MARKUP, CAPTION] = [0, 1, 2, 3];
const VIEWPOINTS = ["referee", "1", "2"];
const SIDES = ["referee", "blue", "red"];
// The track for an address that names no known view. It shows nothing, so as to give nothing away.
const NOBODY = 3;

function decode(digits) {
  const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  let at = 0;
  const number = () => {
    for (let value = 0, unit = 1; ; unit *= 32) {
      const digit = DIGITS.indexOf(digits[at++]);
      value += (digit % 32) * unit;
      if (digit < 32) return value;
    }
  };
  const list = (item) => Array.from({ length: number() }, item);
  const steps = [];
  for (let moment = 0; at < digits.length; ) {
    let hex = 0;
    steps.push({
      moment: (moment += number()),
      status: data.phrases[number()],
      sentence: list(() => data.phrases[number()]).join(" "),
      hexes: list(() => [(hex += number()), list(number)]),
      units: list(() => [number(), number()]),
    });
  }
  return steps;
}

const unknown = "The address names an unknown view. Choose one above.";
const tracks = [...data.tracks.map(decode), [{ moment: 0, status: "", sentence: unknown, hexes: [], units: [] }]];
// `moment` outlives a change of viewpoint, so switching there and back returns to the same step.
let [viewpoint, step, moment, timer, pointed] = [0, -1, 0, null, null];
const shown = new Map();
const dirty = new Set();
const muster = data.units.map(() => 0);

// A step's changes undo themselves, so this serves both ways.
function flip({ hexes, units }) {
  for (const [hex, sprites] of hexes) {
    if (!shown.has(hex)) shown.set(hex, new Set());
    for (const sprite of sprites) shown.get(hex).delete(sprite) || shown.get(hex).add(sprite);
    dirty.add(hex);
  }
  for (const [unit, change] of units) muster[unit] ^= change;
}

function seek(target) {
  while (step < target) flip(tracks[viewpoint][++step]);
  while (step > target) flip(tracks[viewpoint][step--]);
}

const group = (parent) => parent.appendChild(document.createElementNS(parent.namespaceURI, "g"));
const layers = [0, 1, 2, 3].map(() => ({ root: group($("hexes")), slots: new Map() }));
const spritesOn = (hex) =>
  [...(shown.get(hex) ?? [])].map((index) => data.sprites[index]).sort((a, b) => a[RANK] - b[RANK]);

function centre(hex) {
  const [x, y] = [hex % width, Math.floor(hex / width)];
  return [(x + (y % 2) / 2) * data.pitch[0], y * data.pitch[1]];
}

function drawHex(hex) {
  const sprites = spritesOn(hex);
  layers.forEach(({ root, slots }, layer) => {
    const markup = sprites.filter((s) => s[LAYER] === layer).map((s) => s[MARKUP]).join("");
    if (markup === (slots.get(hex)?.markup ?? "")) return;
    if (!slots.has(hex)) {
      slots.set(hex, { node: group(root) });
      slots.get(hex).node.setAttribute("transform", `translate(${centre(hex)})`);
    }
    slots.get(hex).node.innerHTML = slots.get(hex).markup = markup;
  });
}

const rows = data.units.map((unit, index) => {
  const row = document.createElement("tr");
  for (const text of [index + 1, unit.name, "", ""]) row.insertCell().textContent = text;
  row.cells[2].append(document.createElement("i"));
  row.title = `${unit.name}, ${unit.type}`;
  return row;
});
for (const player of [1, 2]) $("armies").append(...rows.filter((_, i) => data.units[i].player === player));

function drawArmies() {
  data.units.forEach(({ player, full }, index) => {
    const [row, soldiers, place] = [rows[index], muster[index] >> 2, muster[index] & 3];
    row.className = `side-${player} ${["unseen", "", "", soldiers ? "unseen" : "destroyed"][place]}`;
    row.hidden = muster[index] === 2;
    row.style.setProperty("--share", `${(100 * soldiers) / full}%`);
    const unseen = soldiers ? `was ${soldiers}` : "unseen";
    row.cells[3].textContent = [unseen, `${soldiers}/${full}`, `${soldiers} inside`, soldiers ? "to come" : "lost"][place];
  });
}

function drawLog() {
  const [log, lines] = [$("log"), document.createDocumentFragment()];
  let count = log.childElementCount;
  for (; count > step + 1; count--) log.lastChild.remove();
  for (let at = count; at <= step; at++) {
    const line = lines.appendChild(document.createElement("li"));
    line.textContent = tracks[viewpoint][at].sentence;
    line.onclick = () => jump(at);
  }
  log.append(lines);
  log.scrollTop = log.scrollHeight;
}

// Scrolls a board that does not fit to a figure or a blow that this step drew.
function follow() {
  const topLayer = ([hex, sprites]) =>
    Math.max(0, ...sprites.filter((it) => shown.get(hex).has(it)).map((it) => data.sprites[it][LAYER]));
  const { hexes } = tracks[viewpoint][step];
  const [hex] = hexes.find((it) => topLayer(it) === 3) ?? hexes.find((it) => topLayer(it) === 2) ?? [];
  if (hex === undefined) return;
  const point = new DOMPoint(...centre(hex)).matrixTransform($("hexes").getScreenCTM());
  const box = $("board").getBoundingClientRect();
  const by = (at, start, size) => (at < start + 50 || at > start + size - 50 ? at - start - size / 2 : 0);
  $("board").scrollBy(by(point.x, box.left, box.width), by(point.y, box.top, box.height));
}

function drawCaption() {
  const captions = spritesOn(pointed).map((sprite) => sprite[CAPTION]).filter(Boolean);
  $("caption").textContent = pointed === null
    ? "Point at a hex, or tap it, to read it. Arrow keys step, Space plays, and 0, 1 and 2 change the view."
    : `${pointed % width},${Math.floor(pointed / width)}: ${captions.join("; ")}`;
}

function draw() {
  dirty.forEach(drawHex);
  dirty.clear();
  drawArmies();
  drawLog();
  drawCaption();
  follow();
  remember();
  const { status, sentence } = tracks[viewpoint][step];
  $("now").textContent = status.endsWith(sentence) ? status : `${status}\n${sentence}`.trim();
  $("status").textContent = status;
  $("slider").max = tracks[viewpoint].length - 1;
  $("slider").value = step;
  viewpointButtons.forEach((button, i) => button.setAttribute("aria-pressed", i === viewpoint));
}

function go(target) {
  if (viewpoint === NOBODY) return;
  seek(Math.max(0, Math.min(target, tracks[viewpoint].length - 1)));
  moment = tracks[viewpoint][step].moment;
  draw();
}

function look(next) {
  seek(-1);
  $("log").replaceChildren();
  viewpoint = next;
  seek(tracks[viewpoint].findLastIndex((other) => other.moment <= moment));
  draw();
}

function pause() {
  clearTimeout(timer);
  timer = null;
  $("play").textContent = "Play";
}

function play() {
  const isOver = () => step === tracks[viewpoint].length - 1;
  const tick = () => {
    go(step + 1);
    if (isOver()) pause();
    else timer = setTimeout(tick, Number($("speed").value));
  };
  if (isOver()) go(0);
  $("play").textContent = "Pause";
  tick();
}

function jump(target) {
  go(target);
  pause();
}

// The nearest step, that way, at which a turn begins or the battle ends.
function turn(way) {
  const track = tracks[viewpoint];
  let at = step + way;
  while (at > 0 && at < track.length && track[at].status === track[at - 1].status) at += way;
  jump(at);
}

// The address names the viewpoint and the moment, so that a link can point at either.
// Browsers limit how often it may change, so it is written a few times a second at most.
let remembering = null;
function remember() {
  remembering ??= setTimeout(() => {
    remembering = null;
    if (viewpoint === NOBODY) return;
    try {
      history.replaceState(null, "", `#view=${VIEWPOINTS[viewpoint]}&event=${moment}`);
    } catch {
      // A sandboxed frame has no address to change.
    }
  }, 350);
}

function recall() {
  const wanted = new URLSearchParams(location.hash.slice(1).toLowerCase());
  const view = (wanted.get("view") ?? "referee").trim();
  const known = Math.max(VIEWPOINTS.indexOf(view), SIDES.indexOf(view));
  moment = Math.max(0, Number(wanted.get("event")) || 0);
  look(known < 0 ? NOBODY : known);
}

const viewpointButtons = [...$("viewpoints").children];
viewpointButtons.forEach((button, i) => (button.onclick = () => look(i)));
$("first").onclick = () => jump(0);
$("turn-back").onclick = () => turn(-1);
$("back").onclick = () => jump(step - 1);
$("play").onclick = () => (timer === null ? play() : pause());
$("next").onclick = () => jump(step + 1);
$("turn-next").onclick = () => turn(1);
$("last").onclick = () => jump(Infinity);
$("slider").oninput = () => jump(Number($("slider").value));
$("zoom").onclick = () => $("zoom").setAttribute("aria-pressed", $("board").classList.toggle("zoomed"));

document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const button = {
    ArrowLeft: $(event.shiftKey ? "turn-back" : "back"),
    ArrowRight: $(event.shiftKey ? "turn-next" : "next"),
    PageUp: $("turn-back"), PageDown: $("turn-next"), Home: $("first"), End: $("last"), " ": $("play"),
    ...viewpointButtons,
  }[event.key];
  if (!button) return;
  event.preventDefault();
  button.click();
};
// Space plays and pauses; it must not also press the button that was clicked last.
document.onkeyup = (event) => void (event.key === " " && event.preventDefault());

$("hexes").onpointermove = $("hexes").onpointerdown = (event) => {
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform($("hexes").getScreenCTM().inverse());
  const within = (value, size) => Math.max(0, Math.min(value, size - 1));
  const nearest = (y) => y * width + within(Math.round(point.x / data.pitch[0] - (y % 2) / 2), width);
  const away = (hex) => Math.hypot(centre(hex)[0] - point.x, centre(hex)[1] - point.y);
  const row = Math.floor(point.y / data.pitch[1]);
  const [above, below] = [row, row + 1].map((y) => nearest(within(y, height)));
  pointed = away(above) < away(below) ? above : below;
  drawCaption();
};
$("hexes").onpointerleave = (event) => {
  // A finger leaves as soon as it has tapped.
  if (event.pointerType !== "mouse") return;
  pointed = null;
  drawCaption();
};
// The picture's own title would hover over every hex.
$("board").querySelector("title").remove();

$("board").style.setProperty("--columns", width);
$("about").open = !matchMedia("(max-width: 860px)").matches;
window.onhashchange = recall;
recall();
