//! How a field's value is shown and entered.

use super::value::Value;
use crate::workbench::model::EditError;
use crate::workbench::model::numbers::{parse_number, significant};

/// The bound on a number whose field names none.
const USUAL_LIMIT: f64 = 1e6;

#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    Number(Quantity),
    /// From 0 to 1, shown as a percentage.
    Slider,
    Switch,
    Text,
    /// One of these words.
    Choice(&'static [&'static str]),
}

/// A number that is typed.
#[derive(Clone, Copy, PartialEq)]
pub struct Quantity {
    unit: &'static str,
    /// How many of that unit make one of the patch's.
    factor: f64,
    /// The bounds, in the patch's unit. The core has the last word, but it speaks of a file's names and units.
    least: f64,
    most: f64,
    is_whole: bool,
    /// What it means to leave the field blank, if that is allowed.
    blank_meaning: Option<&'static str>,
}

impl Quantity {
    pub const fn new(unit: &'static str) -> Self {
        Self {
            unit,
            factor: 1.0,
            least: -USUAL_LIMIT,
            most: USUAL_LIMIT,
            is_whole: false,
            blank_meaning: None,
        }
    }

    pub const fn scaled(self, factor: f64) -> Self {
        Self { factor, ..self }
    }

    pub const fn between(self, least: f64, most: f64) -> Self {
        Self { least, most, ..self }
    }

    pub const fn not_negative(self) -> Self {
        Self { least: 0.0, ..self }
    }

    pub const fn whole(self) -> Self {
        Self { is_whole: true, ..self }
    }

    pub const fn blank_means(self, meaning: &'static str) -> Self {
        Self { blank_meaning: Some(meaning), ..self }
    }

    fn parse(self, label: &'static str, typed: &str) -> Result<Value, EditError> {
        let Self { unit, factor, least, most, .. } = self;
        let typed = typed.trim();
        if typed.is_empty() && self.blank_meaning.is_some() {
            return Ok(Value::Blank);
        }
        let number = read_number(label, typed.trim_end_matches(unit))? / factor;
        if !(least..=most).contains(&number) {
            return Err(EditError::OutOfRange { label, least: least * factor, most: most * factor, unit });
        }
        if self.is_whole && number.fract() != 0.0 {
            return Err(EditError::NotWhole { label });
        }
        Ok(Value::Number(number))
    }
}

impl Control {
    pub fn unit(self) -> &'static str {
        match self {
            Self::Number(quantity) => quantity.unit,
            Self::Slider | Self::Switch | Self::Text | Self::Choice(_) => "",
        }
    }

    pub fn blank_meaning(self) -> Option<&'static str> {
        match self {
            Self::Number(quantity) => quantity.blank_meaning,
            Self::Slider | Self::Switch | Self::Text | Self::Choice(_) => None,
        }
    }

    pub(super) fn format(self, value: &Value) -> String {
        match (value, self) {
            (Value::Blank, _) => String::new(),
            (Value::Flag(flag), _) => flag.to_string(),
            (Value::Text(text), _) => text.clone(),
            (Value::Number(number), Self::Number(quantity)) => significant(number * quantity.factor),
            (Value::Number(share), _) => (share * 100.0).round().to_string(),
        }
    }

    /// `label` names the field in an error.
    pub(super) fn parse(self, label: &'static str, typed: &str) -> Result<Value, EditError> {
        match self {
            Self::Number(quantity) => quantity.parse(label, typed),
            Self::Slider => Ok(Value::Number(read_number(label, typed)? / 100.0)),
            Self::Switch => Ok(Value::Flag(typed.parse().unwrap_or(false))),
            Self::Text | Self::Choice(_) => Ok(Value::Text(typed.into())),
        }
    }
}

fn read_number(label: &'static str, typed: &str) -> Result<f64, EditError> {
    parse_number(typed).map_err(|cause| EditError::UnreadableNumber { label, cause })
}
