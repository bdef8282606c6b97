// Small comforts for every page. Everything works without them.

(() => {
  "use strict";

  const cardOf = (control) => control.closest("[data-paper]").dataset.paper;
  const failure = document.getElementById("failure");
  let hiding;

  function showFailure(text) {
    failure.textContent = text;
    failure.hidden = false;
    clearTimeout(hiding);
    hiding = setTimeout(() => (failure.hidden = true), 10000);
  }

  const reasons = {
    403: "That was not allowed, or this page has expired. Reload it and try again.",
    404: "That is no longer here. Reload the page.",
    429: "That was too many requests. Wait a moment and try again.",
  };
  document.addEventListener("htmx:responseError", ({ detail }) =>
    showFailure(reasons[detail.xhr.status] ?? "Something went wrong on our side. Please try again."),
  );
  for (const name of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(name, () => showFailure("The site did not answer. Check your connection and try again."));
  }
  document.addEventListener("htmx:afterSwap", () => (failure.hidden = true));

  // A form whose buttons, on the cards, act without leaving the page. `show` sets one button to its paper's state.
  window.inPlace = (id, show) => {
    const status = Object.assign(document.createElement("p"), { className: "visually-hidden", role: "status" });
    document.querySelector("main").append(status);
    const buttons = () => [...document.querySelectorAll(`[data-paper] [form=${id}]`)];
    let changes = 0;

    document.addEventListener("submit", (event) => {
      const { target: form, submitter: button } = event;
      if (form.id !== id) return;
      event.preventDefault();
      const values = { ...Object.fromEntries(new FormData(form, button)), next: location.pathname + location.search };
      // A failure is shown above.
      htmx.ajax("POST", button.formAction, { source: button, values, swap: "none" }).catch(() => {});
    });

    async function refresh() {
      const form = document.getElementById(id);
      if (!form) return;
      const before = changes;
      const papers = [...new Set(buttons().map(cardOf))];
      const states = await (await fetch(`${form.dataset.current}?papers=${papers.join("+")}`)).json();
      if (changes !== before) return refresh();
      for (const button of buttons()) show(button, states[cardOf(button)]);
    }

    // Back brings the page as it was sent or left, and she may have changed things elsewhere since.
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") refresh().catch(() => {});
    });

    function changed(paper, state, words) {
      for (const button of buttons()) if (cardOf(button) === paper) show(button, state);
      status.textContent = words;
      changes++;
    }
    return { changed, refresh };
  };

  // Few visits select anything, so the offer to chart selected words is fetched only then.
  const { offerScript } = document.currentScript.dataset;
  document.addEventListener("selectionchange", () => getSelection().isCollapsed || import(offerScript).catch(() => {}));

  // Menus close on Escape, and on a click elsewhere.
  const openMenus = () => document.querySelectorAll(".menu[open]");
  document.addEventListener("click", ({ target }) => {
    for (const menu of openMenus()) menu.open = menu.contains(target);
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    for (const menu of openMenus()) {
      menu.open = false;
      menu.querySelector("summary").focus();
    }
  });

  // Back returns to the abstracts that were open, and so to the same place on the page.
  for (const toggle of document.querySelectorAll(".full")) toggle.open ||= history.state?.opened?.includes(cardOf(toggle));
  document.addEventListener(
    "toggle",
    ({ target }) => {
      if (!target.matches(".full")) return;
      history.replaceState({ ...history.state, opened: [...document.querySelectorAll(".full[open]")].map(cardOf) }, "");
    },
    { capture: true },
  );

  // An abstract that fits, with no more authors to show, has nothing to open.
  function hideNeedlessToggles() {
    const toggles = [...document.querySelectorAll(".full:not([open]):not(:has(.all-authors))")];
    const fits = toggles.map(({ previousElementSibling: text }) => text.scrollHeight <= text.clientHeight + 4);
    toggles.forEach((toggle, index) => toggle.classList.toggle("needless", fits[index]));
  }
  document.fonts.ready.then(hideNeedlessToggles);
  addEventListener("resize", hideNeedlessToggles);
  for (const name of ["preferences", "htmx:afterSettle"]) document.addEventListener(name, hideNeedlessToggles);
})();
