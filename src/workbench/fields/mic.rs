//! The fields of a microphone.

use sproing_core::Sense;

use super::control::{Control, Quantity};
use super::field::{Field, Subject};
use super::value::Value;

pub const ALL: &[Field] =
    &[SENSE, GAIN, CHANNEL, HEARS_SURFACE, position::<0>("X"), position::<1>("Y"), position::<2>("Z")];

const SENSES: [Sense; 3] = [Sense::Displacement, Sense::Velocity, Sense::Acceleration];
const SENSE_NAMES: &[&str] = &["Displacement", "Velocity", "Acceleration"];

const SENSE: Field = Field {
    label: "Senses",
    control: Control::Choice(SENSE_NAMES),
    subject: Subject::Mic,
    get: |patch, index| Value::naming(&patch.mics[index].sense, &SENSES, SENSE_NAMES),
    set: |patch, index, value| {
        patch.mics[index].sense = value.chosen(&SENSES, SENSE_NAMES).unwrap_or_default()
    },
};

const GAIN: Field = Field {
    label: "Gain",
    control: Control::Number(Quantity::new("×")),
    subject: Subject::Mic,
    get: |patch, index| Some(Value::Number(patch.mics[index].gain)),
    set: |patch, index, value| patch.mics[index].gain = value.number(),
};

pub const CHANNEL: Field = Field {
    label: "Channel",
    control: Control::Number(Quantity::new("").between(0.0, 7.0).whole().blank_means("0 and 1")),
    subject: Subject::Mic,
    get: |patch, index| Some(Value::from_optional(patch.mics[index].channel.map(f64::from))),
    set: |patch, index, value| patch.mics[index].channel = value.optional().map(|channel| channel as u8),
};

const HEARS_SURFACE: Field = Field {
    label: "Hears the surface",
    control: Control::Switch,
    subject: Subject::Mic,
    get: |patch, index| {
        let hears_surface = patch.mics[index].surface;
        let has_surface = !patch.faces.is_empty();
        (hears_surface || has_surface).then_some(Value::Flag(hears_surface))
    },
    set: |patch, index, value| patch.mics[index].surface = value.is_on(),
};

const fn position<const AXIS: usize>(label: &'static str) -> Field {
    Field {
        label,
        control: Control::Number(Quantity::new("m")),
        subject: Subject::Mic,
        get: |patch, index| Some(Value::Number(patch.mics[index].position[AXIS])),
        set: |patch, index, value| patch.mics[index].position[AXIS] = value.number(),
    }
}
