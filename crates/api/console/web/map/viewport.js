// Which part of the world is on the screen.

/** @typedef {{ lat: number, lon: number }} Spot */

const RADIANS = Math.PI / 180;
/** In pixels a degree: from the whole world on a phone to a city. */
const [MIN_SCALE, MAX_SCALE] = [0.9, 1500];
const MARGIN_PX = 56;

/** Mercator's y, in degrees of longitude and growing southwards. @param {number} lat */
export const southing = (lat) => -Math.asinh(Math.tan(Math.max(-85, Math.min(85, lat)) * RADIANS)) / RADIANS;

export class Viewport {
  width = 0;
  height = 0;
  /** The point in the middle. */
  x = 0;
  y = southing(25);
  scale = 3;

  /** @param {Spot} spot @returns {[number, number]} */
  toScreen({ lat, lon }) {
    return [(lon - this.x) * this.scale + this.width / 2, (southing(lat) - this.y) * this.scale + this.height / 2];
  }

  /** @param {number} left @param {number} top @returns {[number, number]} */
  toWorld(left, top) {
    return [(left - this.width / 2) / this.scale + this.x, (top - this.height / 2) / this.scale + this.y];
  }

  /** To about ten metres. @param {number} left @param {number} top @returns {Spot} */
  toSpot(left, top) {
    const [x, y] = this.toWorld(left, top);
    const rounded = (/** @type {number} */ degrees) => Number(degrees.toFixed(4));
    return {
      lat: rounded(Math.atan(Math.sinh(-y * RADIANS)) / RADIANS),
      lon: rounded(Math.max(-180, Math.min(180, x))),
    };
  }

  /** @param {number} right @param {number} down */
  pan(right, down) {
    this.x = Math.max(-180, Math.min(180, this.x - right / this.scale));
    this.y = Math.max(-150, Math.min(100, this.y - down / this.scale));
  }

  /** Keeps the point at `left` and `top` where it is. @param {number} factor */
  zoom(factor, left = this.width / 2, top = this.height / 2) {
    const [x, y] = this.toWorld(left, top);
    this.scale = Math.max(MIN_SCALE, Math.min(MAX_SCALE, this.scale * factor));
    const [movedX, movedY] = this.toWorld(left, top);
    this.pan((movedX - x) * this.scale, (movedY - y) * this.scale);
  }

  /**
   * @param {Spot[]} spots
   * @param {number} minDegrees The least to show around them, so that a lone spot has a setting.
   */
  fit(spots, minDegrees) {
    const [west, east] = extent(spots.length ? spots.map((spot) => spot.lon) : [-150, 150]);
    const [north, south] = extent((spots.length ? spots.map((spot) => spot.lat) : [-40, 65]).map(southing));
    [this.x, this.y] = [(west + east) / 2, (north + south) / 2];
    const across = (this.width - 2 * MARGIN_PX) / Math.max(east - west, minDegrees);
    const down = (this.height - 2 * MARGIN_PX) / Math.max(south - north, minDegrees / 2);
    this.scale = Math.max(MIN_SCALE, Math.min(MAX_SCALE, across, down));
  }
}

/** @param {number[]} values @returns {[number, number]} */
const extent = (values) => [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
