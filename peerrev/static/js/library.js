// Cite and Save without leaving the page. Both work without this.

(() => {
  "use strict";

  const { changed } = inPlace("save-form", (button, saved = false) => {
    button.formAction = button.formAction.replace(/\w+\/$/, saved ? "unsave/" : "save/");
    button.setAttribute("aria-pressed", saved);
    button.textContent = saved ? "Saved" : "Save";
  });

  document.addEventListener("library:changed", ({ detail: { paper, saved } }) => {
    changed(paper, saved, saved ? "Saved to your library." : "Removed from your library.");
  });

  // The page that asks before saving also says why it cannot.
  document.addEventListener("library:refused", ({ target: button }) => {
    button.form.action = button.formAction;
    button.form.submit();
  });

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-action=cite]");
    if (!link || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    const response = await fetch(`${link.href}?dialog`).catch(() => {});
    if (!response?.ok || response.redirected) return location.assign(link.href);
    // Unlike innerHTML, this runs the script that the dialog brings for its Copy button.
    const dialog = document.createRange().createContextualFragment(await response.text());
    document.getElementById("citation")?.remove();
    document.body.append(dialog);
    document.getElementById("citation").showModal();
  });
})();
