//! What the tests of more than one lesson need. `tests/things.spec.js` checks the page itself.

use sproing_core::{Command, Engine, Patch, compile};
use sproing_test_audio::Take;

const RATE: f64 = 48_000.0;

/// The left channel after one strike, which must not need the runaway guard.
pub fn struck(patch: &Patch, seconds: f64) -> Take {
    let mut engine = Engine::new(&compile(patch).unwrap(), RATE, 1);
    let mut samples = vec![0.0; 2 * (seconds * RATE) as usize];
    engine.apply(Command::Strike { velocity: 1.0 });
    engine.render(&mut samples);
    let mut snapshot = engine.blank_snapshot();
    engine.snapshot(&mut snapshot);
    assert_eq!(snapshot.runaways, 0);
    Take::channel(&samples, 0, 2, RATE)
}

/// Advances frame by frame until the motion stops, and panics unless it does within a minute.
pub fn settle(mut advance: impl FnMut(f64) -> bool) {
    assert!((0..3600).any(|_| !advance(1.0 / 60.0)));
}
