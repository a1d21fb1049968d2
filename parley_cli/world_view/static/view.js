// Everything from the world goes into text nodes, so no name or description can become HTML.

const EVERY = 400; // milliseconds, as in the transitions of view.css
const ZOOM = 3;
const CROWD = 12;
const NAME_WIDTH = 3; // tiles

const $ = (id) => document.getElementById(id);
const figures = new Map();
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

function inhabitantRow({ name, place, activity, holdings }) {
  const button = element("button", "", name);
  button.title = "Follow on the map";
  button.onclick = () => (followed = name);
  const where = element("div", "", button, " ", faint(place, activity));
  return element("li", "", where, element("span", "", holdings.join(", ") || "nothing"));
}

function taskRow({ number, farmer, title, state, priority, reason }) {
  const details = faint(farmer, state, priority !== "normal" && priority, reason);
  return element("li", state, element("span", "", `${number}. ${title}`), details);
}

function skillRow({ name, description, plan }) {
  return element("li", "", element("b", "", name), faint(description), element("code", "", plan));
}

function figureOf(name) {
  if (!figures.has(name)) {
    const src = `figure.png?${new URLSearchParams({ name })}`;
    const picture = Object.assign(new Image(), { src, alt: "" });
    figures.set(name, element("div", "figure", picture, element("span", "", name)));
    $("map").append(figures.get(name));
  }
  return figures.get(name);
}

// Names of people who stand side by side would cover each other, so each takes a line of its own.
function linesOfNames(inhabitants) {
  const placed = [];
  for (const { tile: [x, y] } of inhabitants.slice(0, CROWD)) {
    const beside = placed.filter((other) => other.y === y && Math.abs(other.x - x) <= NAME_WIDTH);
    let line = 0;
    while (beside.some((other) => other.line === line)) line++;
    placed.push({ x, y, line });
  }
  return placed.map(({ line }) => line);
}

function showMap({ size: [columns, rows], scenery, inhabitants }) {
  const map = $("map");
  if (drawn.get("scenery") !== scenery) $("scenery").src = `map.png?${scenery}`;
  drawn.set("scenery", scenery);
  for (const [name, figure] of figures) {
    if (inhabitants.some((who) => who.name === name)) continue;
    figure.remove();
    figures.delete(name);
  }
  const lines = linesOfNames(inhabitants);
  for (const [index, { name, tile: [x, y] }] of inhabitants.entries()) {
    const figure = figureOf(name);
    Object.assign(figure.style, { left: `${(100 * x) / columns}%`, top: `${(100 * y) / rows}%` });
    figure.style.setProperty("--line", lines[index] ?? 0);
    figure.classList.toggle("followed", name === followed);
  }
  const centre = inhabitants.find((who) => who.name === followed)?.tile;
  const shift = (at, of) => Math.max(100 - 100 * ZOOM, Math.min(0, 50 - (100 * ZOOM * (at + 0.5)) / of));
  map.style.transform = centre
    ? `translate(${shift(centre[0], columns)}%, ${shift(centre[1], rows)}%) scale(${ZOOM})`
    : "";
  map.style.setProperty("--columns", columns);
  map.style.setProperty("--zoom", centre ? ZOOM : 1);
  map.classList.toggle("crowded", inhabitants.length > CROWD);
  $("whole").hidden = !centre;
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
  setTimeout(watch, pause);
}

$("whole").onclick = () => (followed = null);
watch();
