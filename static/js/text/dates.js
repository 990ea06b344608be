/** The page's language, as the reader's own country writes it if the browser has that one too. */
export function localeForDates() {
  const { lang } = document.documentElement;
  return navigator.languages.find((tag) => tag.split("-")[0] === lang.split("-")[0]) || lang;
}
