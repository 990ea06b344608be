// Saves downloads from the iOS home screen app. It has no Back button, and a link to a file
// replaces the page with a preview. A file that the page has fetched opens over it instead.

if (navigator.standalone) {
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[download]");
    if (!(link instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    save(link).catch(() => alert(gettext("The file could not be fetched. Try again.")));
  });
}

/** @param {HTMLAnchorElement} link */
async function save({ href, download }) {
  const response = await fetch(href);
  if (!response.ok) throw new Error(response.statusText);
  const held = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href: held, download }).click();
}
