//! The routes that every preset has, so that a controller does the same on all of them.

use crate::patch::Patch;
use crate::route::{Macro, Route, Signal, Target};

const MOD_WHEEL: Signal = Signal::Controller(1);
const BREATH: Signal = Signal::Controller(2);
const EXPRESSION: Signal = Signal::Controller(11);
const BRIGHTNESS: Signal = Signal::Controller(74);
const VIBRATO_HZ: f64 = 5.5;
const VIBRATO_SEMITONES: f64 = 0.4;

/// A value that changes by `amount` for each octave above middle C.
pub fn by_key(to: Target, amount: f64) -> Route {
    Route::new(Signal::Key, to, amount)
}

/// A value that changes by `amount` an octave from middle C either way, and by four times that at two octaves.
pub fn toward_the_ends(to: Target, amount: f64) -> Route {
    by_key(to, amount).times(Signal::Key)
}

/// A value that is less by `amount` for the softest note than for the hardest.
pub fn by_velocity(to: Target, amount: f64) -> Route {
    Route::new(Signal::Velocity, to, amount)
}

/// A value that differs by up to `amount` either way from one note to the next.
pub fn by_chance(to: Target, amount: f64) -> Route {
    Route::new(Signal::Random, to, amount)
}

/// Adds the routes of an instrument that is struck or plucked. Pressure is left to ease its damping.
pub fn play_by_hand(patch: &mut Patch) {
    add_common_routes(patch, Target::Hardness, 0.3);
    patch.routes.extend([
        Route::new(BREATH, Target::Gain, 24.0),
        by_chance(Target::Strength, 0.08),
        by_chance(Target::Hardness, 0.025),
    ]);
}

/// Adds the routes of an instrument that is bowed or rubbed.
pub fn play_by_bow(patch: &mut Patch) {
    add_common_routes(patch, Target::Pressure, 0.08);
    patch.routes.extend([
        Route::new(BREATH, Target::Strength, 4.0),
        Route::new(EXPRESSION, Target::Strength, 0.5),
        Route::new(Signal::Pressure, Target::Strength, 0.7),
        Route::new(Signal::Pressure, Target::Pressure, 0.08),
        by_chance(Target::Strength, 0.08),
    ]);
}

/// The macro Bite, like the brightness controller, takes friction from the springs, and adds `amount` to one of the exciter's values.
fn add_common_routes(patch: &mut Patch, brightened: Target, amount: f64) {
    patch.macros = vec![Macro::new("Bite"), Macro::new("Sustain")];
    let [bite, sustain] = [0, 1].map(|index| Signal::Macro(patch.macros[index].name.clone()));
    patch.routes.push(Route::new(Signal::Lfo(VIBRATO_HZ), Target::Pitch, VIBRATO_SEMITONES).times(MOD_WHEEL));
    for signal in [bite, BRIGHTNESS] {
        patch.routes.push(Route::new(signal.clone(), brightened, amount));
        patch.routes.push(Route::new(signal, Target::Friction, -2.0));
    }
    patch.routes.push(Route::new(sustain.clone(), Target::Damping, -2.0));
    patch.routes.push(Route::new(sustain, Target::Release, 2.0));
}
