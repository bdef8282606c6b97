// Single-key shortcuts. They move the real focus, so Tab and screen readers carry on from the same paper.

(() => {
  "use strict";

  const choices = document.documentElement.dataset;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const shown = (selector) => all(selector).filter((element) => !element.closest("details:not([open])"));
  const titleOf = (card) => card?.querySelector("h3 a");
  const GO_ON = "focus the first paper";

  function isInSight(element) {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 40 && top < innerHeight;
  }

  // The paper with the focus, unless the reader has scrolled away from it.
  function focused() {
    const card = document.activeElement.closest("article.card");
    return card && isInSight(card) ? card : null;
  }

  // What an action applies to: the focused card, or the paper whose page this is.
  const subject = () => focused() ?? document.querySelector("article[data-paper]:not(.card)")?.closest("main");
  const control = (action) => subject()?.querySelector(`[data-action=${action}]`);

  function select(stop) {
    if (!stop) return;
    (titleOf(stop) ?? stop.querySelector("button")).focus({ preventScroll: true });
    stop.scrollIntoView({ block: titleOf(stop) ? "start" : "center" });
  }

  // The papers are stops, and so is the button after the last unread one, which marks the page read.
  function move(by) {
    const stops = shown("article.card, .mark-page");
    const current = focused() ?? document.activeElement.closest(".mark-page");
    const next = current
      ? stops[stops.indexOf(current) + by]
      : (stops.find((stop) => stop.getBoundingClientRect().top >= 0) ?? stops.at(-1));
    if (next) select(next);
    else if (current && by > 0) turnPage();
    else if (current) scrollTo(0, 0);
  }

  function resumeOnNextPage() {
    try {
      sessionStorage.setItem(GO_ON, "yes");
    } catch {} // storage is blocked: the first press of j does it
  }

  function turnPage() {
    const link = document.querySelector(".pager [rel=next]");
    if (link) resumeOnNextPage();
    link?.click();
  }

  function stepWord(by) {
    const paper = subject()?.querySelector(".abstract");
    const words = paper && choices.highlights === "on" ? all("[data-word]:not(.again)", paper) : [];
    const index = words.indexOf(document.activeElement);
    const word = words.at(index < 0 ? Math.min(by, 0) : (index + by) % words.length);
    if (word) focused()?.querySelector(".full").setAttribute("open", ""); // it may be in the lines that are cut
    word?.focus();
  }

  function search() {
    const field = document.querySelector("main [name=q], #find-category");
    if (field) field.select();
    else location.assign("/search/");
    field?.focus();
  }

  function help() {
    if (!document.querySelector(".keys-help")) {
      document.body.append(document.getElementById("keys-help").content);
      document.dispatchEvent(new Event("switches-added"));
    }
    document.querySelector(".keys-help").showModal();
  }

  const ACTIONS = {
    j: () => move(1),
    k: () => move(-1),
    a: () => focused()?.querySelector(".full").toggleAttribute("open"),
    o: () => titleOf(focused())?.click(),
    p: () => control("pdf") && open(control("pdf").href, "_blank", "noopener"),
    s: () => control("save")?.click(),
    c: () => control("cite")?.click(),
    l: () => control("lab")?.click(),
    w: () => stepWord(1),
    W: () => stepWord(-1),
    m: () => control("mark")?.click(),
    "+": () => control("more")?.click(),
    "=": () => control("more")?.click(), // + without Shift
    "-": () => control("less")?.click(),
    "[": () => document.querySelector("[data-action=earlier]")?.click(),
    "]": () => document.querySelector("[data-action=later]")?.click(),
    h: () => document.querySelector(".brand").click(),
    "/": search,
    "?": help,
  };

  document.addEventListener("keydown", (event) => {
    // Some keyboards need AltGr, which Windows reports as Ctrl and Alt, for the brackets.
    const isChord = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
    const isTyping = event.target.closest("input:not([type=checkbox]), textarea, select, dialog");
    if (choices.keys !== "on" || isChord || isTyping || !Object.hasOwn(ACTIONS, event.key)) return;
    if (event.repeat && !"jkwW".includes(event.key)) return;
    event.preventDefault();
    ACTIONS[event.key]();
  });

  document.addEventListener("click", ({ target, detail: clicks }) => {
    if (target.closest("[data-action=help]")) help();
    if (target.closest(".mark-page, [data-action=mark]") && clicks === 0) resumeOnNextPage(); // pressed by keyboard
  });

  try {
    const isUpToDate = document.getElementById("stopped-here") && !document.querySelector("[data-unread]");
    if (sessionStorage.getItem(GO_ON) && !isUpToDate) select(shown("article.card")[0]);
    if (sessionStorage.getItem(GO_ON) && document.getElementById("just-marked")) scrollTo(0, 0); // to its Undo
    sessionStorage.removeItem(GO_ON);
  } catch {} // storage is blocked
})();
