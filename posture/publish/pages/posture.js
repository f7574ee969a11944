(() => {
  // A build is refused once something lapses, so the page that stays online has to mark itself.
  function markLapsed() {
    const now = new Date();
    const today = new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
    for (const warning of document.querySelectorAll("[data-stands-until]")) {
      if (today > warning.dataset.standsUntil) warning.textContent = warning.dataset.warning;
    }
  }

  // Material builds its phone menu from labels, which the keyboard cannot reach.
  function actAsButton(label, toggle, afterPress) {
    const showState = () => label.setAttribute("aria-expanded", toggle.checked);
    label.tabIndex = 0;
    label.setAttribute("role", "button");
    showState();
    toggle.addEventListener("change", showState);
    label.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      event.stopPropagation();
      toggle.click();
      afterPress();
    });
  }

  function mendMenu() {
    const drawer = document.getElementById("__drawer");
    const menu = document.querySelector(".md-sidebar--primary");
    const button = document.querySelector('.md-header label[for="__drawer"]');
    if (!drawer || !menu || !button || !document.querySelector(".posture") || button.hasAttribute("role")) return;

    // A list that is open covers the one that it was opened from.
    function stops() {
      const lists = [...menu.querySelectorAll(".md-nav__toggle:checked ~ .md-nav")];
      const front = lists.findLast((list) => list.checkVisibility({ visibilityProperty: true })) ?? menu;
      const all = [...front.querySelectorAll("a[href], [role=button]")];
      return all.filter((each) => each.checkVisibility({ visibilityProperty: true }));
    }
    const focusFirst = () => drawer.checked && stops()[0]?.focus({ preventScroll: true });

    button.setAttribute("aria-label", "Menu");
    actAsButton(button, drawer, focusFirst);
    const contents = document.getElementById("__toc");
    for (const label of contents ? menu.querySelectorAll('label[for="__toc"]') : []) {
      actAsButton(label, contents, focusFirst);
    }
    document.addEventListener("keydown", (event) => {
      if (!drawer.checked || !button.checkVisibility()) return;
      if (event.key === "Escape") {
        drawer.click();
        button.focus();
      } else if (event.key === "Tab") {
        const all = stops();
        const next = all.indexOf(document.activeElement) + (event.shiftKey ? -1 : 1);
        event.preventDefault();
        all.at(next % all.length)?.focus();
      }
    });
  }

  function start() {
    markLapsed();
    mendMenu();
  }

  // With instant navigation, Material swaps pages without loading scripts again.
  if (window.document$) window.document$.subscribe(start);
  start();
})();
