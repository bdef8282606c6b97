// A lab's pages: the device's time zone, copying, and turning a projector's pages. All work without it.

(() => {
  "use strict";

  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const field of document.querySelectorAll("[data-device-zone]")) {
    if (!field.options || [...field.options].some(({ value }) => value === zone)) field.value = zone;
  }

  // Only what is on the clipboard says so.
  let restore = () => {};
  function say(control, words) {
    restore();
    const label = control.textContent;
    control.textContent = words;
    restore = () => (control.textContent = label);
  }

  for (const button of document.querySelectorAll("[data-copies]")) {
    const field = document.getElementById(button.dataset.copies);
    button.hidden = false;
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
  for (const link of document.querySelectorAll("[data-copies-from-page]")) {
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

  // Presenters' clickers send Page Up and Page Down, which first scroll a page that does not fit.
  if (document.documentElement.matches(".lab-projector")) {
    addEventListener("keydown", ({ key, altKey, metaKey }) => {
      const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
      const way = { ArrowRight: "next", ArrowLeft: "prev", PageDown: isAtEnd && "next", PageUp: !scrollY && "prev" }[key];
      if (way && !altKey && !metaKey) document.querySelector(`.pager [rel=${way}]`)?.click();
    });
  }
})();
