// Tells a browser that cannot run our other scripts so. This file is not a module, and keeps to ES3.

(function () {
  // The last things to arrive in the oldest browsers of .browserslistrc.
  if (window.HTMLDialogElement && "at" in Array.prototype) return;
  var notice = document.getElementById("too-old");
  if (notice) notice.removeAttribute("hidden");
  document.body.removeAttribute("data-guard");
})();
