// Shows progress by loading the page again, unless someone has begun to fill in a form.
const refresh = setTimeout(() => location.replace(location.pathname), 1500);
addEventListener("input", () => clearTimeout(refresh));
