//! *Provisional.* Changes that turn a rough drawing into an instrument.

mod aiming;
mod stringing;
mod tautening;

pub use self::stringing::strung_springs;
pub use self::tautening::tauten;
pub use crate::compile::Mend;

use crate::audition::Audition;
use crate::compile::compile;
use crate::exciter::{Exciter, Plectrum};
use crate::patch::Patch;

/// In 1/s. A note then takes three seconds to fall by 60 dB.
const USUAL_DAMPING: f64 = 2.3;
const MOST_GAIN: f64 = 1000.0;

/// Makes the change that a [`Remark`](crate::analysis::Remark) suggests, as far as the patch allows.
pub fn mend(patch: &mut Patch, mend: Mend) {
    match mend {
        Mend::Equip => {
            aiming::equip(patch);
            aiming::aim(patch);
        }
        Mend::Tauten => {
            tautening::tie_and_tauten(patch);
            aiming::aim(patch);
        }
        Mend::Aim => aiming::aim(patch),
        Mend::Level => {}
        Mend::Undamp => {
            patch.damping = USUAL_DAMPING;
            patch.internal_friction = 0.0;
        }
        Mend::TuneToKeys => patch.natural_speed = false,
        Mend::Pluck => {
            for exciter in &mut patch.exciters {
                if let Exciter::Bow(bow) = exciter {
                    *exciter = Plectrum::new(&bow.mass, bow.direction).into();
                }
            }
        }
    }
    level(patch);
}

fn level(patch: &mut Patch) {
    if patch.mics.iter().all(|mic| mic.gain == 0.0) {
        for mic in &mut patch.mics {
            mic.gain = 1.0;
        }
    }
    let Ok(program) = compile(patch) else { return };
    let factor = Audition::of(&program).wanted_gain();
    if factor < MOST_GAIN {
        for mic in &mut patch.mics {
            mic.gain = (mic.gain * factor * 1000.0).round() / 1000.0;
        }
    }
}
