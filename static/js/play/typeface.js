// The typeface is twice the size of a play page, so this uses it only if another page has fetched it.

async function loadIfCached() {
  if (document.querySelector("link[href$='typeface.css']")) return;
  const address = new URL("../../Nunito[wght].ttf", import.meta.url);
  const response = await fetch(address, { cache: "only-if-cached", mode: "same-origin" });
  const font = new FontFace("Nunito", await response.arrayBuffer(), { weight: "200 1000" });
  document.fonts.add(await font.load());
}

export const typeface = loadIfCached().catch(() => {});
