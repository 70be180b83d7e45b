//! The fields of a spring or a contact. Tension and Gap are other ways to set the rest length.

use sproing_core::{Method, Patch};

use super::control::{Control, Quantity};
use super::field::{Field, Subject};
use super::value::Value;
use crate::workbench::model::position::position_of;

pub const ALL: &[Field] = &[STIFFNESS, REST_LENGTH, TENSION, GAP, FRICTION, ONLY_PUSHES, STEPPED];

pub const STIFFNESS: Field = Field {
    label: "Stiffness",
    control: Control::Number(Quantity::new("N/m").between(0.0, 1e12)),
    subject: Subject::Spring,
    get: |patch, index| Some(Value::Number(patch.springs[index].stiffness)),
    set: |patch, index, value| patch.springs[index].stiffness = value.number(),
};

const REST_LENGTH: Field = Field {
    label: "Rest length",
    control: Control::Number(Quantity::new("m").not_negative().blank_means("as placed")),
    subject: Subject::Spring,
    get: |patch, index| Some(Value::from_optional(patch.springs[index].rest_length)),
    set: |patch, index, value| patch.springs[index].rest_length = value.optional(),
};

/// The share of the spring's length that is stretch.
pub const TENSION: Field = Field {
    label: "Tension",
    control: Control::Number(Quantity::new("%").scaled(100.0).between(-10.0, 1.0)),
    subject: Subject::Spring,
    get: |patch, index| {
        if patch.springs[index].contact {
            return None;
        }
        Some(Value::Number(stretch(patch, index) / length(patch, index).max(1e-12)))
    },
    set: |patch, index, value| set_stretch(patch, index, value.number() * length(patch, index)),
};

const GAP: Field = Field {
    label: "Gap",
    control: Control::Number(Quantity::new("mm").scaled(1e3)),
    subject: Subject::Spring,
    get: |patch, index| patch.springs[index].contact.then(|| Value::Number(stretch(patch, index))),
    set: |patch, index, value| set_stretch(patch, index, value.number()),
};

const ONLY_PUSHES: Field = Field {
    label: "Only pushes",
    control: Control::Switch,
    subject: Subject::Spring,
    get: |patch, index| Some(Value::Flag(patch.springs[index].contact)),
    set: |patch, index, value| patch.springs[index].contact = value.is_on(),
};

const FRICTION: Field = Field {
    label: "Own friction",
    control: Control::Number(Quantity::new("ns").scaled(1e9).between(0.0, 1.0)),
    subject: Subject::Spring,
    get: |patch, index| Some(Value::Number(patch.springs[index].friction)),
    set: |patch, index, value| patch.springs[index].friction = value.number(),
};

const STEPPED: Field = Field {
    label: "Stepped beside the modes",
    control: Control::Switch,
    subject: Subject::Spring,
    get: |patch, index| (patch.engine == Method::Modes).then_some(Value::Flag(patch.springs[index].stepped)),
    set: |patch, index, value| patch.springs[index].stepped = value.is_on(),
};

/// The distance between a spring's ends, in metres.
fn length(patch: &Patch, index: usize) -> f64 {
    let spring = &patch.springs[index];
    position_of(patch, &spring.from).distance(position_of(patch, &spring.to))
}

/// How much longer that is than its rest length.
fn stretch(patch: &Patch, index: usize) -> f64 {
    patch.springs[index].rest_length.map_or(0.0, |rest_length| length(patch, index) - rest_length)
}

fn set_stretch(patch: &mut Patch, index: usize, metres: f64) {
    patch.springs[index].rest_length = if metres == 0.0 { None } else { Some(length(patch, index) - metres) };
}
