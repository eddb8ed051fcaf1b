// Shows one tool to a grocer's frame, for just as long as Python paints that frame.
const SHARED = "get-shopping-list";
const { partner } = document.body.dataset;
// A frame of our own origin would see every tool, whatever `exposedTo` said.
export const partnerUrl = partner && new URL(partner).origin !== location.origin ? partner : "";
let offer;
let exposed = false;

/** Registers a tool. The shared one is kept in hand, as its audience is fixed when it registers. */
export function withPartner(register) {
  return (tool) => {
    if (!partnerUrl || tool.name !== SHARED) return register(tool);
    let current;
    offer = () => {
      current?.abort();
      current = new AbortController();
      const audience = exposed ? { exposedTo: [new URL(partnerUrl).origin] } : {};
      register(tool, { signal: current.signal, ...audience });
    };
    offer();
  };
}

export function followSwitch() {
  const wanted = Boolean(document.getElementById("partner-frame"));
  if (wanted === exposed) return;
  exposed = wanted;
  offer?.();
}
