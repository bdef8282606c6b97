// A lab's pages: the device's time zone, copying a link, and turning a projector's pages. All work without it.

(() => {
  "use strict";

  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const field of document.querySelectorAll("[data-device-zone]")) {
    if (!field.options || [...field.options].some(({ value }) => value === zone)) field.value = zone;
  }

  for (const button of document.querySelectorAll("[data-copies]")) {
    const field = document.getElementById(button.dataset.copies);
    button.hidden = false;
    button.addEventListener("click", async () => {
      field.select();
      try {
        await navigator.clipboard.writeText(field.value);
        button.textContent = "Copied";
      } catch {
        // A site without HTTPS has only the older way.
        button.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it now";
      }
    });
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
