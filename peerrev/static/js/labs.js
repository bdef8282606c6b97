// A lab's pages: the device's time zone, and turning a projector's pages. Both work without it.

(() => {
  "use strict";

  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const field of document.querySelectorAll("[data-device-zone]")) {
    if (!field.options || [...field.options].some(({ value }) => value === zone)) field.value = zone;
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
