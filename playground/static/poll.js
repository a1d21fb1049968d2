// A message's poll. A click on an answer votes for it, and another takes the vote back.

import { button, element } from "./dom.js";
import { markdown } from "./markdown.js";
import { wish } from "./state.js";

const LONGEST_TIMER = 2 ** 31 - 1;
const timers = new Map(); // by message

// `redraw` is called when the poll's time is up.
export function drawPoll(message, redraw) {
  const { question, answers, expiry, allow_multiselect: isMultiple, results } = message.poll;
  const left = new Date(expiry) - Date.now();
  clearTimeout(timers.get(message.id));
  if (left > 0) timers.set(message.id, setTimeout(redraw, Math.min(left, LONGEST_TIMER)));
  const total = results.answer_counts.reduce((sum, { count }) => sum + count, 0);
  const mine = results.answer_counts.filter(({ me_voted }) => me_voted).map(({ id }) => id);

  const drawAnswer = ({ answer_id: id, poll_media: { text } }) => {
    const count = results.answer_counts.find((each) => each.id === id)?.count ?? 0;
    const share = total && Math.round((100 * count) / total);
    const others = isMultiple ? mine.filter((each) => each !== id) : [];
    const chosen = mine.includes(id) ? others : [...others, id];
    const vote = () => wish("vote", { channel: message.channel_id, message: message.id, answers: chosen });
    const tally = element("span.tally", {}, `${votes(count)} · ${share}%`);
    const node = button(".answer", "", vote, element("span", {}, text), tally);
    node.style.setProperty("--share", `${share}%`);
    return Object.assign(node, { disabled: left <= 0, ariaPressed: mine.includes(id) });
  };

  const ending = left > 0 ? `Closes <t:${Math.round(new Date(expiry) / 1000)}:R>` : "Poll closed";
  return element(
    "div.poll",
    { role: "group", ariaLabel: question.text },
    element("div.heading", {}, question.text),
    left > 0 && element("div.subtext", {}, isMultiple ? "Select one or more answers" : "Select one answer"),
    answers.map(drawAnswer),
    markdown(`-# ${votes(total)} · ${ending}`),
  );
}

const votes = (count) => `${count} vote${count === 1 ? "" : "s"}`;
