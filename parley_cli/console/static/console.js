// Every page works without this. It signs in from a link, shows local times, and keeps pages live.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const FOCUSABLE = "a, button, summary";

function signInFromLink() {
  const form = document.getElementById("sign-in");
  if (!form || location.pathname !== "/sign-in" || !location.hash) return;
  form.elements.token.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  form.submit();
}

function showLocalTimes(within) {
  for (const time of all("time", within)) {
    const style = { dateStyle: "medium", timeStyle: "short" };
    time.textContent = new Date(time.dateTime).toLocaleString([], style);
  }
}

function onSubmit(event) {
  const { target: form, submitter: button } = event;
  const question = button?.dataset.confirm ?? form.dataset.confirm;
  if (button?.ariaDisabled || (question && !confirm(question))) return event.preventDefault();
  if (!button?.dataset.busy) return;
  const label = button.textContent;
  Object.assign(button, { textContent: button.dataset.busy, ariaDisabled: "true" });
  const restore = () => Object.assign(button, { textContent: label, ariaDisabled: null });
  addEventListener("pageshow", restore, { once: true }); // after the Back button
}

// A part with data-live is fetched again after that many seconds. What the reader has opened,
// focused or selected in it stays so.
function replace(part, fresh) {
  for (const { id } of all("details[id][open]", part)) {
    fresh.querySelector(`#${CSS.escape(id)}`)?.setAttribute("open", "");
  }
  const selection = getSelection();
  const isSelected = !selection.isCollapsed && selection.containsNode(part, true);
  if (part.isEqualNode(fresh) || isSelected) return;
  const focused = all(FOCUSABLE, part).find((each) => each === document.activeElement);
  const identity = (each) => each.href ?? each.closest("form")?.action ?? each.parentElement.id;
  part.replaceWith(fresh);
  if (!focused) return;
  all(FOCUSABLE, fresh).find((each) => identity(each) === identity(focused))?.focus({ preventScroll: true });
}

async function refresh(parts) {
  const response = await fetch(location.pathname + location.search);
  if (response.status === 401) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  showLocalTimes(page);
  for (const part of parts) replace(part, page.getElementById(part.id) ?? part);
}

async function stayLive() {
  for (let parts; (parts = all("[data-live]")).length; ) {
    const seconds = Math.min(...parts.map((part) => part.dataset.live));
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    if (document.hidden) continue;
    document.getElementById("offline").hidden = await refresh(parts).then(() => true, () => false);
  }
}

addEventListener("hashchange", signInFromLink);
addEventListener("submit", onSubmit);
signInFromLink();
showLocalTimes(document);
stayLive();
