//! The fields of the body and of the room.

use sproing_core::{Body, Patch, Room};

use super::control::{Control, Quantity};
use super::field::{Field, Subject};
use super::value::Value;

pub const ROOM: &[Field] = &[SECONDS];
pub const BODY: &[Field] = &[
    BRIDGE,
    DAMPING,
    INTERNAL_FRICTION,
    BENDING,
    direction::<0>("Bridge’s push X"),
    direction::<1>("Bridge’s push Y"),
    direction::<2>("Bridge’s push Z"),
];

const SECONDS: Field = Field {
    label: "Echoes last",
    control: Control::Number(Quantity::new("s").between(0.1, 10.0)),
    subject: Subject::Patch,
    get: |patch, _| patch.room.map(|room| Value::Number(room.seconds)),
    set: |patch, _, value| patch.room.get_or_insert(Room::new(0.0)).seconds = value.number(),
};

const BRIDGE: Field = Field {
    label: "Bridge",
    control: Control::Text,
    subject: Subject::Patch,
    get: |patch, _| patch.body.as_ref().map(|body| Value::Text(body.bridge.clone())),
    set: |patch, _, value| change_body(patch, |body| body.bridge = value.text()),
};

const DAMPING: Field = Field {
    label: "Body’s damping",
    control: Control::Number(Quantity::new("1/s").not_negative()),
    subject: Subject::Patch,
    get: |patch, _| patch.body.as_ref().map(|body| Value::Number(body.damping)),
    set: |patch, _, value| change_body(patch, |body| body.damping = value.number()),
};

const INTERNAL_FRICTION: Field = Field {
    label: "Body’s friction",
    control: Control::Number(Quantity::new("ns").scaled(1e9).between(0.0, 1.0)),
    subject: Subject::Patch,
    get: |patch, _| patch.body.as_ref().map(|body| Value::Number(body.internal_friction)),
    set: |patch, _, value| change_body(patch, |body| body.internal_friction = value.number()),
};

const BENDING: Field = Field {
    label: "Body’s bending",
    control: Control::Number(Quantity::new("").between(0.0, 1000.0)),
    subject: Subject::Patch,
    get: |patch, _| patch.body.as_ref().map(|body| Value::Number(body.bending)),
    set: |patch, _, value| change_body(patch, |body| body.bending = value.number()),
};

const fn direction<const AXIS: usize>(label: &'static str) -> Field {
    Field {
        label,
        control: Control::Number(Quantity::new("")),
        subject: Subject::Patch,
        get: |patch, _| patch.body.as_ref().map(|body| Value::Number(body.direction[AXIS])),
        set: |patch, _, value| change_body(patch, |body| body.direction[AXIS] = value.number()),
    }
}

fn change_body(patch: &mut Patch, change: impl FnOnce(&mut Body)) {
    if let Some(body) = &mut patch.body {
        change(body);
    }
}
