// Offers a chart of one to four words selected in an abstract, and a call. site.js loads this at the first selection.
// It never takes the focus or changes the selection, so copying works as ever.

const MOST_WORDS = 4;
const PAUSE = 400; // in milliseconds: until a selection has come to rest, and a tap on the offer has landed
const LETTERS = "[\\p{L}\\p{M}\\p{N}]";
const { offerStyles, phrases, callTicket } = document.querySelector("[data-offer-styles]").dataset;

const styles = Object.assign(document.createElement("link"), { rel: "stylesheet", href: offerStyles });
const offer = Object.assign(document.createElement("div"), { id: "selection-offers", hidden: true });
const chart = Object.assign(document.createElement("a"), { id: "phrase-offer", rel: "nofollow" });
const call = Object.assign(document.createElement("a"), { id: "call-offer", rel: "nofollow", textContent: "Call it" });
offer.append(chart, call);
let waiting;

const abstractOf = (node) => (node.closest ? node : node.parentElement)?.closest(".abstract");

// A word that the selection cuts through counts whole.
function wholeWords(range) {
  const { startContainer: start, endContainer: end } = range;
  let text = range.toString();
  if (start.data && new RegExp(`^${LETTERS}`, "u").test(text)) {
    text = start.data.slice(0, range.startOffset).match(new RegExp(`${LETTERS}*$`, "u"))[0] + text;
  }
  if (end.data && new RegExp(`${LETTERS}$`, "u").test(text)) {
    text += end.data.slice(range.endOffset).match(new RegExp(`^${LETTERS}*`, "u"))[0];
  }
  return text;
}

function phraseIn(range) {
  const abstract = abstractOf(range.startContainer);
  if (!abstract || abstract !== abstractOf(range.endContainer)) return "";
  if ([...abstract.querySelectorAll("math")].some((formula) => range.intersectsNode(formula))) return "";
  const text = wholeWords(range)
    .replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{M}\p{N}+#]+$/gu, "")
    .replace(/\s+/g, " ")
    .replace(/^[^(]*\)/, "($&") // brackets stay in pairs
    .replace(/\([^)]*$/, "$&)");
  return text.split(" ").length <= MOST_WORDS && /\p{L}/u.test(text) && !/[,;:*]|\. /.test(text) ? text : "";
}

function update() {
  const selection = getSelection();
  const range = selection.isCollapsed ? null : selection.getRangeAt(0);
  const phrase = range ? phraseIn(range) : "";
  offer.hidden = !phrase;
  if (!phrase) return;
  chart.textContent = `Chart “${phrase}”`;
  const asked = new URLSearchParams({ q: phrase });
  chart.href = `${phrases}?${asked}`;
  call.href = `${callTicket}?${asked}`;
  const words = [...range.getClientRects()].at(-1);
  const left = Math.min(words.left, document.documentElement.clientWidth - offer.offsetWidth - 8);
  offer.style.setProperty("--left", `${scrollX + Math.max(left, 8)}px`);
  offer.style.setProperty("--top", `${scrollY + words.bottom + 8}px`);
  offer.classList.toggle("above", words.bottom > innerHeight * 0.65);
}

function updateSoon() {
  clearTimeout(waiting);
  waiting = setTimeout(update, PAUSE);
}

styles.onload = () => {
  document.body.append(offer);
  document.addEventListener("selectionchange", updateSoon);
  updateSoon();
};
document.head.append(styles);
offer.addEventListener("mousedown", (event) => event.preventDefault());
// While the mouse is still selecting, the offer must not come under it.
document.addEventListener("mousemove", ({ buttons, target }) => {
  if (!buttons || offer.contains(target)) return;
  offer.hidden = true;
  updateSoon();
});
document.addEventListener("keydown", ({ key }) => (offer.hidden ||= key === "Escape"));
