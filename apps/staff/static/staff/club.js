// The first-run page: samples that follow the form, an early word on a huge file, and copying.

const form = document.getElementById("setup");
const { logo, remove_logo: removal } = form.elements;
const samples = form.querySelectorAll(".setup-sample img");
const savedLogo = samples[0].src;
let chosenLogo = "";

function showText() {
  for (const sample of form.querySelectorAll("[data-shows]")) {
    const field = form.elements[sample.dataset.shows];
    sample.textContent = field.value.trim() || field.placeholder;
  }
}

function showLogo() {
  for (const sample of samples) {
    sample.src = chosenLogo || (removal?.checked ? form.dataset.usualLogo : savedLogo);
    sample.classList.toggle("chosen", Boolean(chosenLogo));
  }
}

function choose(address) {
  chosenLogo = address;
  showLogo();
}

logo.addEventListener("change", () => {
  const [file] = logo.files;
  // The server would stop reading it, and the rest of the form would be lost.
  const isTooLarge = file?.size > Number(form.dataset.mostBytes);
  document.getElementById(`${logo.id}_error`).textContent = isTooLarge ? form.dataset.tooLarge : "";
  logo.removeAttribute("aria-invalid");
  choose("");
  if (isTooLarge) logo.value = "";
  else if (file) {
    const reader = new FileReader();
    reader.addEventListener("load", () => logo.files[0] === file && choose(reader.result));
    reader.readAsDataURL(file);
  }
});
samples[0].addEventListener("error", () => chosenLogo && choose(""));
removal?.addEventListener("change", showLogo);
form.addEventListener("input", showText);
showText();
form.querySelector("[aria-invalid]")?.focus();

const copy = document.getElementById("copy");
if (copy) {
  copy.hidden = false;
  copy.addEventListener("click", () => {
    getSelection().selectAllChildren(document.getElementById("link"));
    // `navigator.clipboard` is missing over plain HTTP.
    if (document.execCommand("copy")) copy.textContent = copy.dataset.done;
  });
}
