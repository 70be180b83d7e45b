//! A diagram's choices, sliders and buttons, as plain descriptions of how they now stand.

use std::ops::RangeInclusive;

use super::canvas::Ink;
use crate::format;

#[derive(Clone, PartialEq)]
pub struct Control {
    /// What the reader sees and a screen reader says. Nothing else depends on it.
    pub label: &'static str,
    pub kind: ControlKind,
    /// The chosen option, the place of a slider, or 1 for a switch that is on.
    pub position: usize,
    /// The page clears this while the lesson's step leaves the control out.
    pub is_shown: bool,
}

#[derive(Clone, PartialEq)]
pub enum ControlKind {
    Choice {
        options: Vec<String>,
    },
    Slider(Scale),
    /// A button that stays down.
    Switch {
        icon: &'static str,
    },
    Button {
        icon: &'static str,
    },
}

/// What a slider shows besides its position.
#[derive(Clone, PartialEq)]
pub struct Scale {
    pub ink: Ink,
    /// A slider with only one position is disabled.
    pub range: RangeInclusive<usize>,
    pub reading: Reading,
}

impl Control {
    fn new(label: &'static str, kind: ControlKind, position: usize) -> Self {
        Self { label, kind, position, is_shown: true }
    }

    pub fn choice(label: &'static str, options: &[&str], chosen: usize) -> Self {
        let options = options.iter().map(|&option| option.to_owned()).collect();
        Self::new(label, ControlKind::Choice { options }, chosen)
    }

    pub fn slider(
        label: &'static str,
        ink: Ink,
        position: usize,
        range: RangeInclusive<usize>,
        reading: Reading,
    ) -> Self {
        Self::new(label, ControlKind::Slider(Scale { ink, range, reading }), position)
    }

    pub fn switch(label: &'static str, icon: &'static str, is_on: bool) -> Self {
        Self::new(label, ControlKind::Switch { icon }, is_on.into())
    }

    pub fn button(label: &'static str, icon: &'static str) -> Self {
        Self::new(label, ControlKind::Button { icon }, 0)
    }
}

/// A slider's value in words.
#[derive(Clone, PartialEq)]
pub struct Reading {
    pub shown: String,
    pub spoken: String,
}

impl Reading {
    pub fn new(shown: impl Into<String>, spoken: impl Into<String>) -> Self {
        Self { shown: shown.into(), spoken: spoken.into() }
    }
}

#[derive(Clone, Copy)]
pub struct Unit {
    pub symbol: &'static str,
    pub spoken: &'static str,
    pub decimals: u32,
}

impl Unit {
    pub const GRAMS: Self = Self { symbol: "g", spoken: "grams", decimals: 2 };
    pub const METRES: Self = Self { symbol: "m", spoken: "metres", decimals: 2 };
    pub const NEWTONS_PER_METRE: Self = Self { symbol: "N/m", spoken: "newtons per metre", decimals: 0 };
    pub const PERCENT: Self = Self { symbol: "%", spoken: "percent", decimals: 0 };
    pub const PER_SECOND: Self = Self { symbol: "/s", spoken: "per second", decimals: 0 };

    pub fn reading(self, value: f64) -> Reading {
        Reading {
            shown: format::amount(value, self.decimals, self.symbol),
            spoken: format!("{} {}", format::number(value, self.decimals), self.spoken),
        }
    }
}
