// Draws rows as points. They are stamped straight into the pixels, as a path for each is too slow.

const GUTTER = 0.07;
const MOST_TICKS = 7;
const MOST_LABELS = 24;
const GAP_SAMPLE = 5000;

// The same scatter of numbers from -1 to 1 every time, so that points do not jump between frames.
function noise(count, seed) {
  let state = 12345 + 7919 * seed;
  return Float32Array.from({ length: count }, () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) / 2 ** 31;
  });
}

// The rows in a shuffled order, or the file's last class would cover the others.
export function shuffled(count) {
  const order = Uint32Array.from({ length: count }, (_, row) => row);
  noise(count, -1).forEach((chance, place) => {
    const other = Math.min(place, Math.floor(Math.abs(chance) * (place + 1)));
    [order[place], order[other]] = [order[other], order[place]];
  });
  return order;
}

// One attribute: where each row lies along it, and its marks. Missing values get a strip.
export class Axis {
  constructor(about, values) {
    Object.assign(this, about, { values, noise: noise(values.length, Number(about.key)) });
    const known = values.filter(Number.isFinite);
    this.hasGaps = known.length < values.length;
    if (this.type === "nominal") {
      this.gap = 1;
      this.whole = [-0.5, this.labels.length - 0.5];
      return;
    }
    const stride = Math.ceil(known.length / GAP_SAMPLE);
    const sample = known.filter((_, row) => row % stride === 0).sort();
    const low = known.length ? known.reduce((a, b) => Math.min(a, b)) : 0;
    const high = known.reduce((a, b) => Math.max(a, b), low);
    const gaps = sample.slice(1).map((value, row) => value - sample[row] || Infinity);
    this.gap = gaps.reduce((a, b) => Math.min(a, b), high - low || 1);
    const margin = Math.max(0.03 * (high - low), this.gap / 2);
    this.whole = [low - margin, high + margin];
  }

  get start() {
    return this.hasGaps ? GUTTER : 0;
  }

  // From 0 to 1 across the plot.
  share(value, [low, high]) {
    return this.start + ((1 - this.start) * (value - low)) / (high - low);
  }

  valueAt(share, [low, high]) {
    return low + ((high - low) * (share - this.start)) / (1 - this.start);
  }

  // Each row's share, or NaN if it is out of sight. Jitter first fills the room between two values.
  shares(jitter, range = this.whole) {
    const { values, noise, start } = this;
    const [low, high] = range;
    const further = this.type === "nominal" ? 0 : 0.03 * jitter ** 6 * (high - low);
    const shake = Math.max(0.45 * jitter * this.gap, further);
    const scale = (1 - start) / (high - low);
    const shares = new Float32Array(values.length);
    for (let row = 0; row < values.length; row++) {
      const share = start + (values[row] + shake * noise[row] - low) * scale;
      if (!Number.isFinite(values[row])) shares[row] = start * (0.45 + 0.35 * jitter * noise[row]);
      else shares[row] = share >= start && share <= 1 ? share : Number.NaN;
    }
    return shares;
  }

  ticks([low, high]) {
    if (this.type === "nominal") {
      const seen = this.labels.map((label, value) => [value, label.replace(/^'(.+)'$/, "$1")]);
      const stride = Math.ceil((high - low) / MOST_LABELS);
      return seen.filter(([value]) => value > low && value < high && value % stride === 0);
    }
    if (this.type === "date") {
      const values = [0.15, 0.5, 0.85].map((share) => low + share * (high - low));
      return values.map((value) => [value, new Date(value).toLocaleDateString()]);
    }
    const rough = (high - low) / MOST_TICKS;
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * [1, 2, 5, 10].find((factor) => power * factor >= rough);
    const first = Math.ceil(low / step);
    const count = Math.floor(high / step) - first + 1;
    const values = Array.from({ length: count || 0 }, (_, place) => (first + place) * step);
    return values.map((value) => [value, `${Number(value.toPrecision(12))}`]);
  }
}

// The pixels of a mark: each as its offset in an image of this width, and how much of it is covered.
function stampOf(radius, isCross, width) {
  const [offsets, covers] = [[], []];
  const reach = Math.ceil(radius);
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const inDisc = radius + 0.5 - Math.hypot(x, y);
      const inArm = Math.max(0.8, radius / 3) + 0.5 - Math.abs(Math.abs(x) - Math.abs(y));
      const cover = Math.min(1, isCross ? inArm : inDisc);
      if (cover < 0.15) continue;
      offsets.push(y * width + x);
      covers.push(cover);
    }
  }
  return { offsets: Int32Array.from(offsets), covers: Float32Array.from(covers), reach };
}

// The red, green and blue of any colour that CSS knows.
export function channelsOf(colour) {
  const pen = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}

function stampAll(image, box, cloud, { radius, isCross, opacity }) {
  const { xs, ys, order, classes, inks, wrong } = cloud;
  const { width, height } = image;
  const bytes = new Uint8Array(image.data.buffer);
  const { offsets, covers, reach } = stampOf(radius, isCross, width);
  const shares = Int32Array.from(covers, (cover) => 256 * opacity * cover);
  const within = (value, size) => Math.max(reach, Math.min(size - 1 - reach, (value + 0.5) | 0));
  for (let turn = 0; turn < order.length; turn++) {
    const row = order[turn];
    if (wrong && Boolean(wrong[row]) !== isCross) continue;
    const ink = inks[classes[row] | 0];
    if (!ink || Number.isNaN(xs[row] + ys[row])) continue;
    const y = within(box.top + (1 - ys[row]) * box.height, height);
    const centre = y * width + within(box.left + xs[row] * box.width, width);
    for (let place = 0; place < offsets.length; place++) {
      const at = 4 * (centre + offsets[place]);
      bytes[at] += (shares[place] * (ink[0] - bytes[at]) + 128) >> 8;
      bytes[at + 1] += (shares[place] * (ink[1] - bytes[at + 1]) + 128) >> 8;
      bytes[at + 2] += (shares[place] * (ink[2] - bytes[at + 2]) + 128) >> 8;
    }
  }
}

// Paints the cloud over what the canvas holds. `box` is in pixels; wrong rows are crosses, on top.
export function paint(pen, box, cloud, largest) {
  const image = pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);
  const crowding = Math.max(1, cloud.order.length / 700) ** 0.25;
  const radius = Math.max(0.6, largest / crowding);
  const { wrong } = cloud;
  const opacity = (wrong ? 0.3 : 0.8) / Math.sqrt(crowding);
  stampAll(image, box, cloud, { radius, opacity, isCross: false });
  if (wrong) stampAll(image, box, cloud, { radius: 1.15 * radius, opacity: 1, isCross: true });
  pen.putImageData(image, 0, 0);
}
