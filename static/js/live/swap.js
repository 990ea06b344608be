// Puts another page in this one's place. A reload would lose the permission to play sound.

import { all, one } from "../dom.js";

/** @param {Document} page */
export async function swapPage(page) {
  const { lang } = page.documentElement;
  const linked = all("link").map((link) => link.getAttribute("href"));
  const missing = all("link[rel=stylesheet]", page).filter(
    (link) => !linked.includes(link.getAttribute("href")),
  );
  if (lang !== document.documentElement.lang) {
    // The catalog's script adds to what is there.
    django.catalog = {};
    one("#words").remove();
    missing.push(one("#words", page));
  }
  await Promise.all(missing.map(load));

  document.documentElement.lang = lang;
  document.title = page.title;
  for (const name of ["look", "pad"]) {
    if (name in page.body.dataset) document.body.dataset[name] = page.body.dataset[name];
    else delete document.body.dataset[name];
  }
  document.body.replaceChildren(...page.body.childNodes);
  scrollTo(0, 0);
}

/** @param {HTMLElement} original A script that was only parsed would never run, so it is copied. */
function load(original) {
  const copy = document.createElement(original.tagName);
  for (const { name, value } of original.attributes) copy.setAttribute(name, value);
  return new Promise((resolve) => {
    copy.onload = copy.onerror = () => resolve((copy.onload = copy.onerror = null));
    document.head.append(copy);
  });
}
