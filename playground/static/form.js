// A form that a bot has opened for the person.

import { button, element } from "./dom.js";
import { wish } from "./state.js";

const dialog = document.getElementById("form");

export function openForm({ channel, form }) {
  const submit = element("button.primary", { type: "submit" }, "Submit");
  const cancel = button("", "", () => dialog.close(), "Cancel");
  const node = element(
    "form",
    {},
    element("h2", {}, form.title),
    form.components.map(field),
    element("div.buttons", {}, cancel, submit),
  );
  node.onsubmit = (event) => {
    event.preventDefault();
    if (wish("submit", { channel, values: Object.fromEntries(new FormData(node)) })) dialog.close();
  };
  dialog.ariaLabel = form.title;
  dialog.replaceChildren(node);
  dialog.showModal();
}

function field({ label, description, component: { custom_id: name, style, value, required, max_length } }) {
  const box = element(style === 2 ? "textarea" : "input", { name, value, required, maxLength: max_length });
  box.oninput = () => box.setCustomValidity(required && !box.value.trim() ? "Write something here." : "");
  return element("label", {}, element("b", {}, label), description && element("span.subtext", {}, description), box);
}
