// Uses the map as a person would. A failed check throws, which page.sh sees on the console.
(() => {
  const markup = "</script><img src=x onerror=alert(1)>";
  const canvas = document.querySelector("canvas");
  const find = (selector) => document.querySelector(selector);
  const texts = (selector) =>
    [...document.querySelectorAll(selector)].map((item) => item.textContent);

  function same(what, actual, expected) {
    if (JSON.stringify(actual) !== JSON.stringify(expected)) {
      throw new Error(`${what}: got ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`);
    }
  }

  function type(value) {
    find("#search").focus();
    find("#search").value = value;
    find("#search").dispatchEvent(new Event("input"));
  }

  function press(key) {
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  }

  function point(kind, [x, y], pointerId = 1) {
    const { left, top } = canvas.getBoundingClientRect();
    canvas.dispatchEvent(
      new PointerEvent(kind, { clientX: left + x, clientY: top + y, pointerId }),
    );
  }

  function click(node) {
    point("pointerdown", view.placeOf(node));
    point("pointerup", view.placeOf(node));
  }

  function isPainted(node) {
    view.drawDots();
    const [x, y] = view.placeOf(node).map((value) => Math.floor(value * view.density));
    return view.image.data[4 * (y * view.image.width + x)] < 255;
  }

  const moved = (node, from) => view.placeOf(node).map((value, i) => Math.round(value - from[i]));

  same("title", [document.title, find("h1").textContent], [markup, markup]);
  same("legend", texts("#legend .name"), ["sea", "land", markup]);
  same("fits the window", document.documentElement.scrollWidth <= innerWidth, true);
  same("room for the map", canvas.clientWidth > 300 && canvas.clientHeight > 200, true);

  point("pointermove", view.placeOf(2));
  same(
    "hover",
    [find("#tip").hidden, find("#tip").textContent.includes("网络表示学习")],
    [false, true],
  );

  click(0);
  same("clicked node", find("#node-name").textContent, markup);
  same("its lists", texts("#node-lists h3"), [
    "Nearest by cosine",
    "Links to (1)",
    "Linked from (1)",
  ]);
  same("cosines", texts("#node-lists .quiet").slice(0, 4), ["0.96", "0.46", "0.20", "-0.77"]);
  same("links", texts("#node-lists .name").slice(4), ["网络表示学习", "Tides of sand"]);
  press("Escape");
  same("closed", find("#node").hidden, true);

  press("/");
  same("search has the focus", document.activeElement.id, "search");
  type("tides");
  same("matches", find("#found-count").textContent, "2 matches");
  type("ZURICH tides");
  press("Enter");
  same("chosen match", find("#node-name").textContent, "Tides of Zürich <!--<script>");
  press("Escape");
  press("Escape");
  same("cleared", find("#found").hidden, true);

  find("#fit").click();
  same("painted", isPainted(3), true);
  document.querySelectorAll("#legend input")[1].click();
  same("filtered", [isPainted(3), isPainted(1)], [false, true]);
  click(3);
  same("a hidden node cannot be clicked", find("#node").hidden, true);
  type("tides");
  same("filtered matches", find("#found-count").textContent, "1 match, and 1 filtered out");
  type("");
  document.querySelectorAll("#legend button")[1].click();
  same("only one label", [isPainted(3), isPainted(1)], [true, false]);
  find("#show-all").click();
  same("all again", isPainted(1), true);

  const start = view.placeOf(0);
  point("pointerdown", [100, 100]);
  point("pointermove", [130, 80]);
  point("pointerup", [130, 80]);
  same("dragged", moved(0, start), [30, -20]);
  canvas.focus();
  press("0");
  press("ArrowLeft");
  same("panned by key", moved(0, start), [50, 0]);
  press("+");
  same("zoomed by key", view.zoom, 1.5);
  point("pointerdown", [100, 100], 1);
  point("pointerdown", [150, 100], 2);
  point("pointermove", [200, 100], 2);
  same("pinched", view.zoom, 3);
  press("Enter");
  same("picked by key", find("#node").hidden, false);

  same("elements from users' text", document.querySelectorAll("img").length, 0);
  same("requests", performance.getEntriesByType("resource").length, 0);
  document.body.dataset.verdict = "passed";
})();
