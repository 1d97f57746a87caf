// Shows the parts of the page that the table sends, and sends back the id of whatever is pressed.
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

// The table sends something at least every ten seconds.
const SILENCE_MS = 25000;
const RETRY_MS = 1500;
const ANSWER_MS = 4000;
// How far a thumb must take a card or a die, and how far it may stray in a plain press.
const PULL_PX = 44;
const STRAY_PX = 10;

// Showing

/** Changes only what differs, so that a card under the thumb, an open list and the scrolling all stay. */
function update(element, wanted) {
  const children = [...wanted.childNodes];
  children.forEach((child, index) => {
    const old = element.childNodes[index];
    if (!old) element.append(child);
    else if (old.nodeName !== child.nodeName || old.dataset?.key !== child.dataset?.key) old.replaceWith(child);
    else if (old.nodeType === Node.TEXT_NODE) old.data = child.data;
    else {
      for (const name of new Set([...old.getAttributeNames(), ...child.getAttributeNames()])) {
        const value = child.getAttribute(name);
        const ours = name === "open" || name === "style" || (name === "src" && child.dataset.src);
        if (ours || value === old.getAttribute(name)) continue;
        if (value === null) old.removeAttribute(name);
        else old.setAttribute(name, value);
      }
      update(old, child);
    }
  });
  while (element.childNodes.length > children.length) element.lastChild.remove();
}

// The browser's own lazy loading fetches a whole row of cards, most of them out of sight.
const inSight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting && target.getAttribute("src") !== target.dataset.src) target.src = target.dataset.src;
  }
});

function watchCards() {
  inSight.disconnect();
  for (const picture of all("img[data-src]")) inSight.observe(picture);
}

const news = () => ({
  table: all("#now .yours").length,
  clues: all("#clues :is(article, figure)").length,
  messages: all("#messages .received").length,
});

function show(parts) {
  const before = one("#hero h1") && news();
  for (const [name, html] of Object.entries(parts)) {
    const wanted = document.createElement("template");
    wanted.innerHTML = html;
    update(document.getElementById(name), wanted.content);
  }
  watchCards();
  for (const [name, count] of Object.entries(before ? news() : {})) {
    const tab = one(`[data-tab=${name}]`);
    if (count > before[name]) {
      tab.classList.toggle("news", one(`[data-page=${name}]`).hidden);
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
    } else if (!count) tab.classList.remove("news");
  }
  // On a short screen a new turn comes before the last one's dice.
  if (parts.now && (!parts.draw || one(".target"))) one("[data-page=table] .scroll").scrollTo(0, 0);
  else if (parts.draw) one("#draw").scrollIntoView({ block: "nearest" });
}

function openTab(name) {
  for (const page of all("[data-page]")) page.hidden = page.dataset.page !== name;
  for (const tab of all("[data-tab]")) tab.setAttribute("aria-current", tab.dataset.tab === name);
  one(`[data-tab=${name}]`).classList.remove("news");
}

let noticeTimer;
function say(text) {
  Object.assign(one("#notice"), { textContent: text, hidden: !text });
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(say, 5000, "");
}

// Listening

let events;
let watchdog;
function listenIn(milliseconds) {
  clearTimeout(watchdog);
  watchdog = setTimeout(listen, milliseconds);
}

function listen() {
  events?.close();
  events = new EventSource("/events");
  listenIn(SILENCE_MS);
  events.onmessage = (event) => {
    one("#lost").hidden = true;
    listenIn(SILENCE_MS);
    show(JSON.parse(event.data));
  };
  events.onerror = async () => {
    const refused = events.readyState === EventSource.CLOSED;
    events.close();
    one("#lost").hidden = false;
    listenIn(RETRY_MS);
    if (refused && (await fetch("/").catch(() => null))?.status === 403) location.reload();
  };
  events.addEventListener("ended", () => location.reload());
  // The same seat is open in newer tabs. This one comes back when it is looked at or touched.
  events.addEventListener("replaced", () => {
    events.close();
    clearTimeout(watchdog);
    addEventListener("pointerdown", listen, { once: true });
  });
}

// A phone that wakes may hold a connection that died in its sleep.
document.addEventListener("visibilitychange", () => document.hidden || listen());
addEventListener("online", listen);
watchCards();
listen();

// Sending

const underWay = new Set();
/** Tried again if no answer comes. By its nonce the table knows it, and does it once. */
async function send(deed) {
  const what = deed.tap ?? deed.message;
  if (underWay.has(what)) return false;
  underWay.add(what);
  const body = JSON.stringify({ nonce: crypto.getRandomValues(new Uint32Array(2)).join("-"), ...deed });
  const words = one("#notice").dataset;
  let reason = words.failed;
  for (let attempt = 0; attempt < 2; attempt++) {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), ANSWER_MS);
    try {
      const answer = await fetch("/act", { method: "POST", body, signal: patience.signal });
      if (answer.status === 409) reason = await answer.text();
      else if (answer.status === 429) reason = words.hurry;
      else if (answer.ok) reason = "";
      break;
    } catch {
      listenIn(0);
    }
  }
  underWay.delete(what);
  say(reason);
  return !reason;
}

// What was under the finger when it came down. If the table moves on meanwhile, the tap is still for that.
let touched = null;

async function press(control, tap) {
  if (control.dataset.whyNot) say(control.dataset.whyNot);
  else if (tap && (await send({ tap }))) {
    for (const list of all("details[open]:not(.growth)")) list.open = false;
    // What follows from using something is on the table.
    if (control.closest("[data-page=gear]")) openTab("table");
  }
}

function enlarge(control) {
  const picture = control.querySelector("img");
  const large = Object.assign(new Image(), { src: control.dataset.zoom });
  const shown = Object.assign(one("#viewer img"), { src: picture.src, alt: picture.alt, className: "" });
  large.onload = () => {
    if (shown.src === picture.src) shown.src = large.src;
  };
  one("#viewer").showModal();
}

addEventListener("click", (event) => {
  const control = event.target.closest("button");
  for (const list of all("[data-page=table] details[open]")) list.open &&= list.contains(event.target);
  // A keyboard or a screen reader clicks with no finger.
  const byFinger = event.detail > 0;
  if (!control || (byFinger && control.matches(".gesture"))) return;
  if (control.dataset.tab) openTab(control.dataset.tab);
  else if (control.dataset.zoom) enlarge(control);
  else press(control, byFinger ? touched?.tap : control.dataset.tap);
});

one("#viewer img").addEventListener("click", ({ target, offsetX, offsetY }) => {
  const [across, down] = [offsetX / target.width, offsetY / target.height];
  const frame = target.parentElement;
  target.classList.toggle("close");
  frame.scrollTo(across * target.width - frame.clientWidth / 2, down * target.height - frame.clientHeight / 2);
});

one("#letter").addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = event.target.elements.message;
  if (await send({ message: field.value })) field.value = "";
});

// Pulling a card, or throwing a die

addEventListener("pointerdown", (event) => {
  if (!event.isPrimary) return;
  const control = event.target.closest("button");
  const piece = control?.querySelector(".top");
  touched = control && { control, piece, tap: control.dataset.tap, x: event.clientX, y: event.clientY };
});

addEventListener("pointermove", (event) => {
  if (!(event.isPrimary && touched?.piece && touched.tap)) return;
  const [across, down] = [event.clientX - touched.x, Math.min(event.clientY - touched.y, STRAY_PX)];
  const turn = touched.control.matches(".die") ? across - down : across / 6 + down / 24;
  touched.piece.style.cssText = `transition: none; transform: translate(${across}px, ${down}px) rotate(${turn}deg)`;
});

// Otherwise Chrome takes a flick for a scroll that is still gliding, and the next tap only stops it.
one("#dock").addEventListener("touchmove", (event) => touched?.piece && event.preventDefault(), { passive: false });

function release(event) {
  if (!(event.isPrimary && touched?.piece)) return;
  const { control, piece, tap, x, y } = touched;
  const from = piece.style.transform || "none";
  const meant = y - event.clientY > PULL_PX || Math.hypot(event.clientX - x, event.clientY - y) < STRAY_PX;
  touched = null;
  piece.style.cssText = "";
  if (!meant || event.type === "pointercancel") return;
  if (tap) {
    const to = `translateY(-100vh) rotate(${control.matches(".die") ? 540 : -14}deg)`;
    const duration = matchMedia("(prefers-reduced-motion)").matches ? 0 : 280;
    piece.animate({ transform: [from, to] }, { duration, easing: "ease-in" });
  }
  press(control, tap);
}
addEventListener("pointerup", release);
addEventListener("pointercancel", release);
