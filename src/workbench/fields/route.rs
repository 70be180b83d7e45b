//! The fields of a route and of a macro. `SECOND` says which of a route's two signals a field is about.

use std::mem::discriminant;

use sproing_core::{Patch, Signal};

use super::control::{Control, Quantity};
use super::field::{Field, Subject};
use super::value::Value;
use crate::workbench::model::routing::{TARGET_NAMES, TARGETS, match_macros_to_routes};

pub const ALL: &[Field] = &[
    kind::<false>("From"),
    controller::<false>("Its number"),
    rate::<false>("Its rate"),
    time::<false>("Its time"),
    macro_name::<false>("Its name"),
    kind::<true>("Times"),
    controller::<true>("That one’s number"),
    rate::<true>("That one’s rate"),
    time::<true>("That one’s time"),
    macro_name::<true>("That one’s name"),
    TARGET,
    AMOUNT,
];

/// A macro goes from -1 to 1, so it does nothing at the middle of its slider.
pub const MACRO_VALUE: Field = Field {
    label: "Macro",
    control: Control::Slider,
    subject: Subject::Listed,
    get: |patch, index| Some(Value::Number((patch.macros.get(index)?.value + 1.0) / 2.0)),
    set: |patch, index, value| patch.macros[index].value = (200.0 * value.number()).round() / 100.0 - 1.0,
};

const TARGET: Field = Field {
    label: "To",
    control: Control::Choice(TARGET_NAMES),
    subject: Subject::Listed,
    get: |patch, index| Value::naming(&patch.routes.get(index)?.to, &TARGETS, TARGET_NAMES),
    set: |patch, index, value| {
        let route = &mut patch.routes[index];
        route.to = value.chosen(&TARGETS, TARGET_NAMES).unwrap_or(route.to);
    },
};

const AMOUNT: Field = Field {
    label: "Amount",
    control: Control::Number(Quantity::new("").between(-100.0, 100.0)),
    subject: Subject::Listed,
    get: |patch, index| Some(Value::Number(patch.routes.get(index)?.amount)),
    set: |patch, index, value| patch.routes[index].amount = value.number(),
};

/// Only the second signal can be the first of these.
const KIND_NAMES: &[&str] =
    &["Nothing", "Velocity", "Key", "Pressure", "Chance", "Controller", "Wave", "Rise", "Fall", "Macro"];

/// A signal of each kind, as it is when it has just been chosen.
fn kinds() -> [Option<Signal>; 10] {
    [
        None,
        Some(Signal::Velocity),
        Some(Signal::Key),
        Some(Signal::Pressure),
        Some(Signal::Random),
        Some(Signal::Controller(1)),
        Some(Signal::Lfo(5.5)),
        Some(Signal::Rise(0.5)),
        Some(Signal::Fall(0.5)),
        Some(Signal::Macro("Knob".into())),
    ]
}

fn signal<const SECOND: bool>(patch: &Patch, index: usize) -> Option<&Signal> {
    let route = patch.routes.get(index)?;
    if SECOND { route.times.as_ref() } else { Some(&route.from) }
}

fn set_signal<const SECOND: bool>(patch: &mut Patch, index: usize, signal: Option<Signal>) {
    let route = &mut patch.routes[index];
    if SECOND {
        route.times = signal;
    } else if let Some(signal) = signal {
        route.from = signal;
    }
    match_macros_to_routes(patch);
}

const fn kind<const SECOND: bool>(label: &'static str) -> Field {
    Field {
        label,
        control: Control::Choice(if SECOND { KIND_NAMES } else { KIND_NAMES.split_at(1).1 }),
        subject: Subject::Listed,
        get: |patch, index| {
            patch.routes.get(index)?;
            let kinds = kinds().map(|signal| signal.as_ref().map(discriminant));
            Value::naming(&signal::<SECOND>(patch, index).map(discriminant), &kinds, KIND_NAMES)
        },
        set: |patch, index, value| {
            set_signal::<SECOND>(patch, index, value.chosen(&kinds(), KIND_NAMES).flatten())
        },
    }
}

const fn controller<const SECOND: bool>(label: &'static str) -> Field {
    Field {
        label,
        control: Control::Number(Quantity::new("").between(0.0, 119.0).whole()),
        subject: Subject::Listed,
        get: |patch, index| match signal::<SECOND>(patch, index)? {
            Signal::Controller(number) => Some(Value::Number((*number).into())),
            _ => None,
        },
        set: |patch, index, value| {
            set_signal::<SECOND>(patch, index, Some(Signal::Controller(value.number() as u8)))
        },
    }
}

const fn rate<const SECOND: bool>(label: &'static str) -> Field {
    Field {
        label,
        control: Control::Number(Quantity::new("Hz").between(0.01, 40.0)),
        subject: Subject::Listed,
        get: |patch, index| match signal::<SECOND>(patch, index)? {
            Signal::Lfo(hz) => Some(Value::Number(*hz)),
            _ => None,
        },
        set: |patch, index, value| set_signal::<SECOND>(patch, index, Some(Signal::Lfo(value.number()))),
    }
}

const fn time<const SECOND: bool>(label: &'static str) -> Field {
    Field {
        label,
        control: Control::Number(Quantity::new("s").between(0.005, 100.0)),
        subject: Subject::Listed,
        get: |patch, index| match signal::<SECOND>(patch, index)? {
            Signal::Rise(seconds) | Signal::Fall(seconds) => Some(Value::Number(*seconds)),
            _ => None,
        },
        set: |patch, index, value| {
            let rises = matches!(signal::<SECOND>(patch, index), Some(Signal::Rise(_)));
            let envelope = if rises { Signal::Rise } else { Signal::Fall };
            set_signal::<SECOND>(patch, index, Some(envelope(value.number())));
        },
    }
}

const fn macro_name<const SECOND: bool>(label: &'static str) -> Field {
    Field {
        label,
        control: Control::Text,
        subject: Subject::Listed,
        get: |patch, index| match signal::<SECOND>(patch, index)? {
            Signal::Macro(name) => Some(Value::Text(name.clone())),
            _ => None,
        },
        set: |patch, index, value| set_signal::<SECOND>(patch, index, Some(Signal::Macro(value.text()))),
    }
}
