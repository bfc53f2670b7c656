// What the browser keeps for whoever is signed in, and forgetting it in every tab.
// A tab's own storage is out of reach of the others, and a tab can sleep through a message. So each tab holds a copy
// of a stamp that all share, and forgets what it has when it finds that the stamp is gone.
const [SECRET, OWNER, STAMP] = ["doxa.key", "doxa.owner", "doxa.stamp"];
export const THEME = "doxa.theme";

export const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
export const secret = () => sessionStorage.getItem(SECRET) ?? localStorage.getItem(SECRET);

export function keepSecret(text, forGood) {
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(SECRET);
  if (text) (forGood ? localStorage : sessionStorage).setItem(SECRET, text);
}

/** The tab is now used with the key of this name. If it was used with another, it reloads empty, and this is false. */
export function belongTo(name) {
  const [last, own] = [sessionStorage.getItem(OWNER), sessionStorage.getItem(SECRET)];
  const changed = last !== null && last !== name;
  if (changed) sessionStorage.clear();
  if (changed && own) sessionStorage.setItem(SECRET, own);
  sessionStorage.setItem(OWNER, name);
  takeStamp();
  if (changed) reload(window);
  return !changed;
}

export function takeStamp() {
  if (!localStorage.getItem(STAMP)) localStorage.setItem(STAMP, randomId());
  sessionStorage.setItem(STAMP, localStorage.getItem(STAMP));
}

export function signOut() {
  for (const name of Object.keys(localStorage)) if (name !== THEME) localStorage.removeItem(name);
  followSignOut();
}

/** The address goes too, since it can hold a question or a name. */
function followSignOut() {
  const stamp = sessionStorage.getItem(STAMP);
  if (stamp === null || stamp === localStorage.getItem(STAMP)) return;
  sessionStorage.clear();
  top.history.replaceState(null, "", top.location.pathname);
  reload(top);
}

/** Unsaved work does not get to ask whether the page may stay. */
function reload(page) {
  page.addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true);
  page.location.reload();
}

followSignOut();
addEventListener("pageshow", followSignOut);
addEventListener("storage", ({ key, storageArea }) => {
  followSignOut();
  // Another tab has signed in for the whole device, so this one's requests would go with a key that it does not show.
  if (key === SECRET && storageArea === localStorage && secret() && !sessionStorage.getItem(SECRET)) location.reload();
});
