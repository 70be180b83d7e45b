// A plain file server on the loopback address, with no headers but the ones it is given.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const DIST = fileURLToPath(new URL('../../dist', import.meta.url));

const TYPES = {
  '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml', '.png': 'image/png', '.json': 'application/json', '.woff2': 'font/woff2',
};

/**
 * On the result, set `folder` to deploy another build, `down` to cut the connection, and
 * `rewrite(name, body)` to change or withhold a file.
 */
export async function serve({ base = '/', headers = {} } = {}) {
  const site = { folder: DIST, down: false, rewrite: (_, body) => body, served: new Map(), missing: [], url: '', close };
  function close() {
    server.closeAllConnections();
    server.close();
  }
  const server = createServer(async (request, response) => {
    if (site.down) return request.socket.destroy();
    const { pathname } = new URL(request.url, 'http://localhost');
    const name = pathname.slice(base.length) || 'index.html';
    const file = pathname.startsWith(base) && (await readFile(join(site.folder, name)).catch(() => null));
    const body = file && (await site.rewrite(name, file));
    if (!body) {
      site.missing.push(pathname);
      return response.writeHead(404).end();
    }
    site.served.set(name, body);
    response.writeHead(200, { 'content-type': TYPES[extname(name)] ?? 'text/plain', ...headers }).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  site.url = `http://127.0.0.1:${server.address().port}${base}`;
  return site;
}
