// Narrows the category picker as the reader types, and names what is ticked.

(() => {
  "use strict";

  const finder = document.getElementById("find-category");
  const fields = [...document.querySelectorAll(".picker-field")];
  const nameOf = (box) => box.nextElementSibling.textContent;

  finder.addEventListener("input", () => {
    const words = finder.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const field of fields) {
      for (const label of field.querySelectorAll("label")) {
        const text = `${label.textContent} ${label.title}`.toLowerCase();
        label.hidden = !words.every((word) => text.includes(word));
      }
      field.hidden = !field.querySelector("label:not([hidden])");
      field.open = words.length > 0 || field.querySelector(":checked") !== null;
    }
    document.getElementById("no-category").hidden = fields.some((field) => !field.hidden);
  });

  // Enter ticks the category that was typed, and clears the field for the next. When empty, it submits.
  finder.addEventListener("keydown", (event) => {
    const typed = finder.value.trim().toLowerCase();
    if (event.key !== "Enter" || !typed) return;
    event.preventDefault();
    const found = [...finder.form.querySelectorAll("label:not([hidden]) [name=subject]")];
    const isExact = (box) => [box.value, nameOf(box)].some((text) => text.toLowerCase() === typed);
    const box = found.length === 1 ? found[0] : found.find(isExact);
    if (!box) return;
    box.checked = true;
    finder.value = "";
    finder.dispatchEvent(new Event("input"));
    nameTicked();
  });

  function nameTicked() {
    const names = [...finder.form.querySelectorAll(":checked")].map(nameOf);
    document.getElementById("ticked").value = names.length > 4 ? `${names.length} ticked` : names.join(", ");
  }
  finder.form.addEventListener("change", nameTicked);
  addEventListener("pageshow", nameTicked);

  // The welcome has the import box beside the picker. Whichever button is pressed, both are taken.
  const boxes = [...document.querySelectorAll(".import-box form")];
  const isFilled = (form) => [...form.querySelectorAll("textarea, input:not([type=hidden])")].some((field) => field.value.trim());
  document.addEventListener("submit", async (event) => {
    const box = event.target === finder.form ? boxes.find(isFilled) : boxes.find((form) => form === event.target);
    if (!box || event.defaultPrevented) return;
    event.preventDefault();
    if (finder.form.querySelector(":checked")) {
      const request = { method: "POST", body: new FormData(finder.form), redirect: "manual" };
      await fetch(finder.form.action, request).catch(() => {}); // if the site is away, the next request says so
    }
    box.submit();
  });
})();
