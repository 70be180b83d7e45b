//! Routes and macros: their names, and the edits that add and remove them.

use sproing_core::{Macro, Patch, Route, Signal, Target};

use super::numbers::significant;

pub const TARGETS: [Target; 12] = [
    Target::Pitch,
    Target::Gain,
    Target::Pan,
    Target::Damping,
    Target::Friction,
    Target::Bending,
    Target::Bridge,
    Target::Release,
    Target::Strength,
    Target::Hardness,
    Target::Noise,
    Target::Pressure,
];
pub const TARGET_NAMES: &[&str] = &[
    "Pitch",
    "Gain",
    "Pan",
    "Damping",
    "Friction",
    "Bending",
    "Bridge",
    "Release",
    "Strength",
    "Hardness",
    "Noise",
    "Bow pressure",
];

/// Such as "Wave 5.5 Hz × Mod wheel → Pitch".
pub fn describe(route: &Route) -> String {
    let signals: Vec<String> = signals(route).map(describe_signal).collect();
    let target =
        TARGETS.iter().position(|target| *target == route.to).map_or("", |index| TARGET_NAMES[index]);
    format!("{} → {target}", signals.join(" × "))
}

fn describe_signal(signal: &Signal) -> String {
    match signal {
        Signal::Velocity => "Velocity".into(),
        Signal::Key => "Key".into(),
        Signal::Pressure => "Pressure".into(),
        Signal::Controller(1) => "Mod wheel".into(),
        Signal::Controller(2) => "Breath".into(),
        Signal::Controller(number) => format!("CC {number}"),
        Signal::Lfo(hz) => format!("Wave {} Hz", significant(*hz)),
        Signal::Rise(_) => "Rise".into(),
        Signal::Fall(_) => "Fall".into(),
        Signal::Macro(name) => format!("“{name}”"),
        _ => "Chance".into(),
    }
}

/// What a route's amount is counted in.
pub fn explain_amount(target: Target) -> &'static str {
    match target {
        Target::Pitch => "The amount is in semitones.",
        Target::Gain => "The amount is in decibels.",
        Target::Pan => "An amount of 1 moves the note from the middle to the right.",
        Target::Hardness | Target::Noise | Target::Pressure => {
            "An amount of 1 is the whole length of its slider."
        }
        _ => "An amount of 1 doubles it, and −1 halves it.",
    }
}

fn signals(route: &Route) -> impl Iterator<Item = &Signal> {
    std::iter::once(&route.from).chain(&route.times)
}

/// Adds vibrato on the mod wheel, as a start.
pub fn add_route(patch: &mut Patch) {
    patch.routes.push(Route::new(Signal::Lfo(5.5), Target::Pitch, 0.3).times(Signal::Controller(1)));
}

pub fn remove_route(patch: &mut Patch, index: usize) {
    if index < patch.routes.len() {
        patch.routes.remove(index);
        match_macros_to_routes(patch);
    }
}

/// A macro comes with the first route that names it, and goes with the last.
pub fn match_macros_to_routes(patch: &mut Patch) {
    let mut named = Vec::new();
    for signal in patch.routes.iter().flat_map(signals) {
        if let Signal::Macro(name) = signal {
            named.push(name);
        }
    }
    patch.macros.retain(|knob| named.contains(&&knob.name));
    for name in named {
        if patch.macros.iter().all(|knob| knob.name != *name) {
            patch.macros.push(Macro::new(name));
        }
    }
}

/// Has a route follow a MIDI controller, in place of any that it followed, or else of its first signal.
pub fn follow_controller(patch: &mut Patch, index: usize, number: u8) {
    let Some(route) = patch.routes.get_mut(index) else { return };
    match &mut route.times {
        Some(Signal::Controller(second)) => *second = number,
        _ => route.from = Signal::Controller(number),
    }
    match_macros_to_routes(patch);
}
