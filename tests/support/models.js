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
