// Runs before a page's own scripts, and notes when it passes each stage, in ms from navigation.
const pause = () => new Promise((resolve) => setTimeout(resolve, 5));

async function when(condition) {
  while (!(await condition())) await pause();
  return performance.now();
}

async function firstView() {
  await when(() => document.querySelector("#app > :not(.splash)"));
  await new Promise(requestAnimationFrame);
  return performance.now();
}

async function firstCall() {
  const tools = await document.modelContext.getTools();
  await document.modelContext.executeTool(tools.find(({ name }) => name === "get-meal-plan"), {});
  return performance.now();
}

async function timeBaseline() {
  return { ready: await when(() => document.documentElement?.dataset.ready) };
}

async function timeApp() {
  let shift = 0;
  new PerformanceObserver((shifts) => {
    for (const { value } of shifts.getEntries()) shift += value;
  }).observe({ type: "layout-shift", buffered: true });
  const viewing = firstView();
  const tools = await when(async () => (await document.modelContext.getTools()).length);
  const call = await firstCall();
  const live = await when(() => document.documentElement.dataset.ready);
  const view = await viewing;
  await new Promise((resolve) => setTimeout(resolve, 300));
  return { view, tools, call, live, shift };
}

if (window === top) window.stages = location.pathname === "/stock/" ? timeBaseline() : timeApp();
