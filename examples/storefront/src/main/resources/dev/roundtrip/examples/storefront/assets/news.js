// Keeps an order's page current, and says so while it cannot.
const EVERY_MS = 2000;
const { order, news } = document.querySelector("[data-news]").dataset;
const stale = document.getElementById("stale");

async function look() {
  if (!document.hidden) {
    try {
      const answer = await fetch(`${order}/news`, { signal: AbortSignal.timeout(15000) });
      stale.hidden = answer.ok;
      if (answer.ok && (await answer.text()) !== news) {
        return location.reload();
      }
    } catch {
      stale.hidden = false;
    }
  }
  setTimeout(look, EVERY_MS);
}

setTimeout(look, EVERY_MS / 4);
