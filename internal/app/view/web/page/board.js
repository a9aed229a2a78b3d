import { context2D, make } from "./dom.js";
import { colour, onThemeChange, shadePalette } from "./theme.js";
/** @import { Area, Frame, View } from "./protocol.js" */

/** @typedef {{x: number, y: number}} Pixel */
/** @typedef {{x: bigint, y: bigint}} Cell */

// Grid lines would drown cells with fewer pixels a side than this.
const leastGridSize = 6;

/**
 * Paints frames on a canvas, and says which cell lies where. Its pixels are those the server draws:
 * each is a whole number of the display's, so that cells stay sharp and all of one size.
 */
export class Board {
  /** @type {Frame | undefined} */
  frame;
  /**
   * The cell to outline.
   * @type {Cell | undefined}
   */
  marked;
  width = 0;
  height = 0;

  #context;
  #dotsPerPixel = 1;
  #palette = shadePalette();
  #patch = context2D(make("canvas"));
  #image = new ImageData(1, 1);

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.#context = context2D(canvas);
    onThemeChange(() => {
      this.#palette = shadePalette();
      if (this.frame) this.show(this.frame);
    });
  }

  /**
   * Matches the canvas to its place on the page, in no more than maxSide pixels a side.
   * @param {number} maxSide
   */
  resize(maxSide) {
    const box = this.canvas.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
    this.#dotsPerPixel = Math.max(Math.round(devicePixelRatio), Math.ceil(Math.max(width, height) / maxSide));
    Object.assign(this.canvas, { width, height });
    this.width = Math.ceil(width / this.#dotsPerPixel);
    this.height = Math.ceil(height / this.#dotsPerPixel);
    this.paint();
  }

  /**
   * @param {{clientX: number, clientY: number}} point
   * @returns {Pixel}
   */
  pixelAt({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const scale = this.canvas.width / box.width / this.#dotsPerPixel;
    return { x: Math.floor((clientX - box.left) * scale), y: Math.floor((clientY - box.top) * scale) };
  }

  /** @returns {Pixel} */
  centre() {
    return { x: this.width >> 1, y: this.height >> 1 };
  }

  /**
   * @param {Pixel} pixel
   * @returns {Cell | undefined}
   */
  cellAt(pixel) {
    if (!this.frame) return undefined;
    const { origin, offset, squareSize, shrink } = this.frame.view;
    const [x, y] = [pixel.x, pixel.y].map(
      (p, axis) => BigInt(origin[axis]) + (BigInt(Math.floor((p - offset[axis]) / squareSize)) << BigInt(shrink)),
    );
    return { x, y };
  }

  /**
   * Returns the pixels of the square that holds a cell.
   * @param {Cell} cell
   * @returns {Area | undefined}
   */
  areaOf(cell) {
    if (!this.frame) return undefined;
    const { offset, squareSize: size } = this.frame.view;
    const [column, row] = squareOf(cell, this.frame.view);
    return { x: offset[0] + column * size, y: offset[1] + row * size, width: size, height: size };
  }

  /**
   * Reports whether a cell is shown alive.
   * @param {Cell} cell
   */
  showsAlive(cell) {
    if (!this.frame || this.frame.view.shrink > 0) return false;
    const { patch } = this.frame.view;
    const [column, row] = squareOf(cell, this.frame.view);
    const [x, y] = [column - patch.x, row - patch.y];
    if (x < 0 || x >= patch.width || y < 0 || y >= patch.height) return false;
    return ((this.frame.shades[(y * patch.width + x) >> 3] >> (x & 7)) & 1) === 1;
  }

  /** @param {Frame} frame */
  show(frame) {
    this.frame = frame;
    if (frame.shades.length > 0) this.#colourPatch(frame);
    this.paint();
  }

  /** @param {Frame} frame */
  #colourPatch({ view: { patch, shrink }, shades }) {
    const { width, height } = patch;
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#patch.canvas, { width, height });
    }
    const pixels = new Uint32Array(this.#image.data.buffer);
    const palette = this.#palette;
    if (shrink > 0) {
      for (let i = 0; i < pixels.length; i++) pixels[i] = palette[shades[i]];
    } else {
      for (let i = 0; i < pixels.length; i++) pixels[i] = palette[((shades[i >> 3] >> (i & 7)) & 1) * 255];
    }
    this.#patch.putImageData(this.#image, 0, 0);
  }

  paint() {
    if (!this.frame) return;
    const { view, shades } = this.frame;
    const { offset, patch, squareSize: size } = view;
    const context = this.#context;
    context.setTransform(this.#dotsPerPixel, 0, 0, this.#dotsPerPixel, 0, 0);
    context.imageSmoothingEnabled = false;
    context.fillStyle = colour("dead");
    context.fillRect(0, 0, this.width, this.height);
    if (shades.length > 0) {
      const [x, y] = [offset[0] + patch.x * size, offset[1] + patch.y * size];
      context.drawImage(this.#patch.canvas, x, y, patch.width * size, patch.height * size);
    }
    if (size >= leastGridSize) this.#paintGridLines(view);
    if (view.grid) this.#paintOutside(view.grid);
    const marked = this.marked && view.shrink === 0 && this.areaOf(this.marked);
    if (marked) this.#outline(marked, "cursor", 2);
  }

  /** @param {View} view */
  #paintGridLines({ offset, squareSize }) {
    const context = this.#context;
    context.fillStyle = colour("grid");
    for (let x = offset[0]; x < this.width; x += squareSize) context.fillRect(x, 0, 1, this.height);
    for (let y = offset[1]; y < this.height; y += squareSize) context.fillRect(0, y, this.width, 1);
  }

  /** @param {Area} grid */
  #paintOutside(grid) {
    const context = this.#context;
    const outside = new Path2D();
    outside.rect(0, 0, this.width, this.height);
    outside.rect(grid.x, grid.y, grid.width, grid.height);
    context.fillStyle = colour("outside");
    context.fill(outside, "evenodd");
    this.#outline(grid, "edge", 1);
  }

  /**
   * Draws a line just outside an area.
   * @param {Area} area
   * @param {string} colourName
   * @param {number} thickness
   */
  #outline({ x, y, width, height }, colourName, thickness) {
    this.#context.strokeStyle = colour(colourName);
    this.#context.lineWidth = thickness;
    this.#context.strokeRect(x - thickness / 2, y - thickness / 2, width + thickness, height + thickness);
  }
}

/**
 * Returns the column and row of the square that holds a cell.
 * @param {Cell} cell
 * @param {View} view
 */
function squareOf(cell, { origin, shrink }) {
  return [cell.x, cell.y].map((at, axis) => Number((at - BigInt(origin[axis])) >> BigInt(shrink)));
}
