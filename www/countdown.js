// Counts holds down between repaints. Python is asked only when one has run out.
let ticking;

export function countDown(lapsed) {
  clearTimeout(ticking);
  const clocks = [...document.querySelectorAll("[data-until]")];
  if (!clocks.length) return;
  const tick = () => {
    const now = Math.floor(Date.now() / 1000);
    for (const clock of clocks) {
      const left = Math.max(0, clock.dataset.until - now);
      clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    }
    if (clocks.some((clock) => clock.dataset.until <= now)) lapsed();
    else countDown(lapsed);
  };
  ticking = setTimeout(tick, 1000 - (Date.now() % 1000));
}
