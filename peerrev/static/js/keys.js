// Single-key shortcuts. They move the real focus, so Tab and screen readers carry on from the same paper.
"use strict";

(() => {
  const choices = document.documentElement.dataset;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const cards = () => all("article.card").filter((card) => !card.closest("details:not([open])"));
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

  function select(card) {
    if (!card) return;
    titleOf(card).focus({ preventScroll: true });
    card.scrollIntoView({ block: "start" });
  }

  function step(by) {
    const list = cards();
    const current = focused();
    if (!current) return select(list.find((card) => card.getBoundingClientRect().top >= 0) ?? list.at(-1));
    const next = list[list.indexOf(current) + by];
    // After the last unread paper comes the button that marks the page read.
    const marker = by > 0 && current.matches("[data-unread] > :last-of-type") && !next?.closest("[data-unread]");
    if (marker && document.querySelector(".mark-page")) document.querySelector(".mark-page button").focus();
    else if (next) select(next);
    else if (by > 0) turnPage();
    else scrollTo(0, 0);
  }

  function move(by) {
    const marker = document.activeElement.closest(".mark-page");
    if (!marker) return step(by);
    const next = cards().find((card) => marker.compareDocumentPosition(card) & Node.DOCUMENT_POSITION_FOLLOWING);
    if (by < 0) select(all("[data-unread] .card").at(-1));
    else if (next) select(next);
    else turnPage();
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

  function markRead() {
    const card = focused();
    const run = card?.closest("[data-unread]");
    if (!run) return;
    const form = document.getElementById("mark");
    const key = run.dataset.unread.split(" ")[all(".card", run).indexOf(card)];
    const value = `${form.dataset.first} ${run.id}_${key}`;
    const button = Object.assign(document.createElement("button"), { name: "stretch", value, hidden: true });
    resumeOnNextPage();
    form.appendChild(button).click();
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
    w: () => stepWord(1),
    W: () => stepWord(-1),
    m: markRead,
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
    if (target.closest(".mark-page") && clicks === 0) resumeOnNextPage(); // pressed by keyboard
  });

  try {
    const isUpToDate = document.getElementById("stopped-here") && !document.querySelector("[data-unread]");
    if (sessionStorage.getItem(GO_ON) && !isUpToDate) select(cards()[0]);
    sessionStorage.removeItem(GO_ON);
  } catch {} // storage is blocked
})();
