// Models to drop on the page.

/** An egg of this many rings, twice as many sectors, and four times their square in triangles: as STL text. */
export function egg(rings) {
  const corner = (ring, sector) => {
    const [down, round] = [(Math.PI * ring) / rings, (Math.PI * sector) / rings];
    return `vertex ${[2.6 * Math.cos(down), Math.sin(down) * Math.cos(round), Math.sin(down) * Math.sin(round)].map((x) => x.toExponential(6)).join(' ')}\n`;
  };
  const facets = [];
  for (let ring = 0; ring < rings; ring++) {
    for (let sector = 0; sector < 2 * rings; sector++) {
      const [a, b, c, d] = [corner(ring, sector), corner(ring + 1, sector), corner(ring + 1, sector + 1), corner(ring, sector + 1)];
      facets.push(...[a + b + c, a + c + d].map((corners) => `facet normal 0 0 0\nouter loop\n${corners}endloop\nendfacet\n`));
    }
  }
  return Buffer.from(`solid egg\n${facets.join('')}endsolid\n`);
}

export const pick = (within, name, buffer) => within.locator('[type=file]').setInputFiles({ name, mimeType: 'application/octet-stream', buffer });

/** A cup with no thickness, in millimetres with z upwards, as binary STL. It has `rings` × `sectors` × 2 triangles. */
export function cup(rings, sectors) {
  const corner = (ring, sector) => {
    const [up, round] = [ring / rings, (2 * Math.PI * (sector % sectors)) / sectors];
    const radius = 45 * Math.sin(1.9 * up);
    return [radius * Math.cos(round), radius * Math.sin(round), 68 * (1 - Math.cos(1.9 * up))];
  };
  const bytes = Buffer.alloc(84 + 100 * rings * sectors);
  bytes.writeUInt32LE(2 * rings * sectors, 80);
  for (let face = 0; face < rings * sectors; face++) {
    const [ring, sector] = [Math.floor(face / sectors), face % sectors];
    const [a, b, c, d] = [corner(ring, sector), corner(ring, sector + 1), corner(ring + 1, sector + 1), corner(ring + 1, sector)];
    [[a, b, c], [a, c, d]].forEach((corners, half) => corners.flat().forEach((x, i) => bytes.writeFloatLE(x, 96 + 100 * face + 50 * half + 4 * i)));
  }
  return bytes;
}
