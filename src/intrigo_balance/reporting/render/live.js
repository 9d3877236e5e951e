// While `run --watch` runs, the report's page loads this file twice a second.
function follow({ edition, message }) {
  if (!window.watched) {
    const source = document.currentScript.src, folds = [...document.querySelectorAll("details")];
    const banner = document.createElement("pre"), title = (fold) => fold.querySelector("summary").textContent;
    banner.setAttribute("role", "status");
    banner.style = "position: sticky; top: 0; z-index: 1; margin: 0; padding: .6rem 1rem; background: #fbe9a5; white-space: pre-wrap";
    document.body.prepend(banner);
    window.watched = { edition, banner };
    for (const fold of folds) {
      fold.open = history.state?.includes(title(fold));
      fold.ontoggle = () => history.replaceState(folds.filter((each) => each.open).map(title), "");
    }
    setInterval(() => {
      const script = document.createElement("script");
      script.src = `${source}?${Date.now()}`;
      script.onload = () => script.remove();
      script.onerror = () => { script.remove(); banner.hidden = true; };  // the watch has ended
      document.head.append(script);
    }, 500);
  }
  if (edition !== window.watched.edition) location.reload();
  if (window.watched.banner.textContent !== message) window.watched.banner.textContent = message;
  window.watched.banner.hidden = !message;
}
