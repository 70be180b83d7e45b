//! Bars that rest on cords, over a frame that knocks.

use super::parts::expression::{by_key, by_velocity, play_by_hand, toward_the_ends};
use super::parts::mics::{amplify, mic};
use super::parts::names::{DOWN, MIDDLE_C_HZ, UP};
use super::parts::soundbox::{Resonator, Soundbox};
use super::parts::truss::Bar;
use crate::acoustics::Room;
use crate::exciter::Hammer;
use crate::patch::{Mic, Note, Patch, Sense};
use crate::route::Target;

/// The arch lowers the first mode more than the others, until they stand at 1 : 4 : 10.
const UNDERCUT_BAR: Bar = Bar {
    thickness: 0.16,
    arch_depth: 0.6925,
    arch_metres: 0.5248,
    stiffness: 1.301_19e8,
    cord_bays: 3,
    bounce: 0.08,
    bounce_damping: 0.15,
};
const PLAIN_BAR: Bar = Bar {
    thickness: 0.07,
    arch_depth: 0.0,
    arch_metres: 1.0,
    stiffness: 4.743_54e7,
    cord_bays: 4,
    bounce: 0.03,
    bounce_damping: 0.05,
};
/// The lowest mode is only the bounce on the cords.
const FIRST_BENDING_MODE: Note = Note { near_hz: Some(MIDDLE_C_HZ), ratio: 1.0 };
const TUBE: &str = "air in the tube";

const FRAME: Soundbox = Soundbox {
    beads: [8, 5],
    kilograms: 6.0,
    hz: 570.0,
    bending: 0.3,
    damping: 90.0,
    internal_friction: 2e-6,
    foot: [2, 3],
    rocker: None,
    resonators: &[],
    sides: [[3, 2], [6, 4]],
    sides_heard_from: UP,
    sense: Sense::Acceleration,
};

/// Adds what every bar has: a mallet a little off its middle, microphones over it and the frame under it. `knock` is the
/// gain of the microphones on the frame.
fn mount(patch: &mut Patch, hardness: f64, knock: f64) {
    patch.note = FIRST_BENDING_MODE;
    patch.strikes_add = true;
    patch.exciters.push(Hammer { hardness, ..Hammer::new(&Bar::top(6), DOWN) }.into());
    for (slice, gain) in [(0, 1.0), (7, 0.7)] {
        patch.mics.push(Mic { gain, sense: Sense::Acceleration, ..mic(patch, &Bar::top(slice), UP) });
    }
    FRAME.put_under(patch, UP, knock);
    patch.routes.push(by_key(Target::Pan, 0.15));
    play_by_hand(patch);
}

/// Hangs the air of a tube under the bar's middle. It answers the first mode alone, which it makes louder and shorter.
fn add_tube(patch: &mut Patch, kilograms: f64, gain: f64) {
    let air = Resonator { id: TUBE, hz: 0.94 * MIDDLE_C_HZ, kilograms, damping: 65.0 };
    air.attach(patch, &Bar::bottom(8), -0.35);
    patch.mics.push(Mic { gain, sense: Sense::Velocity, ..mic(patch, TUBE, DOWN) });
}

/// A rosewood bar over a tube, struck with yarn: round and short.
pub fn marimba() -> Patch {
    carved_bar(UNDERCUT_BAR.arch_depth, true)
}

/// The marimba, with this share of the bar's thickness carved from its middle. The less is carved, the higher it rings.
pub fn carved_bar(arch_depth: f64, has_tube: bool) -> Patch {
    // A bar's pitch goes about as the thickness of its middle.
    let higher = (1.0 - arch_depth) / (1.0 - UNDERCUT_BAR.arch_depth);
    let mut patch = Patch {
        damping: 5.0,
        internal_friction: 3.3e-7,
        decay_tracking: 0.8,
        release: None,
        room: Some(Room { amount: 0.07, seconds: 1.1 }),
        routes: vec![
            toward_the_ends(Target::Gain, -0.55),
            by_key(Target::Friction, 0.4),
            by_key(Target::Hardness, -0.04),
            by_velocity(Target::Hardness, 0.4),
        ],
        ..Bar { arch_depth, bounce: UNDERCUT_BAR.bounce * higher, ..UNDERCUT_BAR }.patch("Marimba")
    };
    mount(&mut patch, 0.69, 5.0);
    patch.note.near_hz = Some(MIDDLE_C_HZ * higher);
    if has_tube {
        add_tube(&mut patch, 3e-5, 0.35);
    }
    // A higher note is over sooner, and so needs more gain to be as loud.
    amplify(&mut patch.mics, 4.1 * higher);
    patch
}

/// The same bar in aluminium, which rings for seconds, with a damper.
pub(super) fn vibraphone() -> Patch {
    let mut patch = Patch {
        damping: 0.9,
        internal_friction: 2e-8,
        decay_tracking: 0.5,
        release: Some(0.6),
        room: Some(Room::new(0.15)),
        routes: vec![
            toward_the_ends(Target::Gain, -0.9),
            by_key(Target::Friction, 0.8),
            by_key(Target::Hardness, -0.08),
            by_velocity(Target::Hardness, 0.42),
        ],
        ..Bar { bounce: 0.04, bounce_damping: 0.05, ..UNDERCUT_BAR }.patch("Vibraphone")
    };
    mount(&mut patch, 0.76, 9.0);
    add_tube(&mut patch, 7e-6, 0.8);
    amplify(&mut patch.mics, 1.4);
    patch
}

/// A glockenspiel's plain steel bar, struck with brass. Its partials are far from harmonic.
pub(super) fn bar() -> Patch {
    let mut patch = Patch {
        damping: 0.8,
        internal_friction: 8e-9,
        decay_tracking: 0.4,
        release: None,
        room: Some(Room::new(0.15)),
        routes: vec![
            by_key(Target::Friction, 0.8),
            by_key(Target::Hardness, -0.08),
            by_key(Target::Gain, 4.0),
            by_velocity(Target::Hardness, 0.35),
        ],
        ..PLAIN_BAR.patch("Bar")
    };
    mount(&mut patch, 1.0, 1.0);
    amplify(&mut patch.mics, 0.72);
    patch
}
