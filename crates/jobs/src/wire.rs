//! A patch as plain tuples. Its own encoding needs a JSON reader, which would add a third to the worker's download.

use serde::{Deserialize, Serialize};
use sproing_core::{Bow, Exciter, Mallet, Mass, Method, Mic, Patch, Plectrum, Spring, Strings};

type Vector = [f64; 3];

#[derive(Serialize, Deserialize)]
enum Kind {
    Mallet(f64),
    Plectrum,
    Bow,
    Strings,
}

/// Everything but the name.
#[derive(Serialize, Deserialize)]
pub struct Wire {
    losses: [f64; 3],
    natural_speed: bool,
    supported: bool,
    engine: Method,
    gravity: Option<Vector>,
    full_scale: Option<f64>,
    masses: Vec<(String, Vector, Option<f64>, bool)>,
    springs: Vec<(String, String, f64, Option<f64>, bool)>,
    exciters: Vec<(Kind, String, Vector, f64, Option<f64>)>,
    mics: Vec<(String, Vector, Option<u8>, f64, bool)>,
    faces: Vec<[String; 3]>,
}

impl From<&Patch> for Wire {
    fn from(patch: &Patch) -> Self {
        let exciter = |exciter: &Exciter| {
            let (kind, character, strength) = match exciter {
                Exciter::Mallet(it) => (Kind::Mallet(it.noise), it.hardness, it.impulse),
                Exciter::Plectrum(it) => (Kind::Plectrum, it.hardness, it.force),
                Exciter::Bow(it) => (Kind::Bow, it.pressure, it.speed),
                Exciter::Strings(_) => (Kind::Strings, 0.0, None),
                _ => return None,
            };
            Some((kind, exciter.aim().0.into(), exciter.aim().1, character, strength))
        };
        Self {
            losses: [patch.damping, patch.internal_friction, patch.decay_tracking],
            natural_speed: patch.natural_speed,
            supported: patch.supported,
            faces: patch.faces.clone(),
            engine: patch.engine,
            gravity: patch.gravity,
            full_scale: patch.full_scale,
            masses: patch.masses.iter().map(|it| (it.id.clone(), it.position, it.mass, it.fixed)).collect(),
            springs: patch
                .springs
                .iter()
                .map(|it| (it.from.clone(), it.to.clone(), it.stiffness, it.rest_length, it.contact))
                .collect(),
            exciters: patch.exciters.iter().filter_map(exciter).collect(),
            mics: patch
                .mics
                .iter()
                .map(|it| (it.mass.clone(), it.position, it.channel, it.gain, it.surface))
                .collect(),
        }
    }
}

impl From<Wire> for Patch {
    fn from(wire: Wire) -> Self {
        let mut patch = Self::new("");
        (patch.engine, patch.supported, patch.faces) = (wire.engine, wire.supported, wire.faces);
        [patch.damping, patch.internal_friction, patch.decay_tracking] = wire.losses;
        (patch.natural_speed, patch.gravity, patch.full_scale) =
            (wire.natural_speed, wire.gravity, wire.full_scale);
        for (id, position, kilograms, fixed) in wire.masses {
            let mut mass = Mass::anchor(&id, position);
            (mass.mass, mass.fixed) = (kilograms, fixed);
            patch.masses.push(mass);
        }
        for (from, to, stiffness, rest_length, contact) in wire.springs {
            let mut spring = Spring::new(&from, &to, stiffness);
            (spring.rest_length, spring.contact) = (rest_length, contact);
            patch.springs.push(spring);
        }
        for (kind, mass, way, character, strength) in wire.exciters {
            patch.exciters.push(match kind {
                Kind::Mallet(noise) => {
                    let mut it = Mallet::new(&mass, way);
                    (it.hardness, it.impulse, it.noise) = (character, strength, noise);
                    it.into()
                }
                Kind::Plectrum => {
                    let mut it = Plectrum::new(&mass, way);
                    (it.hardness, it.force) = (character, strength);
                    it.into()
                }
                Kind::Strings => Strings::new(&mass, way).into(),
                Kind::Bow => {
                    let mut it = Bow::new(&mass, way);
                    (it.pressure, it.speed) = (character, strength);
                    it.into()
                }
            });
        }
        for (mass, position, channel, gain, surface) in wire.mics {
            let mut mic = Mic::new(&mass, position);
            (mic.channel, mic.gain, mic.surface) = (channel, gain, surface);
            patch.mics.push(mic);
        }
        patch
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_that_uses_every_field_crosses_whole() {
        let mut sample =
            sproing_files::patch::read(include_bytes!("../../../tests/samples/v1/patch.json")).unwrap().patch;
        (sample.engine, sample.supported, sample.mics[0].surface) = (Method::Modes, true, true);
        sample.faces.push(["a", "b", "c"].map(String::from));
        let bytes = postcard::to_allocvec(&Wire::from(&sample)).unwrap();
        let mut crossed = Patch::from(postcard::from_bytes::<Wire>(&bytes).unwrap());
        crossed.name.clone_from(&sample.name);
        assert_eq!(crossed, sample);
    }
}
