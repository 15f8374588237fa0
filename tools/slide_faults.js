// What is wrong with the slide that is showing? Returns a list of sentences.
async (slide) => {
  const faults = new Set();
  const shown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest("aside.notes, mjx-assistive-mml");
  const pictures = [...slide.querySelectorAll("img")].filter(shown);
  for (const picture of pictures) {
    await picture.decode().catch(() => faults.add(`broken picture: ${picture.alt}`));
  }
  const boxes = [...pictures, ...slide.querySelectorAll("mjx-container, .jupyter-widgets, table")]
    .filter(shown)
    .map((element) => element.getBoundingClientRect());

  const walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const [words, parent] = [node.data.trim(), node.parentElement];
    if (!words || !shown(parent) || parent.closest("mjx-container")) continue;
    const range = document.createRange();
    range.selectNode(node);
    boxes.push(range.getBoundingClientRect());
    const size = parseFloat(getComputedStyle(parent).fontSize);
    if (size < 20 && !parent.closest("sub, sup")) faults.add(`text of ${size} px`);
    const isProse = parent.closest(".prose") && !parent.closest("code, pre");
    if (isProse && /\$[^\s\d][^$]*\$|\\[a-z]{2,}|\$\$/.test(words)) faults.add(`raw TeX: ${words}`);
  }
  if (slide.querySelector("mjx-merror, [data-mjx-error]")) faults.add("a formula has an error");
  if ([...slide.querySelectorAll("[data-mime-type$=stderr]")].some(shown)) faults.add("an error");

  if (boxes.length === 0) faults.add("blank");
  const below = Math.max(...boxes.map((box) => box.bottom)) - (innerHeight - 8);
  const beside = Math.max(...boxes.map((box) => Math.max(box.right - (innerWidth - 8), -box.left)));
  if (below > 0) faults.add(`too tall by ${Math.ceil(below)} px`);
  if (beside > 0) faults.add(`too wide by ${Math.ceil(beside)} px`);
  return [...faults];
}
