// Everything from the world goes into text nodes, so no name or description can become HTML.

import { placeLabels } from "./labels.js";

const EVERY = 400; // milliseconds, as in the transitions of view.css
const ZOOM = 3;
const CROWD = 12;

const $ = (id) => document.getElementById(id);
const figures = new Map();
const labels = new Map();
const drawn = new Map();
let followed = null;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

const faint = (...parts) => element("span", "faint", parts.filter(Boolean).join(" · "));

// Only when it has changed, so that a selection or the keyboard's focus is not lost.
function list(id, items, row, whenEmpty) {
  const now = JSON.stringify(items);
  if (drawn.get(id) === now) return;
  drawn.set(id, now);
  $(id).replaceChildren(...(items.length ? items.map(row) : [element("li", "faint", whenEmpty)]));
}

function inhabitantRow({ name, place, activity, holdings, is_stopped: isStopped }) {
  const button = element("button", "", name);
  button.title = "Follow on the map";
  button.onclick = () => (followed = name);
  const about = isStopped ? [name, " ", faint("not running")] : [button, " ", faint(place, activity)];
  const where = element("div", "", ...about);
  return element("li", "", where, element("span", "", holdings.join(", ") || "nothing"));
}

function taskRow({ number, farmer, title, state, priority, reason }) {
  const details = faint(farmer, state, priority !== "normal" && priority, reason);
  return element("li", state, element("span", "", `${number}. ${title}`), details);
}

function skillRow({ name, description, plan }) {
  return element("li", "", element("b", "", name), faint(description), element("code", "", plan));
}

// Makes the nodes that are new, and removes those that are no longer wanted.
function keepNodes(nodes, keys, parent, make) {
  for (const [key, node] of nodes) {
    if (keys.includes(key)) continue;
    node.remove();
    nodes.delete(key);
  }
  for (const [index, key] of keys.entries()) {
    if (!nodes.has(key)) nodes.set(key, parent.appendChild(make(index)));
  }
  return keys.map((key) => nodes.get(key));
}

function figure(name) {
  const src = `figure.png?${new URLSearchParams({ name })}`;
  return element("div", "figure", Object.assign(new Image(), { src, alt: name, title: name }));
}

// `boxOf` gives the pixels of an area of tiles. People's names come before the places'.
function showLabels(inhabitants, places, boxOf) {
  const boxOfFigure = ({ tile }) => boxOf([...tile, 1, 1]);
  const named = inhabitants.filter(({ name }) => inhabitants.length <= CROWD || name === followed);
  const wanted = [
    ...named.map((who) => ({ kind: "person", name: who.name, subject: boxOfFigure(who), rings: 4 })),
    ...places
      .toSorted((a, b) => a.is_building - b.is_building)
      .map(({ name, area: [x, y, width], is_building: isBuilding }) => (
        { kind: "place", name, at: [x, y], subject: boxOf([x, y, width, 0]), rings: isBuilding ? 1 : 2 }
      )),
  ];
  const keys = wanted.map(({ kind, name, at }) => `${kind} ${name} ${at}`);
  const nodes = keepNodes(labels, keys, $("labels"), (n) => element("span", `label ${wanted[n].kind}`, wanted[n].name));
  const sized = nodes.map(({ offsetWidth: width, offsetHeight: height }, n) => ({ ...wanted[n], size: { width, height } }));
  const frame = { x: 0, y: 0, width: $("window").clientWidth, height: $("window").clientHeight };
  for (const [index, box] of placeLabels(sized, inhabitants.map(boxOfFigure), frame).entries()) {
    const spot = box && { left: `${box.x}px`, top: `${box.y}px` };
    Object.assign(nodes[index].style, spot, { visibility: box ? "" : "hidden" });
  }
}

function showMap({ size: [columns, rows], scenery, places, inhabitants: everyone }) {
  const map = $("map");
  if (drawn.get("scenery") !== scenery) $("scenery").src = `map.png?${scenery}`;
  drawn.set("scenery", scenery);
  const inhabitants = everyone.filter((who) => !who.is_stopped);
  const names = inhabitants.map(({ name }) => name);
  for (const [index, node] of keepNodes(figures, names, map, (n) => figure(names[n])).entries()) {
    const [x, y] = inhabitants[index].tile;
    Object.assign(node.style, { left: `${(100 * x) / columns}%`, top: `${(100 * y) / rows}%` });
  }
  const centre = inhabitants.find((who) => who.name === followed)?.tile;
  const zoom = centre ? ZOOM : 1;
  const shift = (at, of) => Math.max(1 - zoom, Math.min(0, 0.5 - (zoom * (at + 0.5)) / of));
  const [across, down] = centre ? [shift(centre[0], columns), shift(centre[1], rows)] : [0, 0];
  map.style.transform = `translate(${100 * across}%, ${100 * down}%) scale(${zoom})`;
  map.style.setProperty("--columns", columns);
  $("window").style.aspectRatio = columns / rows; // the labels need its size before the picture loads
  $("whole").hidden = !centre;
  const tile = $("window").clientWidth / columns;
  showLabels(inhabitants, places, ([x, y, width, height]) => ({
    x: (x * zoom + across * columns) * tile,
    y: (y * zoom + down * rows) * tile,
    width: width * zoom * tile,
    height: height * zoom * tile,
  }));
}

function show(state) {
  $("clock").textContent = `${state.clock}, ${state.night ? "night" : "day"}`;
  $("stage").textContent = state.stage;
  showMap(state);
  const inhabitants = state.inhabitants.map(({ tile, ...rest }) => rest);
  list("inhabitants", inhabitants, inhabitantRow, "Nobody lives here yet.");
  $("own").hidden = !state.holdings;
  $("holdings").textContent = state.holdings?.join(", ") || "nothing";
  list("tasks", state.tasks, taskRow, "No tasks yet.");
  list("skills", state.skills, skillRow, "No skills yet.");
}

async function watch() {
  let pause = EVERY;
  try {
    if (!document.hidden) show(await (await fetch(`state.json?${location.hash.slice(1)}`)).json());
    $("trouble").textContent = "";
  } catch {
    $("trouble").textContent = "Not connected. Trying again…";
    drawn.delete("scenery");
    pause = 2000;
  }
  document.body.classList.toggle("disconnected", pause !== EVERY);
  setTimeout(watch, pause);
}

$("whole").onclick = () => (followed = null);
watch();
