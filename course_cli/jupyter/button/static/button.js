// A JupyterLab extension that is small enough to need no build. overrides.json5 places its button.
(window._JUPYTERLAB ??= {})["course-present"] = {
  init() {},
  get: async () => () => ({
    id: "course-present:plugin",
    autoStart: true,
    activate(app) {
      app.commands.addCommand("course:present", {
        label: "Present",
        caption: "Show this notebook, as last saved, as slides (Alt+R)",
        execute() {
          const path = app.shell.currentWidget.context.path.split("/").map(encodeURIComponent);
          window.open(`${app.serviceManager.serverSettings.baseUrl}slides/${path.join("/")}`);
        },
      });
      app.commands.addKeyBinding({ command: "course:present", keys: ["Alt R"], selector: ".jp-Notebook" });
    },
  }),
};
