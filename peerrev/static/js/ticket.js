// Opens the trade ticket in place, for highlights and for links marked data-ticket.

(() => {
  "use strict";

  const sheet = document.getElementById("ticket-sheet");
  const isPhone = matchMedia("(max-width: 40rem)");
  const GAP = 8;
  let opener = null;
  let backButton = null;

  async function open(word, link, typed = {}) {
    close();
    opener = link;
    const values = { ...typed, place: "sheet" };
    sheet.replaceChildren();
    sheet.style.removeProperty("--height");
    htmx.trigger(sheet, "htmx:abort"); // a slower, earlier ticket must not arrive in place of this one
    await htmx.ajax("GET", `/words/${encodeURIComponent(word)}/ticket/`, { source: sheet, target: sheet, values });
    if (opener !== link || !sheet.querySelector(".ticket")) return;
    link.setAttribute("aria-expanded", "true");
    sheet.setAttribute("open", ""); // not show(), which would move the focus and scroll before it is placed
    place(link);
    if (isPhone.matches && window.CloseWatcher) {
      backButton = new CloseWatcher(); // a phone's Back closes the sheet, and does not leave the page
      backButton.onclose = () => close({ returnFocus: true });
    }
    // On a phone, focusing the field would cover the ticket with the keyboard.
    const field = isPhone.matches ? null : sheet.querySelector("[name=shares]");
    (field ?? sheet.querySelector(".close")).focus({ preventScroll: true });
    field?.select();
  }

  function place(link) {
    const word = link.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = sheet;
    const left = Math.max(GAP, Math.min(word.left - 24, document.documentElement.clientWidth - width - GAP));
    const goesAbove = word.bottom + height + GAP > innerHeight && word.top > height + GAP;
    sheet.style.setProperty("--left", `${left + scrollX}px`);
    sheet.style.setProperty("--top", `${scrollY + (goesAbove ? word.top - height - GAP : word.bottom + GAP)}px`);
    if (!isPhone.matches) sheet.scrollIntoView({ block: "nearest" });
  }

  function close({ returnFocus = false } = {}) {
    sheet.removeAttribute("open");
    backButton?.destroy();
    opener?.removeAttribute("aria-expanded");
    // A trade refreshes the market's table and the portfolio, and so replaces the link that was there.
    if (opener && !opener.isConnected) opener = document.querySelector(`[data-ticket="${opener.dataset.ticket}"]`);
    if (returnFocus) opener?.focus({ preventScroll: true });
    opener = null;
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-word], a[data-ticket]");
    if (event.target.closest("#ticket-sheet .close")) {
      close({ returnFocus: true });
    } else if (link && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
      event.preventDefault();
      open(link.dataset.word ?? link.dataset.ticket, link).catch(() => {}); // site.js shows the failure
    } else if (!event.composedPath().includes(sheet)) {
      close();
    }
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && sheet.open) close({ returnFocus: true });
  });

  document.addEventListener("traded", ({ detail: { word, held } }) => {
    for (const highlight of document.querySelectorAll(`[data-word="${CSS.escape(word)}"]`)) {
      highlight.toggleAttribute("data-held", held);
    }
  });

  // A phone's sheet grows upward, so it keeps its height while it answers, and its buttons their place.
  const keepHeight = () => sheet.open && sheet.style.setProperty("--height", `${sheet.offsetHeight}px`);
  document.addEventListener("submit", keepHeight, { capture: true });
  sheet.addEventListener("click", ({ target }) => {
    if (!target.closest("summary")) return;
    sheet.style.removeProperty("--height");
    if (!isPhone.matches) requestAnimationFrame(() => sheet.scrollIntoView({ block: "nearest" }));
  });

  // The server refuses an order that was not quoted, so a press that outruns the quote waits for it.
  let unquoted, waiting;
  const quoteOf = (element) => element.closest(".ticket")?.querySelector(".quote");
  document.addEventListener("input", ({ target }) => ([unquoted, waiting] = [quoteOf(target), null]));
  document.addEventListener("htmx:beforeRequest", ({ target }) => target === unquoted && (unquoted = null));
  document.addEventListener(
    "submit",
    (event) => {
      const [form, quote] = [event.target, quoteOf(event.target)];
      if (form.method !== "post" || !quote || !(quote === unquoted || quote.matches(".htmx-request"))) return;
      event.preventDefault();
      event.stopPropagation();
      waiting ??= { quote, button: event.submitter, price: form.seen_price.value };
    },
    { capture: true },
  );
  document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (target !== waiting?.quote || target === unquoted) return;
    const { button, price } = waiting;
    waiting = null;
    button.form.seen_price.value = price; // if it has moved, the server shows the new quote first
    if (detail.successful) setTimeout(() => button.click());
  });

  // A visitor's ticket says where it was opened, and opens there again after they have signed up.
  sheet.addEventListener("formdata", ({ target: form, formData }) => {
    if (form.method !== "get") return;
    formData.set("page", location.pathname + location.search);
    formData.set("paper", opener?.closest("[data-paper]")?.dataset.paper ?? "");
  });

  const resumed = new URLSearchParams(location.hash.slice(1));
  if (resumed.has("trade")) {
    history.replaceState(null, "", location.pathname + location.search);
    const word = CSS.escape(resumed.get("trade"));
    const selector = `:is([data-word="${word}"], [data-ticket="${word}"])`;
    const paper = document.querySelector(`[data-paper="${CSS.escape(resumed.get("paper") ?? "")}"]`);
    const link = paper?.querySelector(selector) ?? document.querySelector(selector) ?? document.querySelector("h1");
    link.closest(".card")?.querySelector(".full").setAttribute("open", "");
    document.fonts.ready.then(() => {
      link.scrollIntoView({ block: "center" });
      const typed = [...resumed].filter(([name, value]) => value && ["shares", "unit", "limit"].includes(name));
      return open(resumed.get("trade"), link, Object.fromEntries(typed));
    });
  }
})();
