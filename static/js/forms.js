// Asks before a form that cannot be undone, and copies links.

export function setUpForms() {
  for (const form of document.querySelectorAll("form[data-confirm]")) {
    form.addEventListener("submit", (event) => confirm(form.dataset.confirm) || event.preventDefault());
  }
  // After Back, the browser may show a page from memory. Its forms need new stamps, or they would count as sent twice.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) for (const stamp of document.getElementsByName("form_stamp")) stamp.value += "+";
  });
  for (const button of document.querySelectorAll("button[data-copy]")) {
    button.addEventListener("click", () => {
      button.previousElementSibling.select();
      // navigator.clipboard needs HTTPS, which a classroom's server may lack.
      if (document.execCommand("copy")) button.textContent = "Copied";
    });
  }
}
