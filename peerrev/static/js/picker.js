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
})();
