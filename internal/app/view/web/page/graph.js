import { context2D } from "./dom.js";
import { formatNumber, fraction } from "./numbers.js";
import { colour, onThemeChange } from "./theme.js";
/** @import { Status } from "./protocol.js" */

const maxSamples = 300;
// A few samples are marked, since nothing is known of the generations between them.
const maxDots = 30;
const dotRadius = 2.5;
const labelHeight = 16;

/** Draws population against generation, for the generations that were last shown. */
export class Graph {
  /** @type {{generation: bigint, population: bigint}[]} */
  #samples = [];
  #loads = 0;
  #context;
  #width = 0;
  #height = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#context = context2D(canvas);
    onThemeChange(() => this.#paint());
    new ResizeObserver(() => {
      [this.#width, this.#height] = [canvas.clientWidth, canvas.clientHeight];
      Object.assign(canvas, { width: this.#width * devicePixelRatio, height: this.#height * devicePixelRatio });
      this.#context.scale(devicePixelRatio, devicePixelRatio);
      this.#context.font = `11px ${getComputedStyle(canvas).fontFamily}`;
      this.#paint();
    }).observe(canvas);
  }

  /** @param {Status} status */
  add(status) {
    const sample = { generation: BigInt(status.generation), population: BigInt(status.population) };
    const earlier = status.loads === this.#loads ? this.#samples.filter((s) => s.generation < sample.generation) : [];
    this.#samples = [...earlier.slice(1 - maxSamples), sample];
    this.#loads = status.loads;
    this.#paint();
  }

  #paint() {
    const context = this.#context;
    const samples = this.#samples;
    const [width, top, bottom] = [this.#width, labelHeight + 2, this.#height - labelHeight];
    context.clearRect(0, 0, width, this.#height);
    context.fillStyle = colour("line");
    context.fillRect(0, bottom, width, 1);
    if (samples.length < 2) {
      this.#label("The population is plotted here as it runs", "center", width / 2, bottom / 2 + 6);
      return;
    }

    const [first, last] = [samples[0].generation, samples[samples.length - 1].generation];
    const populations = samples.map((s) => s.population);
    const least = populations.reduce((a, b) => (b < a ? b : a));
    const most = populations.reduce((a, b) => (b > a ? b : a));
    const line = new Path2D();
    const dots = new Path2D();
    for (const { generation, population } of samples) {
      const x = dotRadius + fraction(generation, first, last) * (width - 2 * dotRadius);
      const y = bottom - 3 - fraction(population, least, most) * (bottom - 3 - top);
      line.lineTo(x, y);
      if (samples.length > maxDots) continue;
      dots.moveTo(x, y);
      dots.arc(x, y, dotRadius, 0, 2 * Math.PI);
    }
    const area = new Path2D(line);
    area.lineTo(width - dotRadius, bottom);
    area.lineTo(dotRadius, bottom);
    context.fillStyle = colour("accent-soft");
    context.fill(area);
    Object.assign(context, { strokeStyle: colour("accent"), lineWidth: 1.5, lineJoin: "round" });
    context.stroke(line);
    context.fillStyle = colour("accent");
    context.fill(dots);

    const range = least === most ? "steady at" : `between ${formatNumber(least, 9)} and`;
    this.#label(`${range} ${formatNumber(most, 9)}`, "left", 0, 11);
    this.#label(`generation ${formatNumber(first, 9)}`, "left", 0, this.#height - 3);
    this.#label(formatNumber(last, 9), "right", width, this.#height - 3);
  }

  /**
   * @param {string} text
   * @param {CanvasTextAlign} textAlign
   * @param {number} x
   * @param {number} y
   */
  #label(text, textAlign, x, y) {
    Object.assign(this.#context, { fillStyle: colour("muted"), textAlign }).fillText(text, x, y);
  }
}
