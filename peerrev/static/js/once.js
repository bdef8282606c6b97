// One intention is one action. The second half of a double click, or a second Enter, does nothing: by then the
// answer to the first may have put another button there, or another page.

(() => {
  "use strict";

  // In milliseconds: the slowest double click, the time to see an answer, and how long to wait for one.
  const [DOUBLE, NOTICE, PATIENCE] = [800, 300, 10000];
  const shield = Object.assign(document.createElement("div"), { id: "shield" });
  let press, guarded, lowering;

  function lower() {
    guarded = null;
    shield.remove();
  }

  function raise(against, until) {
    guarded = against;
    if (!against.key) {
      shield.style.translate = `${against.x}px ${against.y}px`;
      document.documentElement.append(shield);
    }
    clearTimeout(lowering);
    lowering = setTimeout(lower, until - Date.now());
  }

  const answered = (sent) => raise(sent, Math.max(sent.at + DOUBLE, Date.now() + NOTICE));
  const sending = () => press && Date.now() - press.at < DOUBLE && raise(press, Date.now() + PATIENCE);
  const before = (name, listener) => addEventListener(name, listener, { capture: true });

  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  before("mousedown", (event) => event.target === shield && swallow(event));
  before("click", (event) => {
    if (event.target === shield) return swallow(event);
    if (!event.detail) return;
    press = { at: Date.now(), x: event.clientX, y: event.clientY };
    if (event.target.closest("dialog .close, [method=dialog] button")) answered(press); // it uncovers the page
  });
  before("keydown", (event) => {
    if (guarded?.key === event.key) return swallow(event);
    if (guarded?.key) lower();
    press = ["Enter", " "].includes(event.key) ? { at: Date.now(), key: event.key } : null;
  });
  before("input", lower);

  addEventListener("htmx:beforeSend", ({ detail: { requestConfig, target, xhr } }) => {
    if (requestConfig.verb === "get" && target.id !== "ticket-sheet") return;
    sending();
    xhr.addEventListener("loadend", () => guarded && answered(guarded));
  });
  addEventListener("submit", (event) => event.target.method === "post" && !event.defaultPrevented && sending());

  // The guard carries over to the page that answers. After a link it is needed only if a form is now at that spot.
  try {
    const { sent, last } = JSON.parse(sessionStorage.getItem("sent")) ?? {};
    sessionStorage.removeItem("sent");
    if (sent && Date.now() - sent.at < PATIENCE) answered(sent);
    else if (last?.x && Date.now() - last.at < DOUBLE) {
      raise(last, last.at + DOUBLE);
      const isOnForm = () => document.elementsFromPoint(last.x, last.y).some(({ method }) => method === "post");
      addEventListener("DOMContentLoaded", () => isOnForm() || lower());
    }
    addEventListener("pagehide", () => {
      sessionStorage.setItem("sent", JSON.stringify({ sent: guarded, last: press }));
      lower();
    });
  } catch {} // storage is blocked
})();
