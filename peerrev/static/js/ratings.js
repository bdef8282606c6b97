// More and Less without leaving the page, which keeps its order. Both work without this.

(() => {
  "use strict";

  const RATINGS = { more: 1, less: -1 };
  const SAID = { 1: "You will see more like this.", "-1": "You will see less like this.", 0: "Your rating is undone." };
  const status = Object.assign(document.createElement("p"), { className: "visually-hidden", role: "status" });
  document.querySelector("main").append(status);

  function show(paper, rating) {
    for (const button of document.querySelectorAll(`[data-paper="${paper}"] [form=rate]`)) {
      const own = RATINGS[button.dataset.action];
      button.setAttribute("aria-pressed", own === rating);
      button.value = own === rating ? 0 : own;
    }
  }

  document.getElementById("rate").addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    event.preventDefault();
    const values = Object.fromEntries(new FormData(form, button));
    // A failure is shown by site.js.
    htmx.ajax("POST", button.getAttribute("formaction"), { source: button, values, swap: "none" }).catch(() => {});
  });

  document.addEventListener("picks:rated", ({ detail: { paper, rating } }) => {
    show(paper, rating);
    status.textContent = SAID[rating];
    history.replaceState({ ...history.state, rated: { ...history.state?.rated, [paper]: rating } }, "");
  });

  // Back may bring the page as it was first sent.
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
    for (const [paper, rating] of Object.entries(history.state?.rated ?? {})) show(paper, rating);
  }
})();
