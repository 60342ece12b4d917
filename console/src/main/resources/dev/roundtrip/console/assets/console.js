// Keeps live pages current, and typing safe. Every page and form also works without it.
"use strict";

const GIVE_UP_MS = 15000;
const main = document.querySelector("main");

// Not node.id, which in a form is its field named id.
const idOf = (node) => node.getAttribute?.("id");

/** Changes only what differs, so that focus, open details and charts stay as they are. */
function patch(shown, fresh) {
  if (shown.nodeName !== fresh.nodeName || idOf(shown) !== idOf(fresh)) {
    shown.replaceWith(fresh);
  } else if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.data !== fresh.data) shown.data = fresh.data;
  } else if (shown.nodeName !== "CANVAS") {
    for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
      const value = fresh.getAttribute(name);
      if (name === "open" || value === shown.getAttribute(name)) continue;
      if (value === null) shown.removeAttribute(name);
      else shown.setAttribute(name, value);
    }
    const children = [...shown.childNodes];
    const wanted = [...fresh.childNodes];
    wanted.forEach((child, at) => (children[at] ? patch(children[at], child) : shown.append(child)));
    children.slice(wanted.length).forEach((child) => child.remove());
  }
}

async function load(address) {
  const response = await fetch(address, {
    headers: { "Roundtrip-Refresh": "true" },
    signal: AbortSignal.timeout(GIVE_UP_MS),
  });
  return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

async function refresh(selector) {
  const offline = document.getElementById("offline");
  const cause = offline.querySelector("strong");
  try {
    const { response, page } = await load(location.href);
    // The session has ended.
    if (response.redirected) return location.reload();
    offline.hidden = response.ok;
    cause.textContent = response.ok ? "" : (page.querySelector("[data-source] p")?.textContent ?? "");
    if (!response.ok) return;
    for (const part of document.querySelectorAll(selector)) patch(part, page.getElementById(idOf(part)));
    main.dataset.refresh = page.querySelector("main").dataset.refresh;
    document.dispatchEvent(new Event("refreshed"));
  } catch {
    cause.textContent = "";
    offline.hidden = false;
  }
}

/** A notice says what its source says now, and goes when that has nothing to say. */
async function follow(notice) {
  const { source } = notice.dataset;
  const { page } = await load(source);
  const fresh = [...page.querySelectorAll("[data-source]")].find((each) => each.dataset.source === source);
  if (fresh) patch(notice, fresh);
  // This page could not be shown, and now it can.
  else if (new URL(source, location).href === location.href) location.reload();
  else notice.remove();
}

async function keepCurrent() {
  const notices = () => [...document.querySelectorAll("[data-source]")];
  while (main.dataset.refresh === "true" || notices().length > 0) {
    await new Promise((resolve) => setTimeout(resolve, Number(main.dataset.refreshMs)));
    if (document.hidden) continue;
    await Promise.allSettled([main.dataset.refresh === "true" && refresh("[data-live]"), ...notices().map(follow)]);
  }
}

// The server writes times in the browser's zone, which only a script can tell it.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (!document.cookie.split("; ").includes(`roundtrip_zone=${zone}`)) {
  document.cookie = `roundtrip_zone=${zone}; path=/; max-age=31536000; samesite=lax`;
  if (zone !== main.dataset.zone && document.getElementById("zone")) refresh("main");
}

const posts = (form) => form?.getAttribute("method") === "post" && main.contains(form);
const unsaved = new Set([...document.querySelectorAll("[data-unsaved=true]")].map((field) => field.form));
document.addEventListener("input", ({ target }) => {
  if (posts(target.form) && target.type !== "password") unsaved.add(target.form);
});

// A form takes along what was typed into the others, and the next page shows it again.
document.addEventListener("submit", ({ target: form }) => {
  if (!posts(form)) return;
  unsaved.delete(form);
  const fields = [...unsaved].flatMap((other) => [...new FormData(other)]);
  form.elements.kept.value = new URLSearchParams(fields.filter(([, value]) => typeof value === "string"));
  unsaved.clear();
});
addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0) event.preventDefault();
});

// The second half of a double click may land on the next page, where another button has moved in.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && posts(event.target.closest("button")?.form)) event.preventDefault();
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());
keepCurrent();
