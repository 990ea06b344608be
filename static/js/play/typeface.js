// The typeface is twice the size of a play page, so this uses it only if another page has fetched it.

export const typeface = fetch(new URL("../../Nunito[wght].ttf", import.meta.url), {
  cache: "only-if-cached",
  mode: "same-origin",
})
  .then((response) => response.arrayBuffer())
  .then((file) => new FontFace("Nunito", file, { weight: "200 1000" }).load())
  .then((font) => document.fonts.add(font))
  .catch(() => {});
