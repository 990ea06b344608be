import { all, setText, show } from "../browser/dom.js";
import { inPagesLanguage } from "../network/requests.js";

const AFTER_MS = 200;

/**
 * @param {HTMLFormElement} form
 * @param {(inHeats: boolean) => void} [onForecast]
 * @returns {() => void} Asks the server what the form would lead to, once the typing has stopped.
 */
export function setUpForecast(form, onForecast) {
  let latest = 0;
  return () => {
    clearTimeout(latest);
    const timer = (latest = setTimeout(async () => {
      const url = inPagesLanguage(form.dataset.forecastUrl ?? "");
      const forecast = await fetch(url, { method: "POST", body: new FormData(form) })
        .then((response) => response.json())
        .catch(() => ({}));
      if (timer !== latest) return;
      for (const name of ["heats", "even_out", "length"]) show(name, forecast[name] ?? "", form);
      all(".minutes", form).forEach((card, place) => setText(card, forecast.kinds?.[place] ?? ""));
      onForecast?.(Boolean(forecast.heats));
    }, AFTER_MS));
  };
}
