//! A diagram's choices, sliders and buttons, as plain descriptions of how they now stand.

use std::ops::RangeInclusive;

use super::canvas::Ink;
use crate::format;

#[derive(Clone, PartialEq)]
pub struct Control {
    /// What the reader sees and a screen reader says. Links know the control by it.
    pub label: &'static str,
    pub kind: ControlKind,
    /// The chosen option, the place of a slider, or 1 for a switch that is on.
    pub position: usize,
    /// The page clears this while the lesson's step leaves the control out.
    pub is_shown: bool,
    /// Whether a link holds its position.
    pub is_linked: bool,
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
    /// What a link holds. One that has been typed may lie between those of two positions.
    pub value: f64,
    /// `None` if the reading is a word, and so cannot be typed.
    pub unit: Option<&'static str>,
    /// The value at each position, rising.
    stops: Vec<f64>,
}

impl Scale {
    /// The value in range that is nearest to this one, and the position that is nearest to that.
    pub fn nearest(&self, value: f64) -> (usize, f64) {
        let value = value.max(self.stops[0]).min(self.stops[self.stops.len() - 1]);
        let passed = self.stops.windows(2).filter(|pair| value > pair[0].midpoint(pair[1])).count();
        (self.range.start() + passed, value)
    }
}

impl Control {
    fn new(label: &'static str, kind: ControlKind, position: usize) -> Self {
        let is_linked = !matches!(kind, ControlKind::Button { .. });
        Self { label, kind, position, is_shown: true, is_linked }
    }

    pub fn choice(label: &'static str, options: &[&str], chosen: usize) -> Self {
        let options = options.iter().map(|&option| option.to_owned()).collect();
        Self::new(label, ControlKind::Choice { options }, chosen)
    }

    /// A slider whose value is its position. It can be typed, unless its reading is a word.
    pub fn slider(
        label: &'static str,
        ink: Ink,
        position: usize,
        range: RangeInclusive<usize>,
        reading: Reading,
    ) -> Self {
        let stops = range.clone().map(|position| position as f64).collect();
        let unit = reading.is_count.then_some("");
        let scale = Scale { ink, range, reading, value: position as f64, unit, stops };
        Self::new(label, ControlKind::Slider(scale), position)
    }

    /// A slider of a quantity. `value_at` gives that for each position, and must rise.
    pub fn quantity(
        label: &'static str,
        ink: Ink,
        value: f64,
        unit: Unit,
        range: RangeInclusive<usize>,
        value_at: &dyn Fn(f64) -> f64,
    ) -> Self {
        let stops = range.clone().map(|position| value_at(position as f64)).collect();
        let scale = Scale { ink, range, reading: unit.reading(value), value, unit: Some(unit.symbol), stops };
        let (position, _) = scale.nearest(value);
        Self::new(label, ControlKind::Slider(scale), position)
    }

    /// What a slider's value would be at a position. For any other control that is the position itself.
    pub fn value_at(&self, position: usize) -> f64 {
        match &self.kind {
            ControlKind::Slider(scale) => {
                scale.stops[position.saturating_sub(*scale.range.start()).min(scale.stops.len() - 1)]
            }
            _ => position as f64,
        }
    }

    /// Words a slider's value in another way than its unit would.
    pub fn reading(mut self, reading: Reading) -> Self {
        if let ControlKind::Slider(scale) = &mut self.kind {
            scale.reading = reading;
        }
        self
    }

    /// For a switch that makes sound. Opening a link must make none.
    pub fn left_out_of_links(self) -> Self {
        Self { is_linked: false, ..self }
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
    is_count: bool,
}

impl Reading {
    pub fn new(shown: impl Into<String>, spoken: impl Into<String>) -> Self {
        Self { shown: shown.into(), spoken: spoken.into(), is_count: false }
    }

    /// For a slider whose position is a number that the reader sees.
    pub fn count(shown: impl Into<String>, spoken: impl Into<String>) -> Self {
        Self { is_count: true, ..Self::new(shown, spoken) }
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
        let spoken = format!("{} {}", format::number(value, self.decimals), self.spoken);
        Reading::new(format::amount(value, self.decimals, self.symbol), spoken)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_clamped_and_shown_at_the_nearest_position() {
        let control = Control::quantity("Mass", Ink::Mass, 5.0, Unit::GRAMS, 1..=4, &f64::exp2);
        assert_eq!(control.position, 2);
        let ControlKind::Slider(scale) = control.kind else { panic!() };
        assert_eq!([-9.0, 6.5, 1e99].map(|value| scale.nearest(value)), [(1, 2.0), (3, 6.5), (4, 16.0)]);
    }
}
