//! Checks the routes and macros of a patch, and turns them into what a voice follows.

use super::error::{Cause, PatchError, Place};
use super::limits::{AMOUNT, CONTROLLER, EITHER_WAY, LFO_HERTZ, SECONDS};
use crate::patch::Patch;
use crate::program::{Action, Input, Wire};
use crate::route::Signal;

pub(super) fn wires(patch: &Patch) -> Result<Vec<Wire>, PatchError> {
    check_macros(patch)?;
    let mut wires = Vec::new();
    for (index, route) in patch.routes.iter().enumerate() {
        let place = Place::Item("routes", index);
        let first = input(patch, place, &route.from).map_err(|error| error.in_field("from"))?;
        let second = match &route.times {
            Some(signal) => input(patch, place, signal).map_err(|error| error.in_field("times"))?,
            None => Input::Constant(1.0),
        };
        let amount = AMOUNT.check(place, "amount", route.amount)? as f32;
        wires.push(Wire { inputs: [first, second], target: route.to, amount });
    }
    Ok(wires)
}

pub(super) fn action(patch: &Patch, wires: &[Wire]) -> Action {
    Action {
        release_seconds: patch.release,
        strikes_add: patch.strikes_add,
        seed: patch.seed,
        pressure_sustains: !wires.iter().any(|wire| wire.inputs.contains(&Input::Pressure)),
    }
}

fn check_macros(patch: &Patch) -> Result<(), PatchError> {
    for (index, knob) in patch.macros.iter().enumerate() {
        let place = Place::Item("macros", index);
        EITHER_WAY.check(place, "value", knob.value)?;
        if let Some(first) = patch.macros[..index].iter().position(|other| other.name == knob.name) {
            return Err(place
                .error(Cause::RepeatedMacro { name: knob.name.as_str().into(), first })
                .in_field("name"));
        }
    }
    Ok(())
}

fn input(patch: &Patch, place: Place, signal: &Signal) -> Result<Input, PatchError> {
    Ok(match *signal {
        Signal::Velocity => Input::Velocity,
        Signal::Key => Input::Key,
        Signal::Pressure => Input::Pressure,
        Signal::Random => Input::Random,
        Signal::Controller(number) => {
            CONTROLLER.check(place, "controller", number.into())?;
            Input::Controller(number)
        }
        Signal::Lfo(hz) => Input::Lfo { hz: LFO_HERTZ.check(place, "lfo", hz)? as f32 },
        Signal::Rise(seconds) => Input::Rise { seconds: SECONDS.check(place, "rise", seconds)? as f32 },
        Signal::Fall(seconds) => Input::Fall { seconds: SECONDS.check(place, "fall", seconds)? as f32 },
        Signal::Macro(ref name) => {
            let Some(knob) = patch.macros.iter().find(|knob| knob.name == *name) else {
                return Err(place.error(Cause::UnknownMacro(name.as_str().into())));
            };
            Input::Constant(knob.value as f32)
        }
    })
}
