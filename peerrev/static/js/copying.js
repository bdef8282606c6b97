// Copies formulas as one line of text. A browser would put each of their symbols on a line of its own.

(() => {
  "use strict";

  const table = (from, to) => Object.fromEntries([...from].map((plain, index) => [plain, [...to][index]]));
  const RAISED = table("0123456789+−-()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿⁱ");
  const LOWERED = table("0123456789+−-()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎");
  const RELATION = /^[=<>≤≥≠≈∼≃≅≡∝∈∉⊂⊆→↦⇒≪≫≲≳]$/;

  const grouped = (text) => (/^([\p{L}\p{N}.]+|.)$/u.test(text) ? text : `(${text})`);

  function script(text, small, sign) {
    const letters = [...text.trim()];
    if (letters.every((letter) => small[letter])) return letters.map((letter) => small[letter]).join("");
    return /^[′″]+$/.test(text) ? text : sign + grouped(text.trim());
  }

  function linear(node) {
    const parts = [...node.children].map(linear);
    const [base, first = "", second = ""] = parts;
    switch (node.localName) {
      case "mspace": case "mphantom": return node.hasAttribute("width") ? " " : "";
      case "msub": case "munder": return base + script(first, LOWERED, "_");
      case "msup": return base + script(first, RAISED, "^");
      case "mover": return base + (/^\P{L}$/u.test(first) ? first : script(first, RAISED, "^"));
      case "msubsup": case "munderover": return base + script(first, LOWERED, "_") + script(second, RAISED, "^");
      case "mfrac": return `${grouped(base)}/${grouped(first)}`;
      case "msqrt": return `√${grouped(parts.join(""))}`;
      case "mroot": return `${script(first, RAISED, "")}√${grouped(base)}`;
      case "mtable": return parts.join("; ");
      case "mtr": return parts.join(" ");
    }
    if (parts.length) return parts.join("");
    const text = node.textContent.replace(/[\u200b\u2061-\u2064]/g, "");
    return RELATION.test(text) ? ` ${text} ` : node.localName === "mi" && /^[a-z]{2,}$/.test(text) ? ` ${text} ` : text;
  }

  document.addEventListener("copy", (event) => {
    const selection = getSelection();
    if (!selection.rangeCount || document.activeElement.matches("input, textarea")) return;
    const copy = document.createElement("div");
    copy.append(selection.getRangeAt(0).cloneContents());
    if (!copy.querySelector("math")) return;
    for (const formula of copy.querySelectorAll("math")) {
      const text = linear(formula).replace(/\s+/g, " ").trim();
      formula.replaceWith(formula.getAttribute("display") === "block" ? ` ${text} ` : text);
    }
    for (const control of copy.querySelectorAll("summary, .card-links")) control.remove();
    for (const block of copy.querySelectorAll("p, h1, h2, h3, br")) block.after("\n");
    event.clipboardData.setData("text/plain", copy.textContent.replace(/ +/g, " ").replace(/\s*\n\s*/g, "\n").trim());
    event.preventDefault();
  });
})();
