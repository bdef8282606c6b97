// More and Less without leaving the page, which keeps its order. Both work without this.

(() => {
  "use strict";

  const RATINGS = { more: 1, less: -1 };
  const SAID = { 1: "You will see more like this.", "-1": "You will see less like this.", 0: "Your rating is undone." };
  const status = Object.assign(document.createElement("p"), { className: "visually-hidden", role: "status" });
  document.querySelector("main").append(status);
  const form = document.getElementById("rate");
  let changes = 0;

  function show(paper, rating) {
    for (const button of document.querySelectorAll(`[data-paper="${paper}"] [form=rate]`)) {
      const own = RATINGS[button.dataset.action];
      button.setAttribute("aria-pressed", own === rating);
      button.value = own === rating ? 0 : own;
    }
  }

  form.addEventListener("submit", (event) => {
    const button = event.submitter;
    event.preventDefault();
    const values = Object.fromEntries(new FormData(form, button));
    // A failure is shown by site.js.
    htmx.ajax("POST", button.getAttribute("formaction"), { source: button, values, swap: "none" }).catch(() => {});
  });

  document.addEventListener("picks:rated", ({ detail: { paper, rating } }) => {
    show(paper, rating);
    status.textContent = SAID[rating];
    changes++;
  });

  async function refresh() {
    const before = changes;
    const papers = [...document.querySelectorAll("[data-paper]:has([form=rate])")].map((card) => card.dataset.paper);
    const ratings = await (await fetch(`${form.dataset.current}?papers=${papers.join("+")}`)).json();
    if (changes !== before) return refresh();
    for (const paper of papers) show(paper, ratings[paper] ?? 0);
  }

  // Saving may have taken back a Less.
  document.addEventListener("library:changed", ({ detail: { paper } }) => {
    if (document.querySelector(`[data-paper="${paper}"] [data-action=less][aria-pressed=true]`)) refresh().catch(() => {});
  });

  // Back brings the page as it was sent or left, and she may have rated elsewhere since.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") refresh().catch(() => {});
  });
})();
