// Runs in the page. Each time runs from the call or the event until the result is laid out.

// Less those in caches of a fixed size, which fill slowly and would pass for a leak.
const COUNT_OBJECTS = `
import functools, gc
gc.unfreeze()
kind = functools._lru_cache_wrapper
[x.cache_clear() for x in gc.get_objects() if type(x) is kind and x.cache_info().maxsize]
gc.collect()
len(gc.get_objects())`;

window.bench = {
  async tool(name, input) {
    this.tools ??= await document.modelContext.getTools();
    const tool = this.tools.find((each) => each.name === name);
    const result = JSON.parse(await document.modelContext.executeTool(tool, input));
    if (result.error) throw new Error(`${name}: ${result.error}`);
    return result;
  },

  go(fragment) {
    history.replaceState(null, "", fragment);
    dispatchEvent(new HashChangeEvent("hashchange"));
    return pantrypilot.idle();
  },

  click(selector) {
    document.querySelector(selector).click();
    return pantrypilot.idle();
  },

  type(selector, text) {
    const field = document.querySelector(selector);
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    return pantrypilot.idle();
  },

  /** Ordinary use, by tool and by hand, that leaves the household as it found it. */
  async churn(actions) {
    for (let n = 0; n < actions / 8; n++) {
      await this.go(["#/plan", "#/pantry", `#/recipes?maxPrepMinutes=${n}`, "#/activity"][n % 4]);
      await this.tool("update-shopping-item", { name: `thing ${Math.random()}` });
      await this.tool("save-product", { name: "lemons", price: 1 + Math.random() });
      await this.go("#/shopping");
      await this.click(".list input");
      for (let undone = 0; undone < 3; undone++) await this.tool("undo-last-action", {});
    }
  },

  async python() {
    const interpreter = await import(document.querySelector("link[href*=interpreter]").href);
    return interpreter.loadPyodide();
  },

  /** The first census starts the count of proxies that JavaScript holds of Python objects. */
  async census() {
    const pyodide = await this.python();
    const inside = pyodide._module;
    inside.enable_pyproxy_allocation_tracing();
    return {
      objects: pyodide.runPython(COUNT_OBJECTS),
      heap: inside.HEAP8.length,
      jsProxies: inside._hiwire_num_refs(),
      pyProxies: inside.pyproxy_alloc_map.size,
    };
  },

  async noticesAProxy() {
    const proxy = (await this.python()).runPython("object()");
    const { pyProxies } = await this.census();
    proxy.destroy();
    return pyProxies > (await this.census()).pyProxies;
  },

  async time(verb, ...given) {
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    const start = performance.now();
    await this[verb](...given);
    document.body.getBoundingClientRect();
    return performance.now() - start;
  },
};
