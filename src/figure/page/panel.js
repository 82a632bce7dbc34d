// The data, what is chosen in it, and the panel beside the map. Users' text only ever reaches the
// page through textContent.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
data.order = Int32Array.from(data.order);
const LISTED = 30;

function shorten(text, length) {
  const characters = [...text.slice(0, 2 * length + 2)];
  return characters.length > length ? `${characters.slice(0, length).join("").trimEnd()}…` : text;
}

const counted = (count, noun, plural = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

const state = {
  colouring: data.colourings[0],
  selected: -1,
  hovered: -1,
  nearest: [],
  linked: [],
  matches: null,
  marked: null, // a flag for each node that stands out, or null if all do
  candidates: data.order, // the nodes worth naming, best first
  shown: [], // the nodes that the legend lets through, from the top layer down
  groupOf: (node) => state.colouring.groups[state.colouring.of[node]],
  isShown: (node) => !state.groupOf(node).hidden,
  headings: () => state.colouring.groups.filter((group) => !group.muted && !group.hidden),
  nameOf: (node, length) => shorten((data.byText[node] ? data.texts : data.ids)[node], length),
};
const view = new View(byId("map"), data, state);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const span = (className, textContent) => element("span", { className, textContent });

function factsOf(node) {
  const groups = data.colourings.map(({ name, groups, of }) => {
    const group = groups[of[node]].name;
    return group.includes(name) ? group : `${name}: ${group}`;
  });
  return [...(data.byText[node] ? [`id: ${data.ids[node]}`] : []), ...groups].join(" · ");
}

function hover(node) {
  if (node === state.hovered) return;
  state.hovered = node;
  view.canvas.style.cursor = node < 0 ? "" : "pointer";
  view.redraw();
}

function showTip(node) {
  hover(node);
  const tip = byId("tip");
  tip.hidden = node < 0;
  if (node < 0) return;
  const repeatsId = !data.byText[node] && data.texts[node] === data.ids[node];
  tip.replaceChildren(
    element(
      "p",
      {},
      element("b", { textContent: data.byText[node] ? "" : state.nameOf(node, 200) }),
    ),
    element("p", { textContent: repeatsId ? "" : shorten(data.texts[node], 300) }),
    element("p", { className: "quiet", textContent: factsOf(node) }),
  );
  const [x, y] = view.placeOf(node);
  const below = y + 14 + tip.offsetHeight < view.height;
  tip.style.left = `${Math.max(4, Math.min(x + 12, view.width - tip.offsetWidth - 4))}px`;
  tip.style.top = `${below ? y + 14 : Math.max(4, y - 14 - tip.offsetHeight)}px`;
}

function nodeRow(node, note) {
  const dot = span("dot", "");
  dot.style.color = state.groupOf(node).colour;
  const onclick = () => {
    select(node);
    view.goTo(node);
    byId("node-name").focus();
  };
  const [enter, leave] = [() => hover(node), () => hover(-1)];
  const events = {
    onclick,
    onfocus: enter,
    onpointerenter: enter,
    onblur: leave,
    onpointerleave: leave,
  };
  const parts = [dot, span("name", state.nameOf(node, 200)), span("quiet", note)];
  return element(
    "li",
    {},
    element("button", { type: "button", className: "row", ...events }, ...parts),
  );
}

// A long list shows its beginning, and a button for more.
function nodeList(nodes, noteOf = () => "") {
  const list = element("ul", {});
  const more = element("button", { type: "button", className: "plain", textContent: "Show more" });
  const extend = () => {
    const start = list.children.length;
    list.append(
      ...nodes.slice(start, start + LISTED).map((node, i) => nodeRow(node, noteOf(start + i))),
    );
    more.hidden = list.children.length === nodes.length;
    return list.children[start];
  };
  more.onclick = () => extend().firstChild.focus();
  extend();
  return [list, more];
}

function linksOf(node) {
  const [to, from] = [[], []];
  for (let i = 0; i < data.sources.length; i++) {
    if (data.sources[i] === node) to.push(data.targets[i]);
    if (data.targets[i] === node) from.push(data.sources[i]);
  }
  return data.directed ? { "Links to": to, "Linked from": from } : { Links: [...from, ...to] };
}

function showNode() {
  const node = state.selected;
  byId("node").hidden = node < 0;
  if (node < 0) return;
  const name = state.nameOf(node, 140);
  const first = node * data.top;
  const links = Object.entries(linksOf(node)).filter(([, nodes]) => nodes.length > 0);
  state.nearest = data.nearest.slice(first, first + data.top);
  state.linked = links.flatMap(([, nodes]) => nodes);
  byId("node-name").textContent = name;
  byId("node-facts").textContent = factsOf(node);
  byId("node-text").textContent = data.texts[node] === name ? "" : data.texts[node];
  byId("node-lists").replaceChildren(
    element("h3", { textContent: "Nearest by cosine", hidden: data.top === 0 }),
    ...nodeList(state.nearest, (i) => (data.percents[first + i] / 100).toFixed(2)),
    ...links.flatMap(([title, nodes]) => [
      element("h3", { textContent: `${title} (${nodes.length.toLocaleString("en")})` }),
      ...nodeList(nodes),
    ]),
  );
}

function showMatches() {
  byId("found").hidden = !state.matches;
  const matches = (state.matches ?? []).filter(state.isShown);
  const filtered = (state.matches?.length ?? 0) - matches.length;
  byId("found-count").textContent =
    counted(matches.length, "match", "matches") +
    (filtered ? `, and ${filtered} filtered out` : "");
  byId("matches").replaceChildren(...nodeList(matches));
}

function mark() {
  const around = [state.selected, ...state.nearest, ...state.linked];
  const nodes = state.selected >= 0 ? around : state.matches;
  state.candidates = nodes ? new Set(nodes) : data.order;
  state.marked = nodes && new Uint8Array(data.ids.length);
  for (const node of nodes ?? []) state.marked[node] = 1;
  view.redraw();
}

function select(node) {
  state.selected = node;
  showNode();
  mark();
  byId("panel").scrollTop = 0;
}

const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
let searchable;

// The nodes that hold every word: exact ids and texts first, then by PageRank.
function search() {
  const query = folded(byId("search").value).trim();
  const words = query.split(/\s+/);
  searchable ??= data.ids.map((id, node) => folded(`\n${id}\n${data.texts[node]}\n`));
  const found = [...data.order].filter((node) =>
    words.every((word) => searchable[node].includes(word)),
  );
  const exact = (node) => searchable[node].includes(`\n${query}\n`);
  state.matches = query ? [...found.filter(exact), ...found.filter((node) => !exact(node))] : null;
  showMatches();
  select(-1);
}

function filter(isHidden) {
  const boxes = byId("legend").querySelectorAll("input");
  state.colouring.groups.forEach((group, index) => {
    group.hidden = isHidden(group);
    boxes[index].checked = !group.hidden;
  });
  const shown = [...data.order].filter(state.isShown);
  const muted = (node) => state.groupOf(node).muted;
  state.shown = Int32Array.from([...shown.filter((node) => !muted(node)), ...shown.filter(muted)]);
  byId("show-all").disabled = !state.colouring.groups.some((group) => group.hidden);
  showMatches();
  view.redraw();
}

function legendRow(group) {
  const onchange = () => filter((other) => (other === group ? !other.hidden : other.hidden));
  const box = element("input", { type: "checkbox", onchange });
  box.style.color = group.colour;
  const label = element(
    "label",
    {},
    box,
    span("name", group.name),
    span("quiet", group.size.toLocaleString("en")),
  );
  const only = element("button", { type: "button", className: "plain", textContent: "only" });
  only.ariaLabel = `Show only ${group.name}`;
  only.onclick = () => filter((other) => other !== group);
  return element("li", { className: "row" }, label, only);
}

function colourBy(index) {
  state.colouring = data.colourings[index];
  byId("legend").replaceChildren(...state.colouring.groups.map(legendRow));
  filter(() => false);
  showNode();
}

// Escape undoes one thing at a time: the selection, then the search.
function shortcut(event) {
  if (event.key === "/" && event.target !== byId("search")) {
    byId("search").focus();
  } else if (event.key === "Escape" && state.selected >= 0) {
    select(-1);
    (state.matches ? byId("search") : view.canvas).focus();
  } else if (event.key === "Escape") {
    byId("search").value = "";
    search();
  } else if (event.target === byId("search") && ["Enter", "ArrowDown"].includes(event.key)) {
    byId("matches").querySelector(".row")?.[event.key === "Enter" ? "click" : "focus"]();
  } else if (event.target.matches("button.row") && ["ArrowUp", "ArrowDown"].includes(event.key)) {
    const item = event.target.parentNode;
    (event.key === "ArrowUp" ? item.previousSibling : item.nextSibling)?.firstChild.focus();
  } else {
    return;
  }
  event.preventDefault();
}

document.title = byId("title").textContent = data.title || "Map";
byId("summary").textContent = data.summary;
byId("colouring").append(...data.colourings.map(({ name }) => new Option(name)));
byId("colouring").onchange = (event) => colourBy(event.target.selectedIndex);
byId("search").oninput = search;
byId("close").onclick = () => select(-1);
byId("show-all").onclick = () => filter(() => false);
byId("zoom-in").onclick = () => view.zoomBy(1.5);
byId("zoom-out").onclick = () => view.zoomBy(1 / 1.5);
byId("fit").onclick = () => view.fit();
view.onPick = select;
view.onHover = showTip;
document.addEventListener("keydown", shortcut);
colourBy(0);
