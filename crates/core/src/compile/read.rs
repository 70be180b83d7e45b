//! Checks a patch and resolves its ids to indices.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use glam::DVec3;

use super::error::{Cause, PatchError, Place};
use super::limits::{
    BENDING, EXPONENT, FRACTION, HERTZ, KILOGRAMS, LENGTH, MAX_EXCITERS, MAX_MASSES, MAX_MICS, MAX_ROUTES,
    MAX_SPRINGS, MODE_COUNT, NOT_NEGATIVE, NOTE_RATIO, ROOM_SECONDS, SECONDS, SIGNED, STIFFNESS,
    check_vector,
};
use super::network::{Coupling, Edge, Network, Probe, Push, PushKind};
use super::{body, keys, routes, stiffness};
use crate::acoustics::Body;
use crate::exciter::Exciter;
use crate::patch::{Mass, Mic, Patch, Spring};
use crate::program::MAX_CHANNELS;

/// The blow that is about as loud as a string, in N·s. It sets the level of a soundboard with no `full_scale`.
const STRINGS_IMPULSE: f64 = 1e-5;

/// The quick part of [`compile`](crate::compile()): whether the patch is well formed.
///
/// A patch that passes may still be unfinished. It need not have any springs, or a shape in which it can rest.
///
/// # Errors
/// If a value is out of range, an id is unknown or repeated, or a spring is too stiff to step.
pub fn check(patch: &Patch) -> Result<(), PatchError> {
    read(patch)?;
    keys::frequencies(patch)?;
    Ok(())
}

pub(super) fn read(patch: &Patch) -> Result<Network, PatchError> {
    check_version_and_size(patch)?;
    check_settings(patch)?;
    let gravity = check_vector(Place::Patch, "gravity", patch.gravity.unwrap_or_default())?;
    let note_near = TAU * patch.note.near_hz.unwrap_or(0.0);

    let mut reader =
        Reader { patch, ids: BTreeMap::new(), network: Network { gravity, note_near, ..Network::default() } };
    for (index, mass) in patch.masses.iter().enumerate() {
        reader.add_mass(index, mass)?;
    }
    for (index, spring) in patch.springs.iter().enumerate() {
        reader.add_spring(Place::Item("springs", index), spring)?;
    }
    for (index, exciter) in patch.exciters.iter().enumerate() {
        reader.add_exciter(Place::Item("exciters", index), exciter)?;
    }
    for (index, mic) in patch.mics.iter().enumerate() {
        reader.add_mic(Place::Item("mics", index), mic)?;
    }
    for (index, face) in patch.faces.iter().enumerate() {
        reader.add_face(Place::Item("faces", index), face)?;
    }
    if let Some(body) = &patch.body {
        reader.add_body(Place::Section("body"), body)?;
    }
    routes::wires(patch)?;
    stiffness::check_own_speed(patch, &reader.network)?;
    Ok(reader.network)
}

fn check_version_and_size(patch: &Patch) -> Result<(), PatchError> {
    if patch.version != Patch::VERSION {
        let cause = Cause::UnknownVersion { found: patch.version, known: Patch::VERSION };
        return Err(Place::Patch.error(cause).in_field("version"));
    }
    for (list, count, limit) in [
        ("masses", patch.masses.len(), MAX_MASSES),
        ("springs", patch.springs.len(), MAX_SPRINGS),
        ("exciters", patch.exciters.len(), MAX_EXCITERS),
        ("mics", patch.mics.len(), MAX_MICS),
        ("faces", patch.faces.len(), MAX_SPRINGS),
        ("routes", patch.routes.len(), MAX_ROUTES),
        ("macros", patch.macros.len(), MAX_ROUTES),
    ] {
        if count > limit {
            return Err(Place::Patch.error(Cause::TooMany { list, count, limit }).in_field(list));
        }
    }
    Ok(())
}

/// Checks the values that belong to no mass, spring, exciter or microphone.
fn check_settings(patch: &Patch) -> Result<(), PatchError> {
    NOT_NEGATIVE.check(Place::Patch, "damping", patch.damping)?;
    FRACTION.check(Place::Patch, "internal_friction", patch.internal_friction)?;
    FRACTION.check(Place::Patch, "decay_tracking", patch.decay_tracking)?;
    LENGTH.check_optional(Place::Patch, "full_scale", patch.full_scale)?;
    BENDING.check(Place::Patch, "bending", patch.bending)?;
    MODE_COUNT.check_optional(Place::Patch, "most_modes", patch.most_modes.map(f64::from))?;
    SECONDS.check_optional(Place::Patch, "release", patch.release)?;
    HERTZ.check_optional(Place::Section("note"), "near_hz", patch.note.near_hz)?;
    NOTE_RATIO.check(Place::Section("note"), "ratio", patch.note.ratio)?;
    if let Some(room) = patch.room {
        FRACTION.check(Place::Section("room"), "amount", room.amount)?;
        ROOM_SECONDS.check(Place::Section("room"), "seconds", room.seconds)?;
    }
    Ok(())
}

struct Reader<'a> {
    patch: &'a Patch,
    /// The index of each mass that has been read, by its id.
    ids: BTreeMap<&'a str, usize>,
    network: Network,
}

impl<'a> Reader<'a> {
    fn find(&self, place: Place, field: &'static str, id: &str) -> Result<usize, PatchError> {
        self.ids.get(id).copied().ok_or_else(|| place.error(Cause::UnknownId(id.into())).in_field(field))
    }

    fn add_mass(&mut self, index: usize, mass: &'a Mass) -> Result<(), PatchError> {
        let place = Place::Item("masses", index);
        if let Some(first) = self.ids.insert(&mass.id, index) {
            return Err(place.error(Cause::RepeatedId { id: mass.id.as_str().into(), first }).in_field("id"));
        }
        let position = check_vector(place, "position", mass.position)?;
        let kilograms = KILOGRAMS.check_optional(place, "mass", mass.mass)?;
        let inverse_mass = match kilograms {
            _ if mass.fixed => 0.0,
            Some(kilograms) => 1.0 / kilograms,
            None => return Err(place.error(Cause::Massless)),
        };
        for damping in mass.damping {
            NOT_NEGATIVE.check(place, "damping", damping)?;
        }
        self.network.dampings.push(mass.damping.into());
        self.network.positions.push(position);
        self.network.inverse_masses.push(inverse_mass);
        Ok(())
    }

    fn add_spring(&mut self, place: Place, spring: &Spring) -> Result<(), PatchError> {
        let from = self.find(place, "from", &spring.from)?;
        let to = self.find(place, "to", &spring.to)?;
        if from == to {
            return Err(place.error(Cause::JoinedToItself(spring.from.as_str().into())));
        }
        let stiffness = STIFFNESS.check(place, "stiffness", spring.stiffness)?;
        let distance = self.network.positions[from].distance(self.network.positions[to]);
        let rest_length =
            NOT_NEGATIVE.check_optional(place, "rest_length", spring.rest_length)?.unwrap_or(distance);
        self.network.edges.push(Edge {
            ends: [from, to],
            stiffness,
            rest_length,
            is_contact: spring.contact,
            friction: FRACTION.check(place, "friction", spring.friction)?,
            is_stepped: spring.stepped,
        });
        Ok(())
    }

    fn add_exciter(&mut self, place: Place, exciter: &Exciter) -> Result<(), PatchError> {
        let (id, direction) = exciter.aim();
        let mass = self.find(place, "mass", id)?;
        if self.patch.masses[mass].fixed {
            return Err(place.error(Cause::StruckAnchor(id.into())).in_field("mass"));
        }
        if matches!(exciter, Exciter::Strings(_)) && self.patch.exciters.len() > 1 {
            return Err(place.error(Cause::StringsNotAlone));
        }
        let direction = unit_direction(place, direction)?;
        let (strength, kind) = match exciter {
            Exciter::Mallet(mallet) => (
                NOT_NEGATIVE.check_optional(place, "impulse", mallet.impulse)?,
                PushKind::Mallet {
                    hardness: FRACTION.check(place, "hardness", mallet.hardness)?,
                    noise: FRACTION.check(place, "noise", mallet.noise)?,
                },
            ),
            Exciter::Plectrum(plectrum) => (
                NOT_NEGATIVE.check_optional(place, "force", plectrum.force)?,
                PushKind::Plectrum { hardness: FRACTION.check(place, "hardness", plectrum.hardness)? },
            ),
            Exciter::Hammer(hammer) => (
                NOT_NEGATIVE.check_optional(place, "speed", hammer.speed)?,
                PushKind::Hammer {
                    hardness: FRACTION.check(place, "hardness", hammer.hardness)?,
                    exponent: EXPONENT.check(place, "exponent", hammer.exponent)?,
                    weight: KILOGRAMS.check_optional(place, "weight", hammer.weight)?,
                },
            ),
            Exciter::Bow(bow) => (
                NOT_NEGATIVE.check_optional(place, "speed", bow.speed)?,
                PushKind::Bow {
                    pressure: FRACTION.check(place, "pressure", bow.pressure)?,
                    noise: FRACTION.check(place, "noise", bow.noise)?,
                    is_guided: bow.guided,
                    grip: NOT_NEGATIVE.check_optional(place, "grip", bow.grip)?,
                },
            ),
            Exciter::Strings(strings) => {
                SIGNED.check(place, "bridge_gain", strings.bridge_gain)?;
                (Some(STRINGS_IMPULSE), PushKind::Strings)
            }
        };
        self.network.pushes.push(Push { kind, mass, direction, strength });
        Ok(())
    }

    fn add_mic(&mut self, place: Place, mic: &Mic) -> Result<(), PatchError> {
        check_vector(place, "position", mic.position)?;
        SIGNED.check(place, "gain", mic.gain)?;
        if mic.channel.is_some_and(|channel| usize::from(channel) >= MAX_CHANNELS) {
            return Err(place.error(Cause::NoSuchChannel { last: MAX_CHANNELS - 1 }).in_field("channel"));
        }
        let mass = self.find(place, "mass", &mic.mass)?;
        self.network.mic_masses.push(mass);
        Ok(())
    }

    fn add_body(&mut self, place: Place, body: &Body) -> Result<(), PatchError> {
        NOT_NEGATIVE.check(place, "damping", body.damping)?;
        FRACTION.check(place, "internal_friction", body.internal_friction)?;
        BENDING.check(place, "bending", body.bending)?;
        let bridge = self.find(place, "bridge", &body.bridge)?;
        let mass = self.find(place, "mass", &body.mass)?;
        let push = Probe { mass, vector: unit_direction(place, body.direction)? };
        let components = self.network.components();
        let is_in_body = components.iter().map(|&component| component == components[mass]).collect();
        let coupling = Coupling { bridge, push, is_in_body };
        body::check(self.patch, &self.network, &coupling)?;
        self.network.coupling = Some(coupling);
        Ok(())
    }

    fn add_face(&mut self, place: Place, ids: &[String; 3]) -> Result<(), PatchError> {
        let mut corners = [0; 3];
        for (corner, id) in corners.iter_mut().zip(ids) {
            *corner = self.find(place, "faces", id)?;
        }
        self.network.faces.push(corners);
        Ok(())
    }
}

fn unit_direction(place: Place, direction: [f64; 3]) -> Result<DVec3, PatchError> {
    let direction = check_vector(place, "direction", direction)?;
    direction.try_normalize().ok_or_else(|| place.error(Cause::ZeroDirection).in_field("direction"))
}
