// Roundtrip's question box. It appears where its line stands:
// <script src="https://qa.shop.example/public/widget.js" data-product="mug" async></script>
(async () => {
  "use strict";

  const WORDS = {
    en: {
      title: "Ask about this product",
      question: "Your question",
      ask: "Ask",
      waiting: "Answering…",
      note: "An AI writes the answers, and can be wrong.",
      truncated: "The answer was cut short.",
      limited: "That was a lot of questions. Please try again later.",
      failed: "Sorry, there is no answer just now. Please try again.",
    },
    ja: {
      title: "この商品について質問する",
      question: "ご質問",
      ask: "質問する",
      waiting: "回答しています…",
      note: "AIによる回答のため、誤りを含むことがあります。",
      truncated: "回答は途中で終了しました。",
      limited: "ご質問が続いています。時間をおいてお試しください。",
      failed: "申し訳ございません。ただいま回答できません。もう一度お試しください。",
    },
  };

  // It takes the page's font and colours. A page restyles it with ::part().
  const STYLE = `
    :host { display: block; margin: 1em 0; max-width: 40em }
    * { box-sizing: border-box }
    p { margin: .5em 0; overflow-wrap: anywhere; white-space: pre-wrap }
    p:empty { margin: 0 }
    button, input {
      min-height: 44px; padding: .4em .9em; font: inherit; color: inherit; background: none;
      border: 1px solid; border-radius: .5em;
    }
    button { max-width: 100%; cursor: pointer; overflow-wrap: anywhere }
    input { flex: 1; width: 0; font-size: max(1em, 16px) }
    form, [part=replies] { display: flex; gap: .5em; margin: .5em 0 }
    [part=replies] { flex-wrap: wrap }
    [part=replies] button { border-radius: 22px; font-size: .9em }
    [part=title], [part=asked] { font-weight: 600 }
    [part=note] { font-size: .8em }`;

  const script = document.currentScript;
  const productId = script.dataset.product;
  const asked = script.dataset.lang || script.closest("[lang]")?.lang || navigator.language;
  const language = /^ja\b/i.test(asked) ? "ja" : "en";
  const words = WORDS[language];

  const call = (path, options) =>
    fetch(new URL(path, script.src), { credentials: "omit", referrerPolicy: "origin", ...options });

  /** Strings among the children become text, so nobody's words are ever read as HTML. */
  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
    made.append(...children);
    return made;
  }

  /** Gives each event's name and data to the listener. */
  async function readEvents(response, listener) {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const events = (rest + part.value).split("\n\n");
      rest = events.pop();
      for (const event of events) {
        const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(event);
        listener(name, JSON.parse(data));
      }
    }
  }

  const input = element("input", {
    part: "input",
    "aria-label": words.question,
    placeholder: words.question,
    maxlength: 2000,
    autocomplete: "off",
    enterkeyhint: "send",
  });
  const form = element("form", {}, input, element("button", { part: "ask" }, words.ask));
  const echo = element("p", { part: "asked" });
  const answer = element("p", { part: "answer", "aria-live": "polite" });
  const status = element("p", { part: "status", role: "status" });
  let current = new AbortController();

  /** Shows the answer as it comes, and says whether it came to its end. */
  async function ask(question) {
    current.abort();
    const { signal } = (current = new AbortController());
    echo.textContent = question;
    answer.textContent = "";
    answer.setAttribute("aria-busy", true);
    status.textContent = words.waiting;
    let done;
    let response;
    try {
      // With no Content-Type of its own, the request needs no preflight.
      response = await call("questions", {
        method: "POST",
        headers: { Accept: "text/event-stream" },
        body: JSON.stringify({ productId, question }),
        signal,
      });
      if (response.ok) {
        await readEvents(response, (name, data) => {
          if (name === "delta" && !signal.aborted) answer.append(data.text);
          if (name === "done") done = data;
        });
      }
    } catch {
      // A lost connection is shown below, as any other answer without an end.
    }
    if (signal.aborted) return false;
    if (done) {
      status.textContent = done.truncated ? words.truncated : "";
    } else {
      answer.textContent = "";
      status.textContent = response?.status === 429 ? words.limited : words.failed;
    }
    answer.setAttribute("aria-busy", false);
    return Boolean(done);
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const typed = input.value;
    // What could not be answered stays in the box, to be sent again.
    if (typed.trim() && (await ask(typed.trim())) && input.value === typed) input.value = "";
  });

  function buttonOf({ question, label }) {
    const button = element("button", { part: "reply", type: "button" }, label ?? question);
    button.addEventListener("click", () => ask(question));
    return button;
  }

  // A box that could answer nothing is not shown.
  try {
    if (!productId) throw new Error("Its script needs data-product.");
    const response = await call("quick-replies?productId=" + encodeURIComponent(productId));
    const body = await response.json();
    if (!response.ok) throw new Error(body.detail);

    const host = element("div", { class: "roundtrip-questions", lang: language });
    const root = host.attachShadow({ mode: "open" });
    // Unlike a <style>, a constructed sheet passes a strict content security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    root.adoptedStyleSheets = [sheet];
    root.append(
      element(
        "section",
        { "aria-labelledby": "title" },
        element("p", { part: "title", id: "title" }, words.title),
        element("div", { part: "replies" }, ...body.quickReplies.map(buttonOf)),
        form,
        echo,
        answer,
        status,
        element("p", { part: "note" }, words.note),
      ),
    );
    script.after(host);
  } catch (error) {
    console.warn(`Roundtrip's question box is not shown. ${error.message} Is this origin in qa.origins?`);
  }
})();
