// Shows a notice in browsers too old for our other scripts. Not a module, and keeps to ES3.

(function () {
  // The newest features that the oldest browsers in .browserslistrc have.
  if (window.HTMLDialogElement && "at" in Array.prototype) return;
  var notice = document.getElementById("too-old");
  if (notice) notice.removeAttribute("hidden");
  document.body.removeAttribute("data-guard");
})();
