// Discord's Markdown, as DOM nodes.

import { button, element } from "./dom.js";
import { labelOf, state } from "./state.js";

const DEEPEST = 6;
const WIDEST_TABLE = 80; // characters
const MESSAGE_LINK = /^https:\/\/discord\.com\/channels\/(?:\d+|@me)\/(\d+)\/(\d+)$/;
const EVENT_LINK = /^https:\/\/discord\.com\/events\/\d+\/(\d+)$/;

const wrap = (spec) => (found, depth) => element(spec, {}, inline(found[1], depth + 1));
const mention = (text) => element("span.mention", {}, text);

function link(href, label) {
  const [, event] = href.match(EVENT_LINK) ?? [];
  if (event) {
    const name = label === href ? `Event › ${state.events.find(({ id }) => id === event)?.name ?? "over"}` : label;
    return button(".mention", "Show the events", () => dispatchEvent(new Event("events")), name);
  }
  const [, channel, message] = href.match(MESSAGE_LINK) ?? [];
  if (!channel) return element("a", { href, title: href, target: "_blank", rel: "noopener noreferrer" }, label);
  const jump = () => dispatchEvent(new CustomEvent("jump", { detail: { channel, message } }));
  const place = state.channels.has(channel) ? labelOf(state.channels.get(channel)) : "#unknown";
  return button(".mention", "Go to the message", jump, label === href ? `${place} › message` : label);
}

// A timestamp is shown in the reader's own time zone, in the style that its letter names.
const TIME_STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};
const UNITS = [["year", 31_536_000], ["month", 2_592_000], ["day", 86_400], ["hour", 3600], ["minute", 60]];

function timestamp([, seconds, style = "f"]) {
  const ahead = seconds - Date.now() / 1000;
  const [unit, size] = UNITS.find(([, size]) => Math.abs(ahead) >= size) ?? ["second", 1];
  const relative = new Intl.RelativeTimeFormat().format(Math.round(ahead / size), unit);
  return element("time.mention", {}, style === "R" ? relative : new Date(seconds * 1000).toLocaleString([], TIME_STYLES[style]));
}

const INLINE = [
  [/\\([^\w\s]|_)/y, (found) => found[1]],
  [/(``?)([^`].*?)\1(?!`)/sy, (found) => element("code", {}, found[2])],
  [/<@!?(\d+)>/y, (found) => mention(`@${state.users.get(found[1])?.name ?? "unknown"}`)],
  [/<@&(\d+)>/y, (found) => mention(`@${state.roles.get(found[1])?.name ?? "unknown"}`)],
  [/<#(\d+)>/y, (found) => mention(`#${state.channels.get(found[1])?.name ?? "unknown"}`)],
  [/<t:(\d{1,11})(?::([tTdDfFR]))?>/y, timestamp],
  [/<a?(:\w+:)\d+>/y, (found) => found[1]],
  [/\[([^\][]+)\]\(<?(https?:\/\/[^\s<>)]+)>?\)/y, (found) => link(found[2], found[1])],
  [/<(https?:\/\/[^\s<>]+)>/y, (found) => link(found[1], found[1])],
  [/https?:\/\/[^\s<>]*[^\s<>.,:;!?"')\]]/y, (found) => link(found[0], found[0])],
  // The stars of 2*3*4 and 2**3**2 are arithmetic.
  [/(?<![\w)])\*\*(?=\S)(.+?)\*\*(?![*\d])/sy, wrap("strong")],
  [/(?<![\w)*])\*(?=[^\s*])([^*]*[^\s*])\*(?![\w(])/y, wrap("em")],
  [/(?<!\w)__(.+?)__(?!\w)/sy, wrap("u")],
  [/(?<!\w)_([^_]+)_(?!\w)/y, wrap("em")],
  [/~~(.+?)~~/sy, wrap("s")],
  [/\|\|(.+?)\|\|/sy, (found, depth) => Object.assign(wrap("span.spoiler")(found, depth), { tabIndex: 0 })],
];

const LINES = [
  [/^-# (.*)/, "div.subtext"],
  [/^### (.*)/, "div.heading"],
  [/^##? (.*)/, "div.heading.large"],
  [/^> (.*)/, "blockquote"],
  [/^ *[-*] (.*)/, "div.bullet"],
];

export function markdown(text) {
  return text.split(/```(?:[\w+#-]*\n)?(.*?)\n?```/s).flatMap((piece, index) =>
    index % 2 ? codeBlock(piece) : prose(piece.replace(/^\n|\n$/g, "")),
  );
}

// Wrapping would scramble a table, so a block scrolls sideways. One with very long lines is prose.
function codeBlock(text) {
  const isProse = text.split("\n").some((line) => line.length > WIDEST_TABLE);
  return element(isProse ? "pre.wrapped" : "pre", {}, element("code", {}, text));
}

// The same on one line, as it is quoted above a reply.
export function oneLine(text) {
  return markdown(text).flatMap((block) => [" ", ...block.childNodes]);
}

function prose(text) {
  const nodes = [];
  let paragraph = [];
  const flush = () => {
    if (paragraph.length) nodes.push(element("div", {}, inline(paragraph.join("\n") || "\n")));
    paragraph = [];
  };
  for (const line of text ? text.split("\n") : []) {
    const [pattern, spec] = LINES.find(([pattern]) => pattern.test(line)) ?? [];
    if (pattern) {
      flush();
      nodes.push(element(spec, {}, inline(line.match(pattern)[1])));
    } else {
      paragraph.push(line);
    }
  }
  flush();
  return nodes;
}

function inline(text, depth = 0) {
  if (depth > DEEPEST) return [text];
  const nodes = [];
  let done = 0;
  for (const { index } of text.matchAll(/[\\`<[*_~|]|https?:/g)) {
    if (index < done) continue;
    for (const [pattern, render] of INLINE) {
      pattern.lastIndex = index;
      const found = pattern.exec(text);
      if (!found) continue;
      nodes.push(text.slice(done, index), render(found, depth));
      done = index + found[0].length;
      break;
    }
  }
  return [...nodes, text.slice(done)];
}
