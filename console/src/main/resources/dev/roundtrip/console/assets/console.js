// Keeps live pages current. Every page and form also works without it.
"use strict";

const REFRESH_MS = 2000;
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

async function refresh(selector) {
  const offline = document.getElementById("offline");
  try {
    const response = await fetch(location.href, {
      headers: { "Roundtrip-Refresh": "true" },
      signal: AbortSignal.timeout(GIVE_UP_MS),
    });
    // The session has ended.
    if (response.redirected) return location.reload();
    offline.hidden = response.ok;
    if (!response.ok) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const part of document.querySelectorAll(selector)) patch(part, page.getElementById(idOf(part)));
    main.dataset.refresh = page.querySelector("main").dataset.refresh;
    document.dispatchEvent(new Event("refreshed"));
  } catch {
    offline.hidden = false;
  }
}

async function keepCurrent() {
  while (main.dataset.refresh === "true") {
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
    if (!document.hidden) await refresh("[data-live]");
  }
}

// The server writes times in the browser's zone, which only a script can tell it.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (!document.cookie.split("; ").includes(`roundtrip_zone=${zone}`)) {
  document.cookie = `roundtrip_zone=${zone}; path=/; max-age=31536000; samesite=lax`;
  if (zone !== main.dataset.zone && document.getElementById("zone")) refresh("main");
}

document.querySelector("[data-print]")?.addEventListener("click", () => print());
keepCurrent();
