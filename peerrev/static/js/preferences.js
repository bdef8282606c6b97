// The reader's display choices. The browser keeps them and CSS applies them, so one cached page suits all.

(() => {
  "use strict";

  const DEFAULTS = { highlights: "on", abstracts: "off", keys: "on" };
  const choices = document.documentElement.dataset;

  function load() {
    Object.assign(choices, DEFAULTS);
    try {
      for (const name in DEFAULTS) choices[name] = localStorage.getItem(name) ?? DEFAULTS[name];
    } catch {} // storage is blocked
  }

  function show() {
    for (const box of document.querySelectorAll("[data-preference]")) {
      box.checked = choices[box.dataset.preference] === "on";
    }
    document.dispatchEvent(new Event("preferences"));
  }

  load();
  document.addEventListener("change", ({ target: { dataset, checked } }) => {
    if (!dataset.preference) return;
    choices[dataset.preference] = checked ? "on" : "off";
    try {
      localStorage.setItem(dataset.preference, choices[dataset.preference]);
    } catch {} // the choice lasts for this page
    show();
  });
  document.addEventListener("switches-added", show);
  // They may have changed in another tab, or while this page was behind the Back button.
  for (const name of ["storage", "pageshow"]) {
    addEventListener(name, () => {
      load();
      show();
    });
  }
})();
