// Cite and Save without leaving the page. Both work without this.

(() => {
  "use strict";

  function create(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  const status = create("p", { className: "visually-hidden", role: "status" });
  document.querySelector("main").append(status);

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (form.id !== "save-form" || !button) return;
    event.preventDefault();
    const values = { ...Object.fromEntries(new FormData(form)), next: location.pathname + location.search };
    // A failure is shown by site.js.
    htmx.ajax("POST", button.getAttribute("formaction"), { source: button, values, swap: "none" }).catch(() => {});
  });

  document.addEventListener("library:changed", ({ detail: { paper, saved } }) => {
    const [before, after] = saved ? ["save", "unsave"] : ["unsave", "save"];
    for (const button of document.querySelectorAll(`button[formaction$="/${paper}/${before}/"]`)) {
      button.setAttribute("formaction", button.getAttribute("formaction").replace(/\w+\/$/, `${after}/`));
      button.setAttribute("aria-pressed", saved);
      button.textContent = saved ? "Saved" : "Save";
    }
    status.textContent = saved ? "Saved to your library." : "Removed from your library.";
  });

  // The page that asks before saving also says why it cannot.
  document.addEventListener("library:refused", ({ target: button }) => {
    const form = document.getElementById("save-form");
    form.action = button.getAttribute("formaction");
    form.submit();
  });

  function showCitation(bibtex) {
    const text = create("textarea", { value: bibtex, readOnly: true, rows: 12, ariaLabel: "BibTeX entry" });
    const copy = create("button", { className: "primary", autofocus: true, ariaLive: "polite" }, "Copy");
    const close = create("button", {}, "Close");
    const actions = create("p", { className: "actions" }, copy, close);
    const heading = create("h2", {}, "Cite this paper");
    const dialog = create("dialog", { id: "citation", ariaLabel: "Cite this paper" }, heading, text, actions);
    copy.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(bibtex);
        copy.textContent = "Copied";
      } catch {
        text.select();
        copy.textContent = "Selected: copy it now";
      }
    });
    close.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    document.getElementById("citation")?.remove();
    document.body.append(dialog);
    dialog.showModal();
  }

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-action=cite]");
    if (!link || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    const response = await fetch(link.href).catch(() => null);
    if (response?.ok) showCitation(await response.text());
    else location.assign(link.href);
  });
})();
