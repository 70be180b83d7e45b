use fastrand::Rng;
use sproing_core::{Bow, Mallet, Mass, Method, Mic, Patch, Plectrum, Spring, compile};

use crate::rig::Rig;

fn random_patch(rng: &mut Rng) -> Patch {
    let (mut patch, count) = (Patch::new("random"), rng.usize(2..10));
    let point = |rng: &mut Rng| [0; 3].map(|_| 2.0 * rng.f64() - 1.0);
    let decades = |rng: &mut Rng, low: f64, high: f64| 10_f64.powf(low + (high - low) * rng.f64());
    for index in 0..count {
        let (id, position) = (index.to_string(), point(rng));
        let is_anchor = index > 0 && rng.f64() < 0.35;
        patch.masses.push(if is_anchor {
            Mass::anchor(&id, position)
        } else {
            Mass::free(&id, position, decades(rng, -4.0, -2.0))
        });
    }
    for _ in 0..rng.usize(1..3 * count) {
        let from = rng.usize(..count);
        let to = (from + rng.usize(1..count)) % count;
        let mut spring = Spring::new(&from.to_string(), &to.to_string(), decades(rng, 2.0, 4.0));
        (spring.rest_length, spring.contact) = (rng.bool().then(|| 0.1 + rng.f64()), rng.f64() < 0.2);
        patch.springs.push(spring);
    }
    let (mut bow, mut mallet) = (Bow::new("0", point(rng)), Mallet::new("0", point(rng)));
    (bow.pressure, mallet.impulse) = (rng.f64(), rng.bool().then(|| decades(rng, -3.0, 1.0)));
    let exciters = [bow.into(), mallet.into(), Plectrum::new("0", point(rng)).into()];
    patch.exciters = exciters.into_iter().filter(|_| rng.bool()).collect();
    patch.mics.push(Mic::new("0", point(rng)));
    (patch.damping, patch.internal_friction) = (decades(rng, -2.0, 3.0), decades(rng, -12.0, -4.0));
    (patch.decay_tracking, patch.natural_speed) = (rng.f64(), rng.f64() < 0.2);
    patch.gravity = (rng.f64() < 0.2).then(|| point(rng).map(|part| 1000.0 * part));
    patch.engine = if rng.f64() < 0.3 { Method::Modes } else { Method::Springs };
    patch
}

/// A note and then a pluck on each patch that compiles, with its seed.
fn play_each(change: impl Fn(&mut Patch)) -> impl Iterator<Item = (u64, Rig)> {
    (0..200).filter_map(move |seed| {
        let rng = &mut Rng::with_seed(seed);
        let mut patch = random_patch(rng);
        change(&mut patch);
        compile(&patch).ok()?;
        let mut rig = Rig::new(&patch);
        rig.note(rng.u8(21..=84), 1.0).run(0.02).pluck(0, [0.3, 0.1, 0.0]).run(0.05);
        Some((seed, rig))
    })
}

#[test]
fn any_patch_is_refused_or_plays_finite_sound_under_the_ceiling() {
    let mut sounded = 0;
    for (seed, rig) in play_each(|_| {}) {
        assert!(rig.left().peak() <= 0.8913, "seed {seed}");
        sounded += usize::from(rig.left().peak() > 0.01);
    }
    assert!(sounded > 100, "only {sounded} sounded");
}

/// The guards and the limiter hide an explosion from the samples, so this asks the guards. One of them also stops a
/// voice that is merely a thousand times too loud, as a loose mass is when it is thrown. A full scale of ten metres
/// leaves it only true explosions.
#[test]
fn no_patch_that_compiles_explodes() {
    let mut played = 0;
    for (seed, mut rig) in play_each(|patch| patch.full_scale = Some(10.0)) {
        assert_eq!(rig.snapshot().runaways, 0, "seed {seed}");
        played += usize::from(rig.left().peak() > 0.0);
    }
    assert!(played > 100, "only {played} played");
}
