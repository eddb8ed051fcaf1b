// The page's side of the service worker: installs it, and offers each new release.
const offer = document.getElementById("update");
let registration;

export async function keepOffline() {
  try {
    registration = await navigator.serviceWorker.register("sw.js");
    watch(navigator.serviceWorker);
  } catch (error) {
    // Plain HTTP and some private windows have no service workers. The app still runs online.
    console.warn("PantryPilot will not work offline here.", error);
  }
}

/** Reloads into the newest release that has been downloaded. */
export function reload() {
  if (!registration?.waiting) return location.reload();
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  registration.waiting.postMessage("take over");
}

function watch(workers) {
  const offerIfWaiting = () => {
    if (registration.waiting && workers.controller) offer.hidden = false;
  };
  const follow = () => registration.installing?.addEventListener("statechange", offerIfWaiting);
  offerIfWaiting();
  follow();
  registration.addEventListener("updatefound", follow);
  offer.querySelector("button").addEventListener("click", reload);

  // An installed app may go weeks without the page load that would look for a release.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}
