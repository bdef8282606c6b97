// Suggest and Vote without leaving the page. Both work without this. Only a lab's members load it.

(() => {
  "use strict";

  const pageForm = () => document.getElementById("lab-form");
  const partsNamed = (name) => document.querySelectorAll(`[data-lab="${name}"]`);
  const status = Object.assign(document.createElement("p"), { className: "visually-hidden", role: "status" });
  document.querySelector("main").append(status);
  document.getElementById("keys-help").content.querySelector("dl dt:last-of-type").before(document.getElementById("lab-key").content);

  // A failure is shown by site.js.
  const ask = (verb, address, source, values) => htmx.ajax(verb, address, { source, values, swap: "none" }).catch(() => {});

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (form !== pageForm() && !form.closest(".lab-foot")) return;
    event.preventDefault();
    const values = Object.fromEntries([...new FormData(pageForm()), ...new FormData(form, button)]);
    ask("POST", button.getAttribute("formaction") ?? form.getAttribute("action"), button, values);
  });

  document.addEventListener("htmx:afterRequest", ({ detail: { elt: source, xhr, successful } }) => {
    if (!successful || !(source === pageForm() || source.closest("[data-lab]"))) return;
    const card = source.closest("article");
    const hadFocus = card?.contains(document.activeElement);
    for (const part of new DOMParser().parseFromString(xhr.response, "text/html").querySelectorAll("[data-lab]")) {
      for (const old of partsNamed(part.dataset.lab)) replace(old, part.cloneNode(true), source);
    }
    if (card) settle(card, source, hadFocus);
  });

  // A sentence that she has begun outlasts a vote beside it.
  function replace(old, part, source) {
    const form = old.querySelector("form");
    if (form?.elements.comment.value && form !== source.form) {
      part.querySelector("form")?.remove();
      part.append(form);
    }
    old.replaceWith(part);
  }

  function settle(card, pressed, hadFocus) {
    const foot = card.querySelector(".lab-foot");
    const undo = foot.querySelector("[data-undo]");
    status.textContent = [...foot.querySelectorAll("a, .quiet")].map((line) => line.textContent).join(". ");
    // The key that suggested also undoes.
    if (undo) for (const other of card.querySelectorAll("[data-action=lab]")) delete other.dataset.action;
    if (undo) undo.dataset.action = "lab";
    const choice = foot.querySelector(".lab-choice button");
    if (choice) return choice.focus();
    if (!hadFocus || card.contains(document.activeElement)) return;
    const suggestion = pressed.getAttribute("formaction")?.replace(/\w+\/$/, "") ?? "";
    const next = foot.querySelector(`[formaction^="${suggestion}"]`) ?? card.querySelector("[data-lab][data-action], [aria-pressed][form=lab-form]");
    next?.focus({ preventScroll: true });
  }

  function cancel(choice) {
    choice?.closest("article").querySelector("button[data-lab]").focus();
    choice?.remove();
  }
  document.addEventListener("click", ({ target }) => target.matches("[data-cancel]") && cancel(target.form));
  document.addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && !target.form?.elements.comment?.value) cancel(target.closest(".lab-choice"));
  });

  // Back may bring the page as it was before she voted.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
    const papers = new Set([...document.querySelectorAll("button[data-lab]")].map((button) => button.value));
    const query = new URLSearchParams([...papers].slice(0, 150).map((paper) => ["paper", paper]));
    ask("GET", `${pageForm().dataset.refresh}?${query}`, pageForm());
  });
})();
