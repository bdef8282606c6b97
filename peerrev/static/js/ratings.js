// More and Less without leaving the page, which keeps its order. Both work without this.

(() => {
  "use strict";

  const RATINGS = { more: 1, less: -1 };
  const SAID = { 1: "You will see more like this.", "-1": "You will see less like this.", 0: "Your rating is undone." };

  const { changed, refresh } = inPlace("rate", (button, rating) => {
    const own = RATINGS[button.dataset.action];
    button.setAttribute("aria-pressed", own === rating);
    button.value = own === rating ? 0 : own;
  });

  document.addEventListener("picks:rated", ({ detail: { paper, rating } }) => changed(paper, rating, SAID[rating]));

  // Saving may have taken back a Less.
  document.addEventListener("library:changed", ({ detail: { paper } }) => {
    if (document.querySelector(`[data-paper="${paper}"] [data-action=less][aria-pressed=true]`)) refresh().catch(() => {});
  });
})();
