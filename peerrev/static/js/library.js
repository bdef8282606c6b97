// Cite and Save without leaving the page. Both work without this.

(() => {
  "use strict";

  const { changed } = inPlace("save-form", (button, saved = false) => {
    button.setAttribute("formaction", button.getAttribute("formaction").replace(/\w+\/$/, saved ? "unsave/" : "save/"));
    button.setAttribute("aria-pressed", saved);
    button.textContent = saved ? "Saved" : "Save";
  });

  document.addEventListener("library:changed", ({ detail: { paper, saved } }) =>
    changed(paper, saved, saved ? "Saved to your library." : "Removed from your library."),
  );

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
