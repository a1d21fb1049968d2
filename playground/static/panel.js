// Another web app of this machine, shown beside the chat.

import { element } from "./dom.js";
import { state } from "./state.js";

const root = document.getElementById("panel");
const OPEN_PANEL = "open panel";
let shownUrl;

// It stays open through a reload, and through a restart after which its app has another address.
export const openPanelId = () => sessionStorage.getItem(OPEN_PANEL);

export function openPanel(id) {
  sessionStorage.setItem(OPEN_PANEL, id);
  drawPanel();
}

export function closePanel() {
  sessionStorage.removeItem(OPEN_PANEL);
  drawPanel();
}

export function drawPanel() {
  const panel = state.panels.find(({ id }) => id === openPanelId());
  if (panel?.url === shownUrl) return;
  shownUrl = panel?.url;
  root.querySelector("iframe")?.remove();
  root.hidden = !panel;
  if (!panel) return;
  root.querySelector("h2").textContent = panel.title;
  const src = `${panel.url}#person=${state.me}`;
  root.querySelector("a").href = src;
  const sandbox = "allow-scripts allow-same-origin allow-forms";
  root.append(element("iframe", { sandbox, src, title: panel.title }));
}

// A page's policy is fixed when it loads, so a panel that was added later needs a reload.
addEventListener("securitypolicyviolation", ({ blockedURI }) => {
  if (state.panels.some(({ url }) => url.startsWith(blockedURI))) location.reload();
});
