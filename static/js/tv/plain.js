// For a browser too old to run the screen: the standings in the page, loaded afresh now and then.
// This file is not a module, and keeps to ES3.

(function () {
  function reloadIfReachable() {
    if (document.body.getAttribute("data-view") !== "plain") return;
    var request = new XMLHttpRequest();
    request.onreadystatechange = function () {
      if (request.readyState !== 4) return;
      // An error page would never try again.
      if (request.status === 200 || request.status === 404) location.reload();
      else setTimeout(reloadIfReachable, 5000);
    };
    request.open("HEAD", location.href, true);
    request.send(null);
  }

  setTimeout(reloadIfReachable, 5000);
})();
