//! The fields of the patch as a whole.

use glam::DVec3;
use sproing_core::{Method, Patch, Tuning};

use super::control::{Control, Quantity};
use super::field::{Field, Subject};
use super::value::Value;

pub const ALL: &[Field] = &[NAME, SUPPORTED, TUNED, PLAY_AS_MODES];
pub const PHYSICS: &[Field] = &[DAMPING, INTERNAL_FRICTION, DECAY_TRACKING, BENDING, GRAVITY, FULL_SCALE];
pub const TUNING: &[Field] = &[CONCERT_PITCH];
/// How the keys play it.
pub const KEYS: &[Field] = &[NOTE_NEAR, NOTE_RATIO, RELEASE, STRIKES_ADD, SEED];

pub const NAME: Field = Field {
    label: "Name",
    control: Control::Text,
    subject: Subject::Patch,
    get: |patch, _| Some(Value::Text(patch.name.clone())),
    set: |patch, _, value| patch.name = value.text(),
};

const SUPPORTED: Field = Field {
    label: "Kept from drifting",
    control: Control::Switch,
    subject: Subject::Patch,
    get: |patch, _| {
        let has_anchor = patch.masses.iter().any(|mass| mass.fixed);
        if has_anchor { None } else { Some(Value::Flag(patch.supported)) }
    },
    set: |patch, _, value| patch.supported = value.is_on(),
};

const TUNED: Field = Field {
    label: "Tuned to the keyboard",
    control: Control::Switch,
    subject: Subject::Patch,
    get: |patch, _| Some(Value::Flag(!patch.natural_speed)),
    set: |patch, _, value| patch.natural_speed = !value.is_on(),
};

const PLAY_AS_MODES: Field = Field {
    label: "Play as modes",
    control: Control::Switch,
    subject: Subject::Patch,
    get: |patch, _| Some(Value::Flag(patch.engine == Method::Modes)),
    set: |patch, _, value| patch.engine = if value.is_on() { Method::Modes } else { Method::Springs },
};

const DAMPING: Field = Field {
    label: "Damping",
    control: Control::Number(Quantity::new("1/s").not_negative()),
    subject: Subject::Patch,
    get: |patch, _| Some(Value::Number(patch.damping)),
    set: |patch, _, value| patch.damping = value.number(),
};

const INTERNAL_FRICTION: Field = Field {
    label: "Internal friction",
    control: Control::Number(Quantity::new("ns").scaled(1e9).between(0.0, 1.0)),
    subject: Subject::Patch,
    get: |patch, _| Some(Value::Number(patch.internal_friction)),
    set: |patch, _, value| patch.internal_friction = value.number(),
};

const DECAY_TRACKING: Field = Field {
    label: "Decay follows pitch",
    control: Control::Slider,
    subject: Subject::Patch,
    get: |patch, _| Some(Value::Number(patch.decay_tracking)),
    set: |patch, _, value| patch.decay_tracking = value.number(),
};

const BENDING: Field = Field {
    label: "Bending",
    control: Control::Number(Quantity::new("").between(0.0, 1000.0)),
    subject: Subject::Patch,
    get: |patch, _| {
        (patch.engine == Method::Modes || patch.bending > 0.0).then_some(Value::Number(patch.bending))
    },
    set: |patch, _, value| patch.bending = value.number(),
};

const NOTE_NEAR: Field = Field {
    label: "Tune the mode at",
    control: Control::Number(Quantity::new("Hz").between(1e-3, 1e6).blank_means("the lowest")),
    subject: Subject::Patch,
    get: |patch, _| Some(Value::from_optional(patch.note.near_hz)),
    set: |patch, _, value| patch.note.near_hz = value.optional(),
};

const NOTE_RATIO: Field = Field {
    label: "Note over mode",
    control: Control::Number(Quantity::new("×").between(0.125, 8.0)),
    subject: Subject::Patch,
    get: |patch, _| Some(Value::Number(patch.note.ratio)),
    set: |patch, _, value| patch.note.ratio = value.number(),
};

const RELEASE: Field = Field {
    label: "Release",
    control: Control::Number(Quantity::new("s").between(0.005, 100.0).blank_means("no damper")),
    subject: Subject::Patch,
    get: |patch, _| Some(Value::from_optional(patch.release)),
    set: |patch, _, value| patch.release = value.optional(),
};

const STRIKES_ADD: Field = Field {
    label: "Strikes add to the ring",
    control: Control::Switch,
    subject: Subject::Patch,
    get: |patch, _| Some(Value::Flag(patch.strikes_add)),
    set: |patch, _, value| patch.strikes_add = value.is_on(),
};

const SEED: Field = Field {
    label: "Seed",
    control: Control::Number(Quantity::new("").between(0.0, 99_999.0).whole()),
    subject: Subject::Patch,
    get: |patch, _| Some(Value::Number(patch.seed.into())),
    set: |patch, _, value| patch.seed = value.number() as u32,
};

const CONCERT_PITCH: Field = Field {
    label: "Concert pitch",
    control: Control::Number(Quantity::new("Hz").between(220.0, 880.0)),
    subject: Subject::Patch,
    get: |patch, _| Some(Value::Number(patch.tuning.as_ref().map_or(440.0, |tuning| tuning.concert_pitch))),
    set: |patch, _, value| {
        patch.tuning.get_or_insert_default().concert_pitch = value.number();
        patch.tuning.take_if(|tuning| *tuning == Tuning::default());
    },
};

const GRAVITY: Field = Field {
    label: "Gravity",
    control: Control::Number(Quantity::new("m/s²").blank_means("none")),
    subject: Subject::Patch,
    get: |patch, _| Some(Value::from_optional(gravity(patch))),
    set: |patch, _, value| set_gravity(patch, value.number()),
};

const FULL_SCALE: Field = Field {
    label: "Full scale",
    control: Control::Number(Quantity::new("mm").scaled(1e3).between(1e-12, 1e6).blank_means("automatic")),
    subject: Subject::Patch,
    get: |patch, _| Some(Value::from_optional(patch.full_scale)),
    set: |patch, _, value| patch.full_scale = value.optional(),
};

/// The strength of gravity, which is negative if it pulls upwards.
fn gravity(patch: &Patch) -> Option<f64> {
    let pull = DVec3::from(patch.gravity?);
    Some(if pull.y > 0.0 { -pull.length() } else { pull.length() })
}

/// Gravity pulls straight down, unless a file has pointed it another way.
fn set_gravity(patch: &mut Patch, strength: f64) {
    let direction = patch.gravity.map_or(DVec3::ZERO, DVec3::from).normalize_or(DVec3::NEG_Y);
    let downward = if direction.y > 0.0 { -direction } else { direction };
    // Adding zero turns -0 into 0, which reads better in a file.
    let pull = downward * strength + DVec3::ZERO;
    patch.gravity = (strength != 0.0).then_some(pull.into());
}
