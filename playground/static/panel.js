// Another web app of this machine, shown in place of the chat.

import { element } from "./dom.js";
import { state } from "./state.js";

const root = document.getElementById("panel");

// With no panel, the chat comes back.
export function showPanel(panel) {
  root.querySelector("iframe")?.remove();
  root.hidden = !panel;
  document.getElementById("panes").hidden = Boolean(panel);
  if (!panel) return;
  root.querySelector("h2").textContent = panel.title;
  root.querySelector("a").href = panel.url;
  const sandbox = "allow-scripts allow-same-origin allow-forms";
  root.append(element("iframe", { sandbox, src: panel.url, title: panel.title }));
}

// A page's policy is fixed when it loads, so a panel that was added later needs a reload.
addEventListener("securitypolicyviolation", ({ blockedURI }) => {
  if (state.panels.some(({ url }) => url.startsWith(blockedURI))) location.reload();
});
