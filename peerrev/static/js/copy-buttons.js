// Buttons that copy an address or a text. Without scripts, it is there to be selected.

(() => {
  "use strict";

  // A dialog brings this script anew, for its own button alone.
  const root = document.currentScript.closest("dialog") ?? document;

  // Only what is on the clipboard says so.
  let restore = () => {};
  function say(control, words) {
    restore();
    const label = control.textContent;
    control.textContent = words;
    restore = () => (control.textContent = label);
  }

  for (const button of root.querySelectorAll("[data-copies]")) {
    const field = document.getElementById(button.dataset.copies);
    button.hidden = false;
    if (button.autofocus) button.focus();
    button.addEventListener("click", async () => {
      field.select();
      try {
        await navigator.clipboard.writeText(field.value);
        say(button, "Copied");
      } catch {
        // A site without HTTPS has only the older way.
        say(button, document.execCommand("copy") ? "Copied" : "Selected: copy it now");
      }
    });
  }

  // A link to a page of text copies that text. Where it cannot, it leads to the page.
  for (const link of root.querySelectorAll("[data-copies-from-page]")) {
    link.addEventListener("click", async (event) => {
      if (!window.ClipboardItem || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      try {
        // Safari lets only the click itself write, so it is handed a promise.
        await navigator.clipboard.write([new ClipboardItem({ "text/plain": textAt(link) })]);
        say(link, "Copied");
      } catch {
        location.assign(link.href);
      }
    });
  }

  async function textAt(link) {
    const page = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "text/html");
    return new Blob([page.getElementById(link.dataset.copiesFromPage).value], { type: "text/plain" });
  }
})();
