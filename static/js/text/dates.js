/** The locale for dates: the page's language, with the reader's country if the browser has one. */
export function localeForDates() {
  const { lang } = document.documentElement;
  return navigator.languages.find((tag) => tag.split("-")[0] === lang.split("-")[0]) || lang;
}
