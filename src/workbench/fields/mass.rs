//! The fields of a mass or an anchor.

use std::collections::BTreeMap;

use super::control::{Control, Quantity};
use super::field::{Field, Subject};
use super::value::Value;
use crate::workbench::model::body::body_under;
use crate::workbench::model::building::kilograms_for_new_mass;
use crate::workbench::model::ids::rename_references;

pub const ALL: &[Field] = &[
    ID,
    MASS,
    position::<0>("X"),
    position::<1>("Y"),
    position::<2>("Z"),
    damping::<0>("Damping X"),
    damping::<1>("Damping Y"),
    damping::<2>("Damping Z"),
    ANCHORED,
    IS_BODY,
    IS_BRIDGE,
];

pub const ID: Field = Field {
    label: "Id",
    control: Control::Text,
    subject: Subject::Mass,
    get: |patch, index| Some(Value::Text(patch.masses[index].id.clone())),
    set: |patch, index, value| {
        let old_id = std::mem::replace(&mut patch.masses[index].id, value.text());
        rename_references(patch, &BTreeMap::from([(old_id, value.text())]));
    },
};

pub const MASS: Field = Field {
    label: "Mass",
    control: Control::Number(Quantity::new("g").scaled(1e3).between(1e-9, 1e9)),
    subject: Subject::Mass,
    get: |patch, index| {
        let mass = &patch.masses[index];
        if mass.fixed { None } else { mass.mass.map(Value::Number) }
    },
    set: |patch, index, value| patch.masses[index].mass = value.optional(),
};

const ANCHORED: Field = Field {
    label: "Anchored",
    control: Control::Switch,
    subject: Subject::Mass,
    get: |patch, index| Some(Value::Flag(patch.masses[index].fixed)),
    set: |patch, index, value| {
        // An anchor may have no mass, and needs one to be set free.
        if patch.masses[index].mass.is_none() {
            patch.masses[index].mass = Some(kilograms_for_new_mass(patch));
        }
        patch.masses[index].fixed = value.is_on();
    },
};

pub const IS_BODY: Field = Field {
    label: "A body, under the bridge",
    control: Control::Switch,
    subject: Subject::Mass,
    get: |patch, index| {
        let mass = &patch.masses[index];
        (!mass.fixed).then(|| Value::Flag(patch.body.as_ref().is_some_and(|body| body.mass == mass.id)))
    },
    set: |patch, index, value| {
        if value.is_on() {
            patch.body = Some(body_under(patch, index));
        } else {
            patch.body.take_if(|body| body.mass == patch.masses[index].id);
        }
    },
};

pub const IS_BRIDGE: Field = Field {
    label: "The body’s bridge",
    control: Control::Switch,
    subject: Subject::Mass,
    get: |patch, index| {
        let mass = &patch.masses[index];
        patch.body.as_ref().filter(|_| mass.fixed).map(|body| Value::Flag(body.bridge == mass.id))
    },
    // A body always has a bridge, so switching one off does nothing.
    set: |patch, index, _| {
        if let Some(body) = &mut patch.body {
            body.bridge.clone_from(&patch.masses[index].id);
        }
    },
};

const fn damping<const AXIS: usize>(label: &'static str) -> Field {
    Field {
        label,
        control: Control::Number(Quantity::new("1/s").not_negative()),
        subject: Subject::Mass,
        get: |patch, index| {
            let mass = &patch.masses[index];
            (!mass.fixed).then_some(Value::Number(mass.damping[AXIS]))
        },
        set: |patch, index, value| patch.masses[index].damping[AXIS] = value.number(),
    }
}

/// The mass's microphones move with it, so that they hear as they did.
const fn position<const AXIS: usize>(label: &'static str) -> Field {
    Field {
        label,
        control: Control::Number(Quantity::new("m")),
        subject: Subject::Mass,
        get: |patch, index| Some(Value::Number(patch.masses[index].position[AXIS])),
        set: |patch, index, value| {
            let mass = &mut patch.masses[index];
            let offset = value.number() - mass.position[AXIS];
            mass.position[AXIS] = value.number();
            for mic in patch.mics.iter_mut().filter(|mic| mic.mass == mass.id) {
                mic.position[AXIS] += offset;
            }
        },
    }
}
