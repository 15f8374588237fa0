// What every deck does, live or as a file: formulas, keys and printing.

const address = new URL(location);
address.searchParams.delete("token"); // the room can read the address bar
history.replaceState(null, "", address);

function printIfAsked() {
  // People add ?print-pdf to the end of the address, where it is part of the slide's number.
  if (location.hash.includes("print-pdf")) location.replace(`${location.pathname}?print-pdf`);
}
printIfAsked();
addEventListener("hashchange", printIfAsked);

const keys = document.getElementById("keys");
const isTyping = (event) => Boolean(event.target.closest?.(".cell"));
const isPlain = (event) => !(event.ctrlKey || event.metaKey || event.altKey);

addEventListener(
  "keydown",
  (event) => {
    const turn = { PageDown: "next", PageUp: "prev" }[event.key];
    if (isTyping(event) && (turn || event.key === "Escape")) {
      event.target.blur();
      if (turn) Reveal[turn](); // a clicker works wherever the focus was left
    } else if (isTyping(event) || event.target.matches("input") || !isPlain(event)) {
      return;
    } else if (event.key === "?") {
      keys.open ? keys.close() : keys.showModal();
    } else if (event.key.toLowerCase() === "u") {
      Reveal.getCurrentSlide().classList.toggle("unfolded");
    } else {
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);

async function present() {
  window.MathJax = undefined; // its work is done, and widgets would take it for an older version
  await Reveal.initialize({
    width: 1280, height: 720, margin: 0, center: false, controls: false, transition: "none",
    hash: true, slideNumber: "c/t", help: false, maxScale: 4,
    pdfSeparateFragments: false, pdfMaxPagesPerSlide: 1, scrollActivationWidth: null,
    hashOneBasedIndex: !location.search.includes("receiver"), // the speaker view counts from 0
    keyboardCondition: (event) => !isTyping(event) && !keys.open,
    plugins: [RevealNotes],
  });
  // The previews in the speaker view, and a page for printing, get no kernel.
  const settings = document.getElementById("jupyter-config-data");
  if (settings && !/receiver|print-pdf/.test(location.search)) {
    const { fullStaticUrl, main } = JSON.parse(settings.textContent);
    document.head.append(Object.assign(document.createElement("script"), { src: `${fullStaticUrl}/${main}` }));
  }
}

window.MathJax = {
  loader: { load: ["ui/safe"] }, // a formula may not hold a script
  tex: { inlineMath: [["$", "$"]] },
  options: { ignoreHtmlClass: "cell", processHtmlClass: "prose", enableMenu: false },
  // Formulas are measured while every slide is still displayed.
  startup: { pageReady: () => MathJax.startup.defaultPageReady().finally(present) },
};
