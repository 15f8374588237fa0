// Gives a deck its kernel. JupyterLab's loader fetches this file as an extension, and hands it the
// libraries that Lab is made of. The promise that never settles keeps Lab itself from starting.
(window._JUPYTERLAB ??= {}).deck = { init: (shared) => new Promise(() => goLive(shared)) };

function goLive(shared) {
  const settings = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const bar = document.getElementById("status");
  const cells = settings.cells.map((cell, number) => {
    const node = document.querySelector(`.cell[data-cell="${number}"]`); // null if it is skipped
    const key = `${settings.path} ${number} ${cell.source}`; // an edit outlasts a reload
    return { ...cell, number, key, node, editor: node?.firstChild, stored: node?.lastChild };
  });
  const codeOf = (cell) => sessionStorage.getItem(cell.key) ?? cell.source;
  const cellsIn = (root) => cells.filter((cell) => root.contains(cell.node));

  let session = null; // the kernel, with how many cells it has run
  let asked = []; // the cells that the presenter wants to see run
  let stop = settings.isTrusted ? "" : "This notebook is not trusted, so its code has not been run.";
  let isWorking = false;
  let running = null;

  function say(message, button = "", action = null) {
    bar.hidden = !message;
    bar.firstChild.textContent = message;
    Object.assign(bar.lastChild, { textContent: button, onclick: action });
    document.body.dataset.kernel = stop ? "stopped" : message ? "busy" : "ready";
  }

  async function library(name) {
    return (await Object.values(shared[name])[0].get())();
  }

  let libraries;
  async function loadLibraries() {
    await new Promise((onload, onerror) => {
      const script = Object.assign(document.createElement("script"), { onload, onerror });
      document.head.append(Object.assign(script, { src: settings.widgets }));
    });
    const container = window._JUPYTERLAB["@jupyter-widgets/jupyterlab-manager"];
    await container.init(shared);
    const names = ["services", "rendermime", "outputarea"].map((name) => `@jupyterlab/${name}`);
    const parts = await Promise.all([...names, "@lumino/widgets"].map(library));
    return Object.assign({ widgets: (await container.get("./extension"))() }, ...parts);
  }

  async function connect() {
    const lab = await (libraries ??= loadLibraries());
    const request = (path, options) =>
      lab.ServerConnection.makeRequest(location.origin + path, options, lab.ServerConnection.makeSettings());
    const response = await request(location.pathname, { method: "POST" });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const kernel = new lab.KernelConnection({ model: await response.json() });

    const rendermime = new lab.RenderMimeRegistry({ initialFactories: lab.standardRendererFactories });
    const manager = new lab.widgets.KernelWidgetManager(kernel, rendermime);
    const registry = { registerWidget: (data) => manager.register(data) };
    for (const plugin of lab.widgets.default) if (!plugin.provides) plugin.activate(null, registry);
    const createRenderer = (options) => new lab.widgets.WidgetRenderer(options, manager);
    rendermime.addFactory({ safe: false, mimeTypes: [WIDGET], createRenderer }, -10);

    const lost = new Promise((resolve) => {
      kernel.statusChanged.connect((_, now) => /dead|restarting/.test(now) && resolve());
      kernel.connectionStatusChanged.connect((_, now) => now === "disconnected" && resolve());
    });
    const end = () => {
      kernel.dispose();
      request(`${settings.baseUrl}api/kernels/${kernel.id}`, { method: "DELETE", keepalive: true }).catch(() => {});
    };
    const started = { lab, kernel, rendermime, end, done: 0 };
    lost.then(() => {
      if (session !== started) return;
      sessionStorage.removeItem(running?.key); // an edit that killed this kernel would kill the next
      abandon("The kernel has died.");
    });
    await kernel.info;
    return started;
  }

  function abandon(reason) {
    const old = session;
    [session, stop, asked] = [null, reason, []];
    old?.end();
    cells.filter((cell) => codeOf(cell) === cell.source).forEach(showStored); // views are dead now
    work();
  }

  function showStored(cell) {
    cell.area?.dispose();
    cell.area = null;
    cell.node?.append(cell.stored);
  }

  function showLive(cell, area, lab) {
    cell.area?.dispose();
    cell.stored.remove();
    lab.Widget.attach((cell.area = area), cell.node);
  }

  // The stored outputs stay, unless the presenter asked for the run or the cell makes a view.
  async function run(cell, isAsked, current) {
    const { lab, kernel, rendermime } = current;
    const area = new lab.OutputArea({ model: new lab.OutputAreaModel({ trusted: true }), rendermime });
    const isShown = isAsked || codeOf(cell) !== cell.source;
    area.addClass("outputs");
    if (isShown) showLive(cell, area, lab);
    cell.node?.classList.add("running");
    area.future = kernel.requestExecute({ code: codeOf(cell), allow_stdin: false, stop_on_error: false });
    const reply = await area.future.done.finally(() => cell.node?.classList.remove("running"));

    const views = area.model.toJSON().map((output) => output.data?.[WIDGET] && output.data["text/plain"]);
    views.forEach((text, place) => text?.endsWith(" ...") && area.widgets[place].hide()); // progress
    if (!isShown && cell.node && views.some((text) => text && !text.endsWith(" ..."))) showLive(cell, area, lab);
    const { status, ename, evalue } = reply.content;
    if (ename !== "KeyboardInterrupt") current.done = Math.max(current.done, cell.number + 1);
    if (status === "error" && !isShown && !cell.fails) stop ||= `Slide ${cell.slide}: ${ename}: ${evalue}`;
  }

  // Run every cell up to the end of the slide that shows, and those that were asked for.
  async function work() {
    if (isWorking) return;
    isWorking = true;
    while (!stop) {
      const done = session?.done ?? 0;
      const isAsked = asked.length > 0 && asked[0].number <= done;
      const goal = Math.max(Reveal.getCurrentSlide().dataset.reach, ...asked.map((cell) => cell.number));
      if (session ? !isAsked && done >= goal : !cells.length) break;
      const current = session;
      try {
        if (current) {
          const cell = isAsked ? asked.shift() : cells[done];
          say(`${isAsked ? "Running" : "Catching up with"} slide ${cell.slide} ...`, "I: interrupt", interrupt);
          await run((running = cell), isAsked, current).finally(() => (running = null));
        } else {
          say("Starting the kernel ...");
          session = await connect();
        }
      } catch (error) {
        if (session === current) abandon(`The kernel cannot be reached: ${error.message ?? "no server"}.`);
      }
    }
    isWorking = false;
    say(stop, session ? "C: carry on" : "C: start a kernel", carryOn);
  }

  function carryOn() {
    stop = "";
    work();
  }

  function interrupt() {
    if (!isWorking) return;
    [stop, asked] = ["Interrupted.", []];
    session?.kernel.interrupt();
  }

  function ask(cell) {
    sessionStorage.setItem(cell.key, cell.editor.innerText.trimEnd());
    if (codeOf(cell) === cell.source.trimEnd()) sessionStorage.removeItem(cell.key);
    if (!asked.includes(cell)) asked.push(cell);
    carryOn();
  }

  function restore(cell) {
    const wasRun = codeOf(cell) !== cell.source;
    sessionStorage.removeItem(cell.key);
    cell.editor.innerHTML = cell.coloured;
    if (wasRun) ask(cell); // so that the kernel forgets the edit too
  }

  function edit(slide) {
    const showing = () => cellsIn(slide).find((cell) => cell.editor.checkVisibility({ visibilityProperty: true }));
    if (!slide.querySelector(".cell:not(.folded)")) slide.classList.add("unfolded");
    while (cellsIn(slide).length && !showing() && Reveal.nextFragment());
    const editor = showing()?.editor;
    editor?.focus();
    if (editor) getSelection().collapse(editor, editor.childNodes.length);
  }

  addEventListener("keydown", (event) => {
    const slide = Reveal.getCurrentSlide();
    const here = cells.find((cell) => cell.editor === event.target);
    const action = { enter: () => edit(slide), r: () => cellsIn(slide).forEach(restore), i: interrupt,
                     c: () => (event.shiftKey ? abandon("") : carryOn()) }[event.key.toLowerCase()];
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey || event.shiftKey)) {
      (here ? [here] : cellsIn(slide).filter((cell) => !cell.node.closest(".fragment:not(.visible)"))).forEach(ask);
    } else if (event.key === "Enter" && here) {
      const before = getSelection().getRangeAt(0).cloneRange();
      before.setStart(here.editor, 0);
      const line = before.toString().split("\n").pop();
      document.execCommand("insertLineBreak");
      document.execCommand("insertText", false, line.match(/^ */)[0] + (line.endsWith(":") ? "    " : ""));
    } else if (action && event.target === document.body && isPlain(event) && !Reveal.isOverview()) {
      action();
    } else {
      return;
    }
    event.preventDefault();
  }, { capture: true });

  for (const cell of cells.filter((cell) => cell.node)) {
    cell.coloured = cell.editor.innerHTML;
    if (codeOf(cell) !== cell.source) cell.editor.textContent = codeOf(cell);
    Object.assign(cell.editor, { contentEditable: "plaintext-only", spellcheck: false, role: "textbox", ariaLabel: "Code" });
  }
  bar.onmousedown = (event) => event.preventDefault(); // the keys stay with the deck
  addEventListener("pagehide", () => abandon("The kernel ended when the deck was closed."));
  Reveal.on("slidechanged", work);
  work();
}
