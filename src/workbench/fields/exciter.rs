//! The fields of a mallet, a plectrum or a bow.

use sproing_core::Exciter;

use super::control::{Control, Quantity};
use super::field::{Field, Subject};
use super::value::Value;

pub const ALL: &[Field] = &[
    HARDNESS,
    NOISE,
    PRESSURE,
    IMPULSE,
    FORCE,
    SPEED,
    direction::<0>("Direction X"),
    direction::<1>("Direction Y"),
    direction::<2>("Direction Z"),
];

const HARDNESS: Field = Field {
    label: "Hardness",
    control: Control::Slider,
    subject: Subject::Exciter,
    get: |patch, index| match &patch.exciters[index] {
        Exciter::Mallet(mallet) => Some(Value::Number(mallet.hardness)),
        Exciter::Plectrum(plectrum) => Some(Value::Number(plectrum.hardness)),
        _ => None,
    },
    set: |patch, index, value| match &mut patch.exciters[index] {
        Exciter::Mallet(mallet) => mallet.hardness = value.number(),
        Exciter::Plectrum(plectrum) => plectrum.hardness = value.number(),
        _ => {}
    },
};

const NOISE: Field = Field {
    label: "Noise",
    control: Control::Slider,
    subject: Subject::Exciter,
    get: |patch, index| match &patch.exciters[index] {
        Exciter::Mallet(mallet) => Some(Value::Number(mallet.noise)),
        _ => None,
    },
    set: |patch, index, value| {
        if let Exciter::Mallet(mallet) = &mut patch.exciters[index] {
            mallet.noise = value.number();
        }
    },
};

const PRESSURE: Field = Field {
    label: "Pressure",
    control: Control::Slider,
    subject: Subject::Exciter,
    get: |patch, index| match &patch.exciters[index] {
        Exciter::Bow(bow) => Some(Value::Number(bow.pressure)),
        _ => None,
    },
    set: |patch, index, value| {
        if let Exciter::Bow(bow) = &mut patch.exciters[index] {
            bow.pressure = value.number();
        }
    },
};

const IMPULSE: Field = Field {
    label: "Impulse",
    control: strength("N·s"),
    subject: Subject::Exciter,
    get: |patch, index| match &patch.exciters[index] {
        Exciter::Mallet(mallet) => Some(Value::from_optional(mallet.impulse)),
        _ => None,
    },
    set: |patch, index, value| {
        if let Exciter::Mallet(mallet) = &mut patch.exciters[index] {
            mallet.impulse = value.optional();
        }
    },
};

const FORCE: Field = Field {
    label: "Force",
    control: strength("N"),
    subject: Subject::Exciter,
    get: |patch, index| match &patch.exciters[index] {
        Exciter::Plectrum(plectrum) => Some(Value::from_optional(plectrum.force)),
        _ => None,
    },
    set: |patch, index, value| {
        if let Exciter::Plectrum(plectrum) = &mut patch.exciters[index] {
            plectrum.force = value.optional();
        }
    },
};

const SPEED: Field = Field {
    label: "Speed",
    control: strength("m/s"),
    subject: Subject::Exciter,
    get: |patch, index| match &patch.exciters[index] {
        Exciter::Bow(bow) => Some(Value::from_optional(bow.speed)),
        _ => None,
    },
    set: |patch, index, value| {
        if let Exciter::Bow(bow) = &mut patch.exciters[index] {
            bow.speed = value.optional();
        }
    },
};

/// How hard an exciter plays. Left blank, the core chooses a gentle amount.
const fn strength(unit: &'static str) -> Control {
    Control::Number(Quantity::new(unit).not_negative().blank_means("gentle"))
}

const fn direction<const AXIS: usize>(label: &'static str) -> Field {
    Field {
        label,
        control: Control::Number(Quantity::new("")),
        subject: Subject::Exciter,
        get: |patch, index| {
            let (_, direction) = patch.exciters[index].aim();
            Some(Value::Number(direction[AXIS]))
        },
        set: |patch, index, value| {
            let (_, direction) = patch.exciters[index].aim_mut();
            direction[AXIS] = value.number();
        },
    }
}
