// Shows the TV's frames. A smart TV's browser may be old, so nothing here is newer than 2015.
const frame = document.getElementById("frame");
const lost = document.getElementById("lost");
let events;
let watchdog;

// With no word from the table the curtain may have come down, so the picture goes too.
function goDark(retryMilliseconds) {
  events.close();
  frame.hidden = true;
  lost.hidden = false;
  clearTimeout(watchdog);
  if (retryMilliseconds) watchdog = setTimeout(listen, retryMilliseconds);
}

function expectNews() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => goDark(1), 25000);
}

function listen() {
  events = new EventSource(`${location.pathname}/frames`);
  expectNews();
  events.onmessage = (event) => {
    const news = JSON.parse(event.data);
    expectNews();
    if (!news.frame) return;
    frame.src = news.frame;
    frame.hidden = false;
    lost.hidden = true;
  };
  events.onerror = () => goDark(1500);
  events.addEventListener("ended", () => location.reload());
}

document.body.addEventListener("click", () => {
  const page = document.documentElement;
  const fill = page.requestFullscreen || page.webkitRequestFullscreen;
  if (fill) fill.call(page);
});
listen();
