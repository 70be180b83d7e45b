// @ts-check
// A peer: a mass-spring engine in plain JavaScript on typed arrays, as a careful web developer would write
// it. Like ours it is 3D and has dashpots. Positions are doubles, since that is what JavaScript computes in.

export class JavaScriptVoice {
  /**
   * @param {import('./networks.js').Patch} patch
   * @param {number} step in simulated seconds
   * @param {number} drag the share of velocity lost in a step
   */
  constructor({ masses, springs, exciters: [mallet], mics: [mic] }, step, drag) {
    const index = new Map(masses.map(({ id }, i) => [id, 3 * i]));
    /** @param {string} id */
    const at = (id) => index.get(id) ?? 0;
    const position = Float64Array.from(masses.flatMap(({ position }) => position));
    this.position = position;
    this.velocity = new Float64Array(position.length);
    this.force = new Float64Array(position.length);
    this.kick = Float64Array.from(masses.flatMap(({ mass, fixed }) => Array(3).fill(fixed ? 0 : step / mass)));
    this.ends = Int32Array.from(springs.flatMap(({ from, to }) => [at(from), at(to)]));
    this.springs = Float64Array.from(springs.flatMap(({ from, to, stiffness, rest_length }) => {
      const span = Math.hypot(...[0, 1, 2].map((axis) => position[at(to) + axis] - position[at(from) + axis]));
      return [stiffness, rest_length ?? span, 1e-8 * stiffness];
    }));
    this.step = step;
    this.keep = 1 - drag;
    this.heard = at(mic.mass);
    this.aim = mallet.direction;
    this.offset = this.aim.reduce((sum, part, axis) => sum + part * position[this.heard + axis], 0);
    this.velocity.set(mallet.direction, at(mallet.mass));
  }

  /** @param {Float32Array} samples are added to */
  mix(samples) {
    const { position, velocity, force, kick, ends, springs, step, keep, heard, offset } = this;
    const [aimX, aimY, aimZ] = this.aim;
    for (let frame = 0; frame < samples.length; frame++) {
      for (let end = 0, spring = 0; end < ends.length; end += 2, spring += 3) {
        const a = ends[end], b = ends[end + 1];
        const x = position[b] - position[a], y = position[b + 1] - position[a + 1], z = position[b + 2] - position[a + 2];
        const length = Math.sqrt(x * x + y * y + z * z), inverse = 1 / length;
        const opening = x * (velocity[b] - velocity[a]) + y * (velocity[b + 1] - velocity[a + 1]) + z * (velocity[b + 2] - velocity[a + 2]);
        const pull = (springs[spring] * (length - springs[spring + 1]) + springs[spring + 2] * opening * inverse) * inverse;
        force[a] += pull * x; force[a + 1] += pull * y; force[a + 2] += pull * z;
        force[b] -= pull * x; force[b + 1] -= pull * y; force[b + 2] -= pull * z;
      }
      for (let i = 0; i < position.length; i++) {
        const speed = velocity[i] * keep + force[i] * kick[i];
        velocity[i] = speed;
        position[i] += speed * step;
        force[i] = 0;
      }
      samples[frame] += aimX * position[heard] + aimY * position[heard + 1] + aimZ * position[heard + 2] - offset;
    }
  }
}
