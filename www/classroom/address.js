// Keeps the page's address, and its entry in the history, up to date with the diagrams.
//
// The address holds the state of the one lesson that its fragment names. The history's entry holds that of every
// diagram that the reader has changed, so that all of them survive a reload and Back.
import { isFor, queryOf, restore } from './query.js';

/** @typedef {import('./diagram.js').Diagram} Diagram */
/** @typedef {{ queries: Record<string, string>, showingAll: string[] }} Saved */

/** Safari allows 100 changes of address in half a minute. So many may come at once, and then one more each so often. */
const BURST = 20;
const REFILL_MS = 400;
/** Its links had no need of a fragment before other diagrams had links. */
const USUAL_LESSON = 'clavichord';

/**
 * Does the latest action that it is given, as soon as it may.
 * @returns {(action: () => void) => void}
 */
function rationed() {
  let freeAt = 0;
  let timer = 0;
  return function attempt(action) {
    clearTimeout(timer);
    const now = performance.now();
    const wait = freeAt - now - BURST * REFILL_MS;
    if (wait > 0) {
      timer = setTimeout(attempt, wait, action);
    } else {
      freeAt = Math.max(freeAt, now) + REFILL_MS;
      action();
    }
  };
}

/**
 * Puts back what the address or the history holds, and from then on follows the diagrams.
 * @param {Diagram[]} diagrams
 * @returns {(diagram: Diagram) => void} has the address hold a diagram, even one that is unchanged
 */
export function keepInAddress(diagrams) {
  const isEmbedded = new URLSearchParams(location.search).has('embed');
  const ration = rationed();
  /**
   * The query of each diagram that has been used. It is empty while all is as it was at first.
   * @type {Map<Diagram, string>}
   */
  const queries = new Map();
  /** What counts as unchanged. For a diagram that came from a link, nothing does. */
  const pristine = new Map(diagrams.map((diagram) => [diagram, queryOf(diagram)]));
  const named = () => diagrams.find(({ id }) => location.hash === `#${id}`);

  /** @param {Diagram | undefined} owner */
  const write = (owner) => ration(() => {
    const query = [isEmbedded && 'embed', owner && queries.get(owner)].filter(Boolean).join('&');
    const kept = [...queries].filter(([, query]) => query);
    /** @type {Saved} */
    const saved = {
      queries: Object.fromEntries(kept.map(([{ id }, query]) => [id, query])),
      showingAll: kept.filter(([{ lesson }]) => lesson.showsAll).map(([{ id }]) => id),
    };
    const address = `${location.pathname}${query && `?${query}`}${owner ? `#${owner.id}` : location.hash}`;
    history.replaceState(kept.length ? saved : null, '', address);
  });

  /**
   * @param {Diagram} diagram
   * @param {boolean} isReadersDoing only then does the address turn to it
   */
  const follow = (diagram, isReadersDoing) => {
    const present = queryOf(diagram);
    const query = present === pristine.get(diagram) ? '' : present;
    const hasChanged = query !== (queries.get(diagram) ?? '');
    queries.set(diagram, query);
    if (hasChanged) write(isReadersDoing ? diagram : named());
  };

  /** @type {Saved | null} */
  const saved = history.state?.queries ? history.state : null;
  const linked = named() ?? diagrams.find(({ id }) => id === USUAL_LESSON && !location.hash);
  for (const diagram of diagrams) {
    const isLinked = !saved && diagram === linked && isFor(diagram, location.search);
    const query = isLinked ? location.search : saved?.queries[diagram.id];
    if (query) {
      if (isLinked || saved?.showingAll.includes(diagram.id)) diagram.lesson.showAll(true, diagram === linked);
      restore(diagram, query);
      pristine.set(diagram, '');
      queries.set(diagram, queryOf(diagram));
    }

    let checkedAt = 0;
    diagram.on('use', () => follow(diagram, true));
    // A step of the lesson, or a sweep, may change it too.
    diagram.figure.addEventListener('sproing-step', () => queries.has(diagram) && follow(diagram, false));
    diagram.on('frame', () => {
      if (!queries.has(diagram) || performance.now() < checkedAt + REFILL_MS) return;
      checkedAt = performance.now();
      follow(diagram, false);
    });
    diagram.on('reset', () => {
      pristine.set(diagram, queryOf(diagram));
      if (queries.delete(diagram)) write(named());
    });
  }
  addEventListener('hashchange', () => queries.size && write(named()));

  return (diagram) => {
    pristine.set(diagram, '');
    queries.set(diagram, queryOf(diagram));
    write(diagram);
  };
}
