//! The fields of an exciter.

use sproing_core::{Exciter, Hammer, Mallet};

use super::control::{Control, Quantity};
use super::field::{Field, Subject};
use super::value::Value;

pub const ALL: &[Field] = &[
    IS_HAMMER,
    HARDNESS,
    EXPONENT,
    WEIGHT,
    NOISE,
    PRESSURE,
    GUIDED,
    GRIP,
    IMPULSE,
    FORCE,
    SPEED,
    BRIDGE_GAIN,
    direction::<0>("Direction X"),
    direction::<1>("Direction Y"),
    direction::<2>("Direction Z"),
];

/// Swaps a mallet for a hammer of the same hardness, or back.
pub const IS_HAMMER: Field = Field {
    label: "Felt hammer",
    control: Control::Switch,
    subject: Subject::Exciter,
    get: |patch, index| match &patch.exciters[index] {
        Exciter::Mallet(_) => Some(Value::Flag(false)),
        Exciter::Hammer(_) => Some(Value::Flag(true)),
        _ => None,
    },
    set: |patch, index, value| match (&patch.exciters[index], value.is_on()) {
        (Exciter::Mallet(mallet), true) => {
            let mut hammer = Hammer::new(&mallet.mass, mallet.direction);
            hammer.hardness = mallet.hardness;
            patch.exciters[index] = hammer.into();
        }
        (Exciter::Hammer(hammer), false) => {
            let mut mallet = Mallet::new(&hammer.mass, hammer.direction);
            mallet.hardness = hammer.hardness;
            patch.exciters[index] = mallet.into();
        }
        _ => {}
    },
};

const HARDNESS: Field = Field {
    label: "Hardness",
    control: Control::Slider,
    subject: Subject::Exciter,
    get: |patch, index| match &patch.exciters[index] {
        Exciter::Mallet(mallet) => Some(Value::Number(mallet.hardness)),
        Exciter::Plectrum(plectrum) => Some(Value::Number(plectrum.hardness)),
        Exciter::Hammer(hammer) => Some(Value::Number(hammer.hardness)),
        _ => None,
    },
    set: |patch, index, value| match &mut patch.exciters[index] {
        Exciter::Mallet(mallet) => mallet.hardness = value.number(),
        Exciter::Plectrum(plectrum) => plectrum.hardness = value.number(),
        Exciter::Hammer(hammer) => hammer.hardness = value.number(),
        _ => {}
    },
};

const NOISE: Field = Field {
    label: "Noise",
    control: Control::Slider,
    subject: Subject::Exciter,
    get: |patch, index| match &patch.exciters[index] {
        Exciter::Mallet(mallet) => Some(Value::Number(mallet.noise)),
        Exciter::Bow(bow) => Some(Value::Number(bow.noise)),
        _ => None,
    },
    set: |patch, index, value| match &mut patch.exciters[index] {
        Exciter::Mallet(mallet) => mallet.noise = value.number(),
        Exciter::Bow(bow) => bow.noise = value.number(),
        _ => {}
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

const GUIDED: Field = Field {
    label: "Starts on the note",
    control: Control::Switch,
    subject: Subject::Exciter,
    get: |patch, index| match &patch.exciters[index] {
        Exciter::Bow(bow) => Some(Value::Flag(bow.guided)),
        _ => None,
    },
    set: |patch, index, value| {
        if let Exciter::Bow(bow) = &mut patch.exciters[index] {
            bow.guided = value.is_on();
        }
    },
};

const GRIP: Field = Field {
    label: "Full grip",
    control: Control::Number(Quantity::new("N").not_negative().blank_means("tuneful")),
    subject: Subject::Exciter,
    get: |patch, index| match &patch.exciters[index] {
        Exciter::Bow(bow) => Some(Value::from_optional(bow.grip)),
        _ => None,
    },
    set: |patch, index, value| {
        if let Exciter::Bow(bow) = &mut patch.exciters[index] {
            bow.grip = value.optional();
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
        Exciter::Hammer(hammer) => Some(Value::from_optional(hammer.speed)),
        _ => None,
    },
    set: |patch, index, value| match &mut patch.exciters[index] {
        Exciter::Bow(bow) => bow.speed = value.optional(),
        Exciter::Hammer(hammer) => hammer.speed = value.optional(),
        _ => {}
    },
};

const EXPONENT: Field = Field {
    label: "Felt exponent",
    control: Control::Number(Quantity::new("").between(1.0, 5.0)),
    subject: Subject::Exciter,
    get: |patch, index| match &patch.exciters[index] {
        Exciter::Hammer(hammer) => Some(Value::Number(hammer.exponent)),
        _ => None,
    },
    set: |patch, index, value| {
        if let Exciter::Hammer(hammer) = &mut patch.exciters[index] {
            hammer.exponent = value.number();
        }
    },
};

const WEIGHT: Field = Field {
    label: "Weight",
    control: Control::Number(Quantity::new("g").scaled(1e3).between(1e-9, 1e9).blank_means("light")),
    subject: Subject::Exciter,
    get: |patch, index| match &patch.exciters[index] {
        Exciter::Hammer(hammer) => Some(Value::from_optional(hammer.weight)),
        _ => None,
    },
    set: |patch, index, value| {
        if let Exciter::Hammer(hammer) = &mut patch.exciters[index] {
            hammer.weight = value.optional();
        }
    },
};

const BRIDGE_GAIN: Field = Field {
    label: "Bridge’s gain",
    control: Control::Number(Quantity::new("×")),
    subject: Subject::Exciter,
    get: |patch, index| match &patch.exciters[index] {
        Exciter::Strings(strings) => Some(Value::Number(strings.bridge_gain)),
        _ => None,
    },
    set: |patch, index, value| {
        if let Exciter::Strings(strings) = &mut patch.exciters[index] {
            strings.bridge_gain = value.number();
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
