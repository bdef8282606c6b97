// Comforts for notes, imports and interests. Everything works without them.

(() => {
  "use strict";

  // Ask before leaving text that has not been kept. A form that is on its way is the server's to look after.
  const FIELDS = ".note-field > :not([readonly]), [data-worth-keeping]";
  const isChanged = (form) =>
    "unsent" in form.dataset ||
    [...form.querySelectorAll(FIELDS)].some((field) => field.value !== field.defaultValue);
  let sent;
  document.addEventListener("submit", ({ target }) => (sent = target), { capture: true });
  document.addEventListener("click", ({ target }) => "discards" in target.dataset && (sent = target.closest("form")));
  for (const name of ["input", "htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(name, () => (sent = null));
  }
  addEventListener("beforeunload", (event) => {
    if ([...document.forms].some((form) => form !== sent && isChanged(form))) event.preventDefault();
  });

  // Refuse what is too large before it is sent.
  for (const field of document.querySelectorAll("[data-most-megabytes]")) {
    field.addEventListener("input", () => {
      const most = field.dataset.mostMegabytes;
      const size = (field.files ? field.files[0] : new Blob([field.value]))?.size;
      const advice = field.files ? "Split it into parts." : "Save it as a file, and choose that.";
      field.setCustomValidity(size > most * 1e6 ? `This can have ${most} MB at most. ${advice}` : "");
      field.reportValidity();
    });
  }

  // A large file takes some seconds before its page of progress appears.
  for (const status of document.querySelectorAll("[data-while-sending]")) {
    const atRest = status.textContent;
    status.closest("form").addEventListener("submit", () => (status.textContent = status.dataset.whileSending));
    addEventListener("pageshow", () => (status.textContent = atRest));
  }

  document.querySelector("[data-tick-all]")?.addEventListener("click", ({ target: button }) => {
    const boxes = [...button.form.querySelectorAll("[type=checkbox]:enabled")];
    const tick = boxes.some((box) => !box.checked);
    for (const box of boxes) box.checked = tick;
    button.textContent = tick ? "Untick all" : "Tick all";
  });
})();
