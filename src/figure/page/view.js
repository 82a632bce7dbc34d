// The canvas: what is drawn, and how it is panned and zoomed. It shows `state` and never changes it.
// biome-ignore lint/correctness/noUnusedVariables: panel.js, which follows in the page, uses it
class View {
  constructor(canvas, data, state) {
    Object.assign(this, { canvas, data, state, pen: canvas.getContext("2d", { alpha: false }) });
    this.pointers = new Map();
    this.nameWidths = new Map();
    this.onPick = this.onHover = () => {};
    this.centre = [data.width / 2, data.height / 2];
    this.zoom = 1;
    this.resize();
    new ResizeObserver(() => this.resize()).observe(canvas);
    canvas.addEventListener("pointerdown", (event) => this.press(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.release(event));
    canvas.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    canvas.addEventListener("pointerleave", () => this.onHover(-1));
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.key(event));
    canvas.addEventListener("focus", () => this.redraw());
    canvas.addEventListener("blur", () => this.redraw());
  }

  resize() {
    this.width = Math.max(this.canvas.clientWidth, 1);
    this.height = Math.max(this.canvas.clientHeight, 1);
    this.density = Math.min(Math.max(devicePixelRatio, 1), 2);
    this.canvas.width = Math.round(this.width * this.density);
    this.canvas.height = Math.round(this.height * this.density);
    this.image = this.pen.createImageData(this.canvas.width, this.canvas.height);
    this.fitScale = 0.88 * Math.min(this.width / this.data.width, this.height / this.data.height);
    this.draw();
  }

  get scale() {
    return this.fitScale * this.zoom;
  }

  get radius() {
    const room = Math.min(this.width, this.height) / Math.sqrt(this.data.ids.length);
    return Math.min(5, Math.max(1, 0.34 * Math.sqrt(room * 3) * this.zoom ** 0.4));
  }

  screenOf(x, y) {
    return [
      (x - this.centre[0]) * this.scale + this.width / 2,
      (y - this.centre[1]) * this.scale + this.height / 2,
    ];
  }

  placeOf(node) {
    return this.screenOf(this.data.x[node], this.data.y[node]);
  }

  // The shown node nearest to a point of the canvas, or -1 if none is within reach.
  nodeAt(x, y, reach) {
    const { x: xs, y: ys } = this.data;
    const mapX = this.centre[0] + (x - this.width / 2) / this.scale;
    const mapY = this.centre[1] + (y - this.height / 2) / this.scale;
    let nearest = -1;
    let least = (reach / this.scale) ** 2;
    for (const node of this.state.shown) {
      const distance = (xs[node] - mapX) ** 2 + (ys[node] - mapY) ** 2;
      if (distance < least) {
        [nearest, least] = [node, distance];
      }
    }
    return nearest;
  }

  panBy(dx, dy) {
    const within = (value, most) => Math.min(Math.max(value, 0), most);
    this.centre = [
      within(this.centre[0] - dx / this.scale, this.data.width),
      within(this.centre[1] - dy / this.scale, this.data.height),
    ];
    this.onHover(-1);
    this.redraw();
  }

  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const zoom = Math.min(Math.max(this.zoom * factor, 0.5), 1000);
    const growth = zoom / this.zoom - 1;
    this.zoom = zoom;
    this.panBy((this.width / 2 - x) * growth, (this.height / 2 - y) * growth);
  }

  fit() {
    this.centre = [this.data.width / 2, this.data.height / 2];
    this.zoomBy(1 / this.zoom);
  }

  goTo(node) {
    this.centre = [this.data.x[node], this.data.y[node]];
    this.zoomBy(Math.max(1, Math.sqrt(this.data.ids.length) / 30 / this.zoom));
  }

  pointOf(event) {
    const box = this.canvas.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  press(event) {
    if (event.button !== 0) return;
    this.pointers.set(event.pointerId, this.pointOf(event));
    this.travel = this.pointers.size > 1 ? Infinity : 0;
    if (event.isTrusted) this.canvas.setPointerCapture(event.pointerId);
  }

  move(event) {
    const [x, y] = this.pointOf(event);
    const last = this.pointers.get(event.pointerId);
    if (!last) {
      this.onHover(this.nodeAt(x, y, 12));
      return;
    }
    const other = [...this.pointers.values()].find((point) => point !== last);
    this.pointers.set(event.pointerId, [x, y]);
    this.travel += Math.hypot(x - last[0], y - last[1]);
    if (other) {
      const gap = (px, py) => Math.max(Math.hypot(px - other[0], py - other[1]), 1);
      this.zoomBy(gap(x, y) / gap(...last), ...other);
    } else {
      this.panBy(x - last[0], y - last[1]);
    }
  }

  release(event) {
    if (this.pointers.delete(event.pointerId) && this.travel < 5) {
      this.onPick(this.nodeAt(...this.pointOf(event), event.pointerType === "touch" ? 24 : 12));
    }
  }

  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.zoomBy(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), ...this.pointOf(event));
  }

  key(event) {
    const action = {
      ArrowLeft: () => this.panBy(50, 0),
      ArrowRight: () => this.panBy(-50, 0),
      ArrowUp: () => this.panBy(0, 50),
      ArrowDown: () => this.panBy(0, -50),
      "+": () => this.zoomBy(1.5),
      "=": () => this.zoomBy(1.5),
      "-": () => this.zoomBy(1 / 1.5),
      0: () => this.fit(),
      Enter: () => this.onPick(this.nodeAt(this.width / 2, this.height / 2, Infinity)),
    }[event.key];
    if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      action();
    }
  }

  redraw() {
    this.pending ||= requestAnimationFrame(() => {
      this.pending = 0;
      this.draw();
    });
  }

  draw() {
    this.drawDots();
    this.pen.setTransform(this.density, 0, 0, this.density, 0, 0);
    this.drawSelection();
    this.drawNames();
    if (this.state.hovered >= 0) this.drawRing(this.state.hovered, 3);
    if (this.canvas.matches(":focus-visible")) {
      this.pen.fillStyle = "#1f2430";
      this.pen.fillRect(this.width / 2 - 8, this.height / 2 - 0.5, 16, 1);
      this.pen.fillRect(this.width / 2 - 0.5, this.height / 2 - 8, 1, 16);
    }
  }

  // Blending pixels ourselves is several times faster than a canvas call for each dot.
  drawDots() {
    const { state } = this;
    new Uint32Array(this.image.data.buffer).fill(0xffffffff);
    const { shown } = state;
    if (state.marked) {
      this.stampAll(shown, this.radius, 0.85, 0.8);
      this.stampAll(
        shown.filter((node) => state.marked[node]),
        Math.max(this.radius, 2.2),
        1,
        0,
      );
    } else {
      this.stampAll(shown, this.radius, 0.85, 0);
    }
    this.pen.putImageData(this.image, 0, 0);
  }

  // A disc as offsets into the image, each with the share of its pixel that it covers.
  disc(radius, opacity) {
    const reach = Math.ceil(radius);
    const offsets = [];
    const cover = [];
    for (let y = -reach; y <= reach; y++) {
      for (let x = -reach; x <= reach; x++) {
        const share = Math.min(radius + 0.5 - Math.hypot(x, y), 1);
        if (share > 0.1) {
          offsets.push(y * this.image.width + x);
          cover.push(256 * share * opacity);
        }
      }
    }
    return { reach, offsets: Int32Array.from(offsets), cover: Int32Array.from(cover) };
  }

  // Earlier nodes end up on top. `paleness` mixes white into their colours.
  stampAll(nodes, radius, opacity, paleness) {
    const { reach, offsets, cover } = this.disc(radius * this.density, opacity);
    const { width, height } = this.image;
    const { x: xs, y: ys } = this.data;
    const { of, groups } = this.state.colouring;
    const pixels = new Int32Array(this.image.data.buffer);
    const inks = groups.map(({ colour }) => {
      const channels = colour.match(/\w\w/g).map((hex) => Number.parseInt(hex, 16));
      const bytes = [...channels.map((value) => value + (255 - value) * paleness), 255];
      return new Int32Array(Uint8Array.from(bytes).buffer)[0];
    });
    const [left, top] = this.screenOf(0, 0).map((value) => value * this.density);
    const scale = this.scale * this.density;
    for (let i = nodes.length - 1; i >= 0; i--) {
      const x = Math.floor(left + xs[nodes[i]] * scale);
      const y = Math.floor(top + ys[nodes[i]] * scale);
      if (x < reach || y < reach || x >= width - reach || y >= height - reach) continue;
      const ink = inks[of[nodes[i]]];
      for (let k = 0; k < offsets.length; k++) {
        const at = y * width + x + offsets[k];
        pixels[at] = View.blend(pixels[at], ink, cover[k]);
      }
    }
  }

  // Mixes two channels of the pixel with each multiplication. `cover` runs to 256.
  static blend(under, over, cover) {
    const mask = 0x00ff00ff;
    const even = Math.imul(under & mask, 256 - cover) + Math.imul(over & mask, cover);
    const odd = Math.imul((under >> 8) & mask, 256 - cover) + Math.imul((over >> 8) & mask, cover);
    return ((even >> 8) & mask) | (odd & ~mask);
  }

  drawRing(node, extra) {
    const { pen } = this;
    pen.beginPath();
    pen.arc(...this.placeOf(node), this.radius + extra, 0, 2 * Math.PI);
    pen.fillStyle = this.state.groupOf(node).colour;
    pen.strokeStyle = "#1f2430";
    pen.lineWidth = 1.25;
    pen.fill();
    pen.stroke();
  }

  drawSelection() {
    const { pen, state } = this;
    if (state.selected < 0) return;
    pen.beginPath();
    for (const node of state.linked.filter((other) => state.isShown(other))) {
      pen.moveTo(...this.placeOf(state.selected));
      pen.lineTo(...this.placeOf(node));
    }
    pen.strokeStyle = state.linked.length > 50 ? "#1f243038" : "#1f243070";
    pen.lineWidth = 1;
    pen.stroke();
    for (const node of state.nearest) {
      if (state.isShown(node)) this.drawRing(node, 1.5);
    }
    this.drawRing(state.selected, 4);
  }

  // Writes the text about (x, y) unless it would cover an earlier one. Returns whether it did.
  write(text, x, y, font, taken) {
    const { pen } = this;
    const key = font + text;
    if (!this.nameWidths.has(key)) {
      pen.font = font;
      this.nameWidths.set(key, pen.measureText(text).width);
    }
    const half = this.nameWidths.get(key) / 2 + 4;
    const middle = Math.min(Math.max(x, half), this.width - half);
    if (
      taken.some((box) => Math.abs(box.x - middle) < box.half + half && Math.abs(box.y - y) < 20)
    ) {
      return false;
    }
    taken.push({ x: middle, y, half });
    Object.assign(pen, { font, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    Object.assign(pen, { lineWidth: 6, strokeStyle: "#ffffffe6", fillStyle: "#1f2430" });
    pen.strokeText(text, middle, y);
    pen.fillText(text, middle, y);
    return true;
  }

  // From afar the groups are named; closer in, the most important nodes in view.
  drawNames() {
    const { data, state } = this;
    const taken = [];
    const inView = (x, y) => x > 0 && y > 8 && x < this.width && y < this.height - 8;
    const headings = this.zoom < 3 && !state.marked ? state.headings() : [];
    for (const group of headings) {
      const [x, y] = this.screenOf(group.x, group.y);
      const font = `600 ${this.width < 600 ? 11 : 14}px system-ui, sans-serif`;
      [y, y + 21, y - 21].some((at) => inView(x, at) && this.write(group.name, x, at, font, taken));
    }
    const room = Math.min(1, (this.width * this.height) / 6e5);
    let wanted = headings.length > 0 && this.zoom < 1.4 ? 0 : Math.ceil(data.named * room);
    let tries = 10 * wanted;
    for (const node of state.candidates) {
      if (wanted <= 0 || tries <= 0) break;
      const [x, y] = this.placeOf(node);
      if (inView(x, y - 14) && state.isShown(node)) {
        const font = `${node === state.selected ? 600 : 400} 12px system-ui, sans-serif`;
        if (this.write(state.nameOf(node, 34), x, y - this.radius - 11, font, taken)) {
          if (state.selected < 0) this.drawRing(node, 1);
          wanted--;
        }
        tries--;
      }
    }
  }
}
